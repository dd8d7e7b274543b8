// The left-hand panel while a turn plays out: its rulings so far, and the controls.

import { button, el, fill, isStill } from "../dom.js";
import { rolledRows } from "./charts.js";
import { combatPreview } from "./preview.js";
import { die, noteLine } from "./widgets.js";

/** @import {Beat} from "./reel.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */
/** @import {Session} from "./session.js" */

const BEAT_MS = 600;
const NOTE_MS = 650;
const LONGEST_MS = 4000;

export class PlaybackPanel {
  #context;
  #playing = !isStill();
  #timer = 0;
  #heading = el("header");
  #body = el("div", { class: "decision-body", "aria-live": "polite" });
  // These stay in the document, and take every click, so that they can be pressed quickly.
  #back = control("Back", () => this.#step(-1));
  #toggle = control("", () => this.#play(!this.#playing));
  #forward = control("Step", () => this.#step(1));
  #leave = button({}, () => this.#skip());

  /**
   * @param {Context} context
   * @param {AbortSignal} signal
   */
  constructor(context, signal) {
    this.#context = context;
    this.element = el(
      "section",
      { class: "decision playback", "aria-label": "Playback", hidden: true },
      this.#heading,
      this.#body,
      el("footer", {}, this.#back, this.#toggle, this.#forward, this.#leave),
    );
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Scene} scene */
  show({ playback, table }) {
    clearTimeout(this.#timer);
    this.element.hidden = !playback;
    const beat = playback?.beats[playback.at];
    if (!playback || !beat) {
      this.#playing = !isStill();
      fill(this.#body);
      return;
    }
    const { beats, at, rolls } = playback;
    const last = at === beats.length - 1;
    fill(
      this.#heading,
      el("p", "who", "Everyone may watch"),
      el("h2", {}, `Turn ${table.turn} plays out`),
      el("progress", { max: beats.length, value: at + 1, "aria-label": "Steps shown" }),
    );
    const past = beats.slice(0, at).toReversed();
    fill(
      this.#body,
      el("h3", {}, [`Step ${at + 1} of ${beats.length}`, beat.phase].filter(Boolean).join(" · ")),
      this.#present(beat),
      ...past.map((each) => el("div", "recent", ...this.#lines(each))),
    ).scrollTop = 0;

    this.#back.disabled = at === 0;
    this.#forward.disabled = last;
    this.#toggle.textContent = last ? "Again" : this.#playing ? "Pause" : "Play";
    this.#leave.textContent = last ? "Continue" : "Skip";
    this.#leave.className = last ? "primary" : "";
    if (!this.#playing || (last && !rolls)) return;
    const wait = Math.min(BEAT_MS + NOTE_MS * beat.notes.length, LONGEST_MS);
    this.#timer = setTimeout(() => this.#context.session.watch(last ? null : at + 1), wait);
  }

  /** @param {Beat} beat */
  #present(beat) {
    const roll = beat.notes.find(({ facts }) => facts.die !== undefined)?.facts;
    const odds = beat.notes.find(({ facts }) => facts.chances);
    const { rulebook } = this.#context;
    return el(
      "section",
      "combat-result beat",
      roll?.die !== undefined && el("header", {}, die(roll.die), el("strong", {}, roll.result)),
      roll && rolledRows(beat.table, { ...odds?.facts, ...roll }),
      ...beat.notes.map((note) =>
        note === odds ? combatPreview(note, rulebook) : noteLine(note, rulebook),
      ),
    );
  }

  /** @param {Beat} beat */
  #lines({ notes }) {
    return notes.map((note) => noteLine(note, this.#context.rulebook));
  }

  /** @param {number} by */
  #step(by) {
    const { session } = this.#context;
    this.#playing = false;
    session.watch((session.scene.playback?.at ?? 0) + by);
  }

  /** @param {boolean} playing */
  #play(playing) {
    const { session } = this.#context;
    const { at = 0, beats = [] } = session.scene.playback ?? {};
    const again = at === beats.length - 1;
    this.#playing = again ? !isStill() : playing;
    session.watch(again ? 0 : at);
  }

  /** To the end, so that all can see how things stand, and from there back to the game. */
  #skip() {
    const { session } = this.#context;
    const { at = 0, beats = [], rolls } = session.scene.playback ?? {};
    session.watch(rolls || at === beats.length - 1 ? null : beats.length - 1);
  }
}

/**
 * @param {Scene} scene
 * @param {Session} session
 */
export function replayButton({ replay }, session) {
  return replay !== null && button({}, () => session.watch(0), `Watch turn ${replay} again`);
}

/**
 * A button that takes every click, however quick.
 * @type {(name: string, press: () => void) => HTMLButtonElement}
 */
export function control(name, press) {
  const element = el("button", {}, name);
  element.addEventListener("click", press);
  return element;
}
