// The work in hand and its undo, kept in the browser at every keystroke, right or wrong.

/** @import {Case, Work} from "./types.js" */

const DEEPEST = 100;
const KEPT_OVER_A_RELOAD = 10;

export class Draft {
  #key;
  /** @type {Work[]} */
  #past = [];
  /** @type {Work[]} */
  #future = [];
  #typing = "";

  /**
   * @param {string} game
   * @param {Work} blank
   */
  constructor(game, blank) {
    this.#key = `hexside.desk.${game}`;
    const kept = recall(this.#key).filter((work) => work?.case?.game === game);
    this.#past = kept.map((work) => ({ ...blank, ...work }));
    this.work = this.#past.pop() ?? blank;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {(work: Work) => void} change
   * @param {string} [field] Changes to one field in a row are undone together.
   */
  edit(change, field = "") {
    const next = structuredClone(this.work);
    change(next);
    if (JSON.stringify(next) === JSON.stringify(this.work)) return;
    if (!field || field !== this.#typing) this.#past = [...this.#past, this.work].slice(-DEEPEST);
    this.#future = [];
    this.#take(next, field);
  }

  undo() {
    this.#shift(this.#past, this.#future);
  }

  redo() {
    this.#shift(this.#future, this.#past);
  }

  /** @type {(from: Work[], to: Work[]) => void} */
  #shift(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#take(work, "");
  }

  /** @type {(work: Work, field: string) => void} */
  #take(work, field) {
    this.work = work;
    this.#typing = field;
    // The games' seats share the browser's store, so a full one gets less, and never an error.
    for (const past of [this.#past.slice(-KEPT_OVER_A_RELOAD), []]) {
      try {
        return localStorage.setItem(this.#key, JSON.stringify([...past, work]));
      } catch {}
    }
  }
}

/**
 * A case as it is opened: with its own steps if it has any.
 * @type {(stated: Case, question: string) => Work}
 */
export const workOn = (stated, question) => ({
  case: stated,
  question: stated.steps?.length ? "" : question,
  units: [],
  hex: "",
  dice: [],
});

/** @type {(key: string) => Work[]} */
function recall(key) {
  try {
    return [...JSON.parse(localStorage.getItem(key) ?? "[]")];
  } catch {
    return [];
  }
}
