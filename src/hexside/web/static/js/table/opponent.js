// The left-hand panel while the computer is to act. It asks for its deeds, at a watchable pace.

import { el, fill, say } from "../dom.js";
import { distinct } from "../lists.js";
import { keptPace, setPace } from "./kept.js";
import { hexesIn, stopsIn } from "./lines.js";
import { combatResult, lastCombats } from "./news.js";
import { control } from "./playback.js";
import { noteLine } from "./widgets.js";

/** @import {Line} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

/** @type {Record<string, number>} How long a move stays on the screen, in milliseconds. */
const PACES = { Slow: 2000, Normal: 900, Fast: 250 };
const COMBAT_SHARE = 2.5;
const UNSEEN_SHARE = 0.4;
/** An answer that comes sooner than this is not worth a word. */
const THINKING_MS = 300;
const RETRY_MS = 100;
const DEEDS_IN_A_SKIP = 200;
const LINES_SHOWN = 8;
const FALLBACK =
  "The computer player failed, so a legal action was taken for it. The server's output says why.";

export class OpponentPanel {
  #context;
  #signal;
  #timer = 0;
  #asking = false;
  /** @type {number | null} The turn that is being skipped through. */
  #skipping = null;
  #paused = false;
  #heading = el("header");
  #status = el("p", { class: "thinking", role: "status" });
  #body = el("div", "decision-body");
  #toggle = control("Pause", () => this.#pause());
  #skip = control("Skip", () => this.#hurry());
  #pace = el("select", { "aria-label": "Speed" }, ...Object.keys(PACES).map((n) => new Option(n)));

  /**
   * @param {Context} context
   * @param {AbortSignal} signal
   */
  constructor(context, signal) {
    this.#context = context;
    this.#signal = signal;
    this.#pace.value = keptPace() in PACES ? keptPace() : "Normal";
    this.#pace.addEventListener("change", () => {
      setPace(this.#pace.value);
      this.#schedule();
    });
    this.#skip.title = "Go on at once, to your next decision or the next turn";
    this.element = el(
      "section",
      { class: "decision opponent", "aria-label": "The computer", hidden: true },
      this.#heading,
      this.#status,
      this.#body,
      el("footer", {}, el("label", {}, "Speed ", this.#pace), this.#toggle, this.#skip),
    );
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { computer, table, board } = scene;
    const focused = this.element.contains(document.activeElement);
    this.element.hidden = !computer;
    if (!computer || table.turn !== this.#skipping) this.#skipping = null;
    this.#schedule();
    if (!computer) {
      // The keyboard goes on to whichever panel takes this one's place.
      const next = this.element.parentElement?.querySelector(".decision:not([hidden])");
      if (focused && next instanceof HTMLElement) next.focus();
      return void fill(this.#body);
    }
    const { session, rulebook } = this.#context;
    this.element.dataset.side = computer.side;
    fill(
      this.#heading,
      el("p", "who", `${scene.sideName(computer.side)} · the computer`),
      el("h2", {}, computer.asked),
    );
    const recent = board.secret_orders ? [] : stopsIn(scene.log).slice(-LINES_SHOWN);
    const [last, ...earlier] = recent.toReversed();
    const told = (/** @type {Line} */ { notes, events }) =>
      [...notes, ...events].map((note) => noteLine(note, rulebook));
    fill(
      this.#body,
      session.fellBack && el("p", "notice", FALLBACK),
      board.secret_orders && el("p", {}, "Its orders stay secret until they play out."),
      combatResult(scene, rulebook) || (last && el("section", "combat-result beat", ...told(last))),
      ...earlier.map((line) => el("div", "recent", ...told(line))),
    ).scrollTop = 0;
  }

  /**
   * Draw the last deed on the map, and follow it there.
   * @param {Scene} scene
   */
  point(scene) {
    const { session, map } = this.#context;
    const { deed } = session;
    if (!deed || session.past || scene.board.secret_orders) return;
    map.sketch(deed.arrows);
    if (!scene.computer && !scene.awaited) return;
    const ends = deed.arrows.flatMap(({ path }) => [path[0], path.at(-1)]);
    map.reveal(ends.length ? distinct(ends) : hexesIn(scene.log.at(-1)?.notes ?? [], scene));
  }

  #pause() {
    const { session } = this.#context;
    this.#paused = !this.#paused && !session.stale;
    this.#skipping = null;
    if (session.stale) session.refresh();
    this.#schedule();
  }

  #hurry() {
    this.#paused = false;
    this.#skipping = this.#context.session.scene.table.turn;
    this.#schedule();
  }

  #schedule(wait = this.#wait()) {
    const { session } = this.#context;
    clearTimeout(this.#timer);
    const stopped = this.#paused || session.stale;
    const going = this.#skipping === null ? "Playing" : "Skipping ahead…";
    this.#toggle.textContent = stopped ? "Go on" : "Pause";
    this.#skip.disabled = session.stale;
    this.#say(session.stale ? "Stopped by a failure" : stopped ? "Paused" : going, false);
    if (stopped || !session.scene.computer || this.#signal.aborted) return;
    this.#timer = this.#asking
      ? setTimeout(() => this.#say("Thinking…", true), THINKING_MS)
      : setTimeout(() => this.#ask(), wait);
  }

  #wait() {
    const { scene, deed } = this.#context.session;
    if (this.#skipping !== null || scene.board.secret_orders) return 0;
    const share = lastCombats(scene).length ? COMBAT_SHARE : deed?.arrows.length ? 1 : UNSEEN_SHARE;
    return share * (PACES[this.#pace.value] ?? 0);
  }

  async #ask() {
    // An override is written for the position that was on the screen when its form was opened.
    if (document.querySelector("dialog:is(.override, .players, .appeal)"))
      return this.#schedule(RETRY_MS);
    this.#asking = true;
    this.#schedule();
    const asked = await this.#context.session.advance(
      this.#skipping === null ? 1 : DEEDS_IN_A_SKIP,
    );
    this.#asking = false;
    this.#schedule(asked ? undefined : RETRY_MS);
  }

  /**
   * @param {string} words
   * @param {boolean} thinking
   */
  #say(words, thinking) {
    say(this.#status, words);
    this.#status.classList.toggle("on", thinking);
  }
}
