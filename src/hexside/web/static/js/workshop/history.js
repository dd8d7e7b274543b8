// The draft's past and future. A step holds every file, but shares those that it did not change.

/** @import {Files} from "./types.js" */

const MOST_STEPS = 300;

export class History {
  /** @type {{label: string, files: Files}[]} Each with the edit that led to it. */
  #steps;
  #at = 0;
  #merging = "";

  /** @param {Files} files */
  constructor(files) {
    this.#steps = [{ label: "", files }];
  }

  get files() {
    return this.#steps[this.#at]?.files ?? {};
  }

  /** What would be undone, or nothing. */
  get behind() {
    return this.#at ? (this.#steps[this.#at]?.label ?? "") : "";
  }

  get ahead() {
    return this.#steps[this.#at + 1]?.label ?? "";
  }

  /** @type {(label: string, changes: Files, merge?: string) => void} */
  add(label, changes, merge = "") {
    const files = changed(this.files, changes);
    const kept = merge && merge === this.#merging ? this.#at : this.#at + 1;
    this.#steps = [...this.#steps.slice(0, kept), { label, files }].slice(-MOST_STEPS);
    this.#at = this.#steps.length - 1;
    this.#merging = merge;
  }

  /** @param {-1 | 1} way */
  travel(way) {
    if (this.#steps[this.#at + way]) this.#at += way;
    this.seal();
  }

  /** The next edit is a step of its own. */
  seal() {
    this.#merging = "";
  }

  /**
   * Take files that changed on disk into every step, so that no undoing brings back their past.
   * @param {Files} changes
   */
  rebase(changes) {
    for (const step of this.#steps) step.files = changed(step.files, changes);
  }
}

/**
 * A change to null drops the file.
 * @type {(files: Files, changes: Files) => Files}
 */
export const changed = (files, changes) =>
  Object.fromEntries(Object.entries({ ...files, ...changes }).filter(([, doc]) => doc));
