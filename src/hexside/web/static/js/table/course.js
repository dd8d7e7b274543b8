// How far a learner has come through the guided first turn. Nothing here touches the page.

import { routeOf } from "../addresses.js";
import { transfer } from "../api.js";
import { amend, keptOf } from "./kept.js";

/**
 * @typedef {{say: string, do: string[], auto: boolean, cites: string[]}} Lesson
 * @typedef {{lesson: number, done: number[]}} Progress `done` holds places in the lesson's `do`.
 * @typedef {{side: string, text: string, index: number}} Move The side is "" if only one is due.
 */

export class Course {
  /** @type {Lesson[]} */
  lessons = [];
  #id;

  /** @param {string} id Of the match. */
  constructor(id) {
    this.#id = id;
  }

  /** @param {string} game */
  async load(game) {
    const guide = await transfer(routeOf(game, "guide"));
    // The game's folder may have changed since, so that the lessons no longer fit.
    this.lessons = (await guide.json())?.lessons ?? [];
  }

  /** It is read afresh each time, so that two tabs agree. */
  get progress() {
    return keptOf(this.#id).course ?? { lesson: 0, done: [] };
  }

  get lesson() {
    return this.lessons[this.progress.lesson];
  }

  get active() {
    return Boolean(keptOf(this.#id).guided && this.lesson);
  }

  /** @returns {Move[]} What is left of the lesson. */
  get moves() {
    const { done } = this.progress;
    return (this.lesson?.do ?? [])
      .map((words, index) => {
        const [, side = "", text = words] = words.match(/^(\S+): (.*)/) ?? [];
        return { side, text, index };
      })
      .filter(({ index }) => !done.includes(index));
  }

  /**
   * As many of the actions, from the first, as keep to the lesson.
   * @param {string[]} actions
   */
  allowed(actions) {
    return this.#match(actions).map(({ text }) => text);
  }

  /** @param {string[]} actions Those that have been played. */
  advance(actions) {
    const played = this.#match(actions).map(({ index }) => index);
    if (!played.length) return;
    if (played.length === this.moves.length) return this.turnPage();
    const { lesson, done } = this.progress;
    amend(this.#id, { course: { lesson, done: [...done, ...played] } });
  }

  turnPage() {
    const lesson = this.progress.lesson + 1;
    if (lesson < this.lessons.length) amend(this.#id, { course: { lesson, done: [] } });
    else this.leave();
  }

  leave() {
    amend(this.#id, { guided: false });
  }

  /** @param {string[]} actions */
  #match(actions) {
    let left = this.moves;
    const found = [];
    for (const action of actions) {
      // Units may join an attack in any order.
      const run = left.findIndex(({ text }) => !text.startsWith("commit "));
      const open = run < 0 ? left : left.slice(0, Math.max(1, run));
      const move = open.find(({ text }) => text === action);
      if (!move) break;
      found.push(move);
      left = left.filter((other) => other !== move);
    }
    return found;
  }
}
