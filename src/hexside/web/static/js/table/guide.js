// The guided first turn: a card under the header, and a pointer to whatever is to be clicked next.

import { button, el, fill, paragraphs } from "../dom.js";
import { distinct } from "../lists.js";
import { directions } from "./directions.js";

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
    if (scene.playback) return this.#standBy(scene.playback);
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

    if (elsewhere && table?.to_act.includes(move.side)) {
      this.#timer = setTimeout(() => session.sit(move.side));
    } else if (move && !action) {
      fill(this.#hint, "The game has left the guide's path. Leave the guide to play on.");
    } else if (!action || !lesson.auto) fill(this.#hint);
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

  /**
   * The next lesson tells what happened, so it waits until that has been seen.
   * @param {NonNullable<Scene["playback"]>} playback
   */
  #standBy({ at, beats, rolls }) {
    if (this.#drawn >= 0 || !this.#words.firstChild) {
      const words = "The orders are carried out, a ruling at a time. The lessons go on afterwards.";
      fill(this.#words, el("h3", {}, "The turn plays out"), el("p", {}, words));
    }
    this.#drawn = -1;
    this.#go.textContent = "Next";
    this.#go.ariaDisabled = "true";
    this.#skip.hidden = true;
    const over = at === beats.length - 1 && !rolls;
    const pace = "“Step” shows the next ruling, and “Skip” goes to the end.";
    fill(this.#hint, over ? "Press “Continue” in the panel." : pace);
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
    if (!action) return map.point([]);
    const control = document.querySelector(`[data-action="${CSS.escape(action.text)}"]`);
    const { words, hex } = directions(action, scene, control);
    fill(this.#hint, el("b", {}, "Your move: "), words);
    map.point(distinct([hex]));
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
