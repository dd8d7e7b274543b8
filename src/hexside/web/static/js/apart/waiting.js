// The left-hand panel while the game waits for a player at another screen.

import { button, el, fill, say } from "../dom.js";
import { openTakeBack } from "../table/appeals.js";
import { isPostal, proposalIn, stopsIn } from "../table/lines.js";
import { combatResult } from "../table/news.js";
import { replayButton } from "../table/playback.js";
import { combatPreview } from "../table/preview.js";
import { toldLine } from "./tidings.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Context} from "../table/screen.js" */

const LINES_SHOWN = 8;

export class WaitingPanel {
  #context;
  #heading = el("header");
  #status = el("p", { class: "awaiting", role: "status" });
  #body = el("div", "decision-body");
  #takeBack;
  #withdraw;

  /**
   * @param {Context} context
   * @param {HTMLElement[]} own What this way of playing puts in the footer.
   */
  constructor(context, ...own) {
    this.#context = context;
    this.#takeBack = button({}, () => openTakeBack(context), "Ask to take back");
    this.#withdraw = button({}, () => context.session.play("decline"), "Withdraw");
    this.element = el(
      "section",
      { class: "decision waiting", "aria-label": "Waiting", tabindex: -1, hidden: true },
      this.#heading,
      this.#status,
      this.#body,
      el("footer", {}, this.#takeBack, this.#withdraw, ...own),
    );
  }

  /** @param {string} words Whom or what the game waits for. */
  tell(words) {
    say(this.#status, words);
  }

  /**
   * @param {Scene} scene
   * @param {string} who The words above the title.
   * @param {string} [title] By default, that of the decision which is awaited.
   */
  show(scene, who, title) {
    const { awaited, log } = scene;
    const { session, rulebook } = this.#context;
    const [focused, was] = [this.element.contains(document.activeElement), !this.element.hidden];
    this.element.hidden = !awaited;
    if (!awaited) {
      // The keyboard goes on to whichever panel takes this one's place.
      const next = this.element.parentElement?.querySelector(".decision:not([hidden])");
      if (focused && next instanceof HTMLElement) next.focus();
      return void fill(this.#body);
    }
    const { prompt, preview, side } = awaited.table;
    const proposal = proposalIn(prompt, log);
    this.element.dataset.side = awaited.sides[0] ?? side;
    fill(this.#heading, el("p", "who", who), el("h2", {}, title ?? prompt?.title));
    const result = !proposal && !preview && combatResult(scene, rulebook);
    const stops = stopsIn(log);
    const recent = stops.slice(-LINES_SHOWN).toReversed();
    const carded = result && recent.find(({ events }) => events.some(({ facts }) => facts.result));
    // The card has its own account of the standing orders that answered it.
    const after = result ? recent.findIndex(({ standing }) => !standing) : 0;
    const told = recent.slice(after).filter((line) => !line.reveals && line !== carded);
    fill(
      this.#body,
      proposal && el("p", "notice", prompt?.text),
      preview && combatPreview(preview, rulebook),
      result,
      replayButton(scene, session),
      ...told.map((line) => toldLine(line, rulebook)),
    ).scrollTop = 0;
    const moved = stops.some((line) => line.side === side && !isPostal(line));
    this.#takeBack.hidden = Boolean(proposal) || !moved || !session.mayInterrupt;
    this.#withdraw.hidden = proposal?.side !== side || !session.mayInterrupt;
    if (!was && document.activeElement === document.body) this.element.focus();
  }
}
