// The umpire's answer to a click that is not allowed.

import { button, el, fill } from "../dom.js";

/** @import {Ruling} from "../types.js" */
/** @import {Rulebook} from "./rulebook.js" */

export class Refusal {
  element = el("div", { class: "refusal", role: "alert", hidden: true });
  #rulebook;

  /** @param {Rulebook} rulebook */
  constructor(rulebook) {
    this.#rulebook = rulebook;
  }

  /**
   * @param {Ruling} ruling
   * @param {string} [heading]
   */
  open(ruling, heading) {
    if (ruling.legal) return;
    const close = button(
      { class: "quiet close", "aria-label": "Dismiss" },
      () => this.close(),
      "×",
    );
    fill(this.element, el("div", {}, ...reasons(ruling, this.#rulebook, heading)), close).hidden =
      false;
  }

  /** Says whether it was open. */
  close() {
    const open = !this.element.hidden;
    fill(this.element).hidden = true;
    return open;
  }
}

/**
 * @param {Ruling} ruling
 * @param {Rulebook} rulebook
 */
export function reasons(ruling, rulebook, heading = "Not allowed. ") {
  return ruling.notes.flatMap(({ text, cites, facts }) => [
    el("p", {}, !facts.stale && el("strong", {}, heading), text),
    !facts.stale && rulebook.name(cites),
  ]);
}
