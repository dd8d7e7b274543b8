// Looking back through the game: a slider under the header, and what was ruled at that moment.

import { button, el, fill, svg } from "../dom.js";
import { arrowsIn, hexesIn, turnBegun } from "./lines.js";
import { deskLink } from "./more.js";
import { combatResult } from "./news.js";
import { control } from "./playback.js";
import { noteLine } from "./widgets.js";

/** @import {Past} from "./past.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

const STOP_MS = 1100;
/** Turn numbers closer than this share of the slider would run together. */
const LEAST_GAP = 0.025;

export class Replay {
  #context;
  #playing = false;
  #timer = 0;
  /** The stop that was last asked for. The screen may be a request behind it. */
  #at = 0;
  /** @type {Past | null} */
  #shown = null;
  #slider = el("input", { type: "range", min: 0, "aria-label": "Moment in the game" });
  #marks = svg("svg", { class: "turn-marks", "aria-hidden": "true" });
  #toggle = control("Play", () => this.#play(!this.#playing));
  #return = button("primary", () => this.#leave(), "Back to the game");
  #heading = el("header");
  #body = el("div", { class: "decision-body", "aria-live": "polite" });
  #footer = el("footer");

  /**
   * @param {Context} context
   * @param {AbortSignal} signal
   */
  constructor(context, signal) {
    this.#context = context;
    /** @type {(face: string, name: string, key: string) => HTMLElement} */
    const step = (face, name, key) => {
      const element = control(face, () => this.#press(key));
      return Object.assign(element, { title: `${name} (${key})`, ariaLabel: name });
    };
    this.band = el(
      "section",
      { class: "replay", "aria-label": "Replay", hidden: true },
      step("«", "Previous turn", "PageUp"),
      step("‹", "Step back", ","),
      this.#toggle,
      step("›", "Step forward", "."),
      step("»", "Next turn", "PageDown"),
      el("div", "slider", this.#slider, this.#marks),
      this.#return,
    );
    const attributes = { class: "decision then", "aria-label": "Then", hidden: true };
    this.element = el("section", attributes, this.#heading, this.#body, this.#footer);
    this.#slider.addEventListener("input", () => this.#step(this.#slider.valueAsNumber));
    addEventListener("keydown", (event) => this.#pressed(event), { signal, capture: true });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { session, rulebook, map } = this.#context;
    const [before, { past }] = [this.#shown, session];
    this.#shown = past;
    clearTimeout(this.#timer);
    if (!past) {
      this.#playing = false;
      return void (before && fill(this.#body));
    }
    const { line, stops, table } = past;
    const at = stops.indexOf(line);
    this.#slider.max = String(stops.length - 1);
    // While the thumb is dragged, it runs ahead of the answers.
    if (!this.#slider.matches(":active")) this.#slider.valueAsNumber = this.#at = at;
    this.#slider.ariaValueText = `Turn ${table.turn}, step ${at + 1} of ${stops.length}`;
    this.#return.hidden = !session.playable;
    if (stops.length !== before?.stops.length) this.#markTurns(past);
    if (!before) this.#slider.focus();

    const notes = [...line.notes, ...line.events];
    const rolled = notes.findIndex(({ facts }) => facts.result);
    const result = rolled >= 0 && combatResult(scene, rulebook);
    const actor = line.reveals ? "Orders carried out" : scene.board.sides[line.side]?.name;
    this.element.dataset.side = line.reveals ? "" : line.side;
    fill(
      this.#heading,
      el("p", "who", `Step ${at + 1} of ${stops.length}`),
      el("h2", {}, line.number ? (actor ?? "The dice") : "The start"),
    );
    fill(
      this.#body,
      !session.playable &&
        el("p", "notice", "This is one seat's copy. It can be looked through, but not played."),
      ...notes.slice(0, result ? rolled : undefined).map((note) => noteLine(note, rulebook)),
      result,
    ).scrollTop = 0;
    const rerun = line.reveals && button("primary", () => session.rerun(), "Watch it play out");
    fill(this.#footer, rerun, deskLink(session));
    if (line.number) map.present(hexesIn(notes, scene));
    if (!line.reveals) map.sketch(arrowsIn(notes));

    this.#playing &&= at < stops.length - 1;
    this.#toggle.textContent = this.#playing ? "Pause" : "Play";
    if (this.#playing) this.#timer = setTimeout(() => this.#goTo(at + 1), STOP_MS);
  }

  /** @param {Past} past */
  #markTurns({ stops }) {
    let last = -1;
    const marks = stops.flatMap((line, index) => {
      const [turn, share] = [turnBegun(line), index / Math.max(1, stops.length - 1)];
      if (!turn) return [];
      const [x, roomy] = [`${100 * share}%`, share - last >= LEAST_GAP];
      if (roomy) last = share;
      return [svg("line", { x1: x, x2: x, y2: 4 }), roomy && svg("text", { x, y: 15 }, `T${turn}`)];
    });
    fill(this.#marks, ...marks);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!this.#shown || ctrlKey || metaKey || altKey) return;
    if (document.querySelector("dialog[open], .talk:focus-within")) return;
    // The slider has its own use for the arrows, which the map must not share.
    if (target === this.#slider && key.startsWith("Arrow")) return event.stopPropagation();
    if ((key === " " && target !== this.#slider) || !this.#press(key)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * Says whether the key is one of the replay's.
   * @param {string} key
   */
  #press(key) {
    const [stops, at] = [this.#shown?.stops ?? [], this.#at];
    const turns = stops.flatMap((line, index) => (turnBegun(line) ? [index] : []));
    /** @type {Record<string, number>} */
    const goals = {
      ",": at - 1,
      ".": at + 1,
      PageUp: turns.findLast((index) => index < at) ?? 0,
      PageDown: turns.find((index) => index > at) ?? stops.length,
      Home: 0,
      End: stops.length,
    };
    const goal = goals[key];
    if (goal !== undefined) this.#step(goal);
    else if (key === " ") this.#play(!this.#playing);
    else if (key === "Escape") this.#leave();
    else return false;
    return true;
  }

  /** @param {boolean} playing */
  #play(playing) {
    const next = this.#at + 1 < (this.#shown?.stops.length ?? 0) ? this.#at + 1 : 0;
    this.#playing = playing;
    this.#goTo(playing ? next : this.#at);
  }

  /** @param {number} index */
  #step(index) {
    this.#playing = false;
    this.#goTo(index);
  }

  /** @param {number} index */
  #goTo(index) {
    const stops = this.#shown?.stops ?? [];
    clearTimeout(this.#timer);
    this.#at = Math.max(0, Math.min(index, stops.length - 1));
    this.#context.session.lookAt(stops[this.#at]?.number ?? 0);
  }

  #leave() {
    const { session } = this.#context;
    if (session.playable) session.lookAt(null);
  }
}
