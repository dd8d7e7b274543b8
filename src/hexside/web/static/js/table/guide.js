// The guided first turn: a card under the header, and a pointer to whatever is to be clicked next.

import { button, el, fill, paragraphs } from "../dom.js";
import { distinct } from "../lists.js";

/** @import {Action} from "../types.js" */
/** @import {Course} from "./course.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

/** The pause after each action of a lesson that plays itself. A long lesson goes faster. */
const SLOWEST_MS = 900;
const FASTEST_MS = 300;
const LESSON_MS = 12_000;

export class Guide {
  #context;
  #course;
  #timer = 0;
  /** The lesson that is playing itself, or -1. */
  #running = -1;
  /** The lesson whose words are on the card. */
  #drawn = -1;
  /** @type {Action | null} What the learner is to do now. */
  #next = null;
  #words = el("div", { class: "lesson", "aria-live": "polite" });
  #hint = el("p", { class: "next", role: "status" });
  // These stay in the document, so that the keyboard can press them again and again.
  #go = button("primary", () => this.#onward());
  #skip = button({}, () => this.#finishLesson(), "Skip ahead");
  #leave = button({}, () => this.#quit(), "Leave the guide");

  /**
   * @param {Context} context
   * @param {Course} course
   * @param {AbortSignal} signal
   */
  constructor(context, course, signal) {
    this.#context = context;
    this.#course = course;
    this.element = el(
      "section",
      { class: "guide", "aria-label": "Guide" },
      el("div", {}, this.#words, this.#hint),
      el("div", "buttons", this.#go, this.#skip, this.#leave),
    );
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { session } = this.#context;
    const { lesson, lessons, moves, progress, active } = this.#course;
    clearTimeout(this.#timer);
    this.element.hidden = !active || Boolean(session.past);
    this.element.classList.remove("strayed");
    this.#next = null;
    if (!lesson || this.element.hidden) return;
    if (this.#drawn !== progress.lesson) this.#turnTo(progress.lesson);

    const [move] = moves;
    const running = this.#running === progress.lesson;
    const elsewhere = move?.side && move.side !== scene.table.side;
    const table = scene.curtain ? session.place.table : scene.table;
    const action = table?.actions.find(({ text }) => text === move?.text);
    const last = progress.lesson === lessons.length - 1;
    const play = lesson.auto
      ? running
        ? "Pause"
        : scene.curtain
          ? "Go on"
          : "Watch"
      : "Do it for me";
    this.#go.textContent = move ? play : last ? "Play on" : "Next";
    // Not `disabled`, which would drop the keyboard's focus.
    this.#go.ariaDisabled = String(Boolean(move && (!action || elsewhere)));
    this.#skip.hidden = !lesson.auto || !action || Boolean(scene.curtain);
    this.#next = (!lesson.auto && !elsewhere && action) || null;

    if (scene.playback) fill(this.#hint, "Watch the turn play out, and then press Continue.");
    else if (elsewhere && table?.to_act.includes(move.side)) {
      this.#timer = setTimeout(() => session.sit(move.side));
    } else if (move && !action) {
      fill(this.#hint, "The game has left the guide's path. Leave the guide to play on.");
    } else if (!action) fill(this.#hint);
    else if (!lesson.auto) fill(this.#hint, el("b", {}, "Your move: "), asked(action, scene));
    else {
      const tally = `${progress.done.length} of ${lesson.do.length} done`;
      fill(this.#hint, `The guide plays this part (${tally}).`);
      const pause = Math.max(FASTEST_MS, Math.min(SLOWEST_MS, LESSON_MS / lesson.do.length));
      if (running) this.#timer = setTimeout(() => this.#step(), scene.curtain ? 0 : pause);
    }
  }

  /** The learner tried something legal that the lesson does not do. It has not been played. */
  strayed() {
    const { scene } = this.#context.session;
    this.show(scene);
    this.point(scene);
    this.element.classList.add("strayed");
    if (!this.#course.moves.length) this.#hint.append(`Press ${this.#go.textContent} to go on.`);
    const words =
      "The rules allow that, but the lessons need another move, so nothing has changed. ";
    this.#hint.prepend(words);
  }

  /** @param {number} number */
  #turnTo(number) {
    const { lessons } = this.#course;
    const { say = "", cites = [] } = lessons[number] ?? {};
    const text = paragraphs(say);
    text.at(-1)?.append(" ", this.#context.rulebook.title(cites));
    fill(this.#words, el("h3", {}, `Lesson ${number + 1} of ${lessons.length}`), ...text);
    this.#drawn = number;
  }

  /** @param {Scene} scene */
  point(scene) {
    const [{ map }, action] = [this.#context, this.#next];
    for (const old of document.querySelectorAll(".pointed")) old.classList.remove("pointed");
    const inHand = action?.hex && (!action.unit || scene.picked === action.unit);
    const unit = scene.units.get(action?.unit ?? "");
    const hexes = distinct([inHand ? action.hex : unit?.hex]);
    map.point(hexes);
    if (!action) return;
    const control = document.querySelector(`[data-action="${CSS.escape(action.text)}"]`);
    control?.classList.add("pointed");
    control?.scrollIntoView({ block: "nearest" });
  }

  #onward() {
    const { session } = this.#context;
    const { lesson, moves, progress } = this.#course;
    if (this.#go.ariaDisabled === "true") return;
    if (!moves.length) {
      this.#course.turnPage();
      return this.#resume();
    }
    const pausing = this.#running === progress.lesson;
    this.#running = lesson?.auto && !pausing ? progress.lesson : -1;
    return pausing ? this.show(session.scene) : this.#step();
  }

  async #step() {
    const { session } = this.#context;
    const [move] = this.#course.moves;
    if (move) await session.play(move.text);
  }

  /** It stops early for a playback, which is there to be watched. */
  async #finishLesson() {
    const { session } = this.#context;
    const { lesson } = this.#course.progress;
    this.#running = -1;
    for (const { side, text } of this.#course.moves) {
      if (side && side !== session.scene.table.side) await session.sit(side);
      if (session.scene.playback || this.#course.progress.lesson !== lesson) return;
      clearTimeout(this.#timer);
      await session.play(text);
    }
  }

  #quit() {
    this.#course.leave();
    this.#resume();
  }

  /** Playing nothing shows the table afresh, and takes any forced step that the guide had left. */
  #resume() {
    const { session } = this.#context;
    this.show(session.scene);
    session.play();
  }
}

/**
 * @param {Action} action
 * @param {Scene} scene
 */
function asked({ label, words, hex, unit: id }, scene) {
  const unit = scene.units.get(id ?? "");
  const name = [label, ...words.map((word) => scene.units.get(word)?.name ?? word)].join(" ");
  if (!unit) return hex ? `click hex ${scene.hexName(hex)} (${name}).` : `press “${name}”.`;
  const at = scene.stackAt(unit.hex ?? "").length > 1 ? "in the stack at" : "at";
  const where = unit.hex ? `${at} ${scene.hexName(unit.hex)}` : "in the panel";
  return `click ${unit.name} ${where}${hex ? `, then hex ${scene.hexName(hex)}` : ""} (${name}).`;
}
