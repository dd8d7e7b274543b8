// The hex that the keyboard is on, and the voice that says what is there.

import { el, svg } from "../dom.js";

/** @import {Hex, Point} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */

export class Cursor {
  #geometry;
  /** @type {Point} Where a run of arrows began, so that it keeps to its row or its column. */
  #line = [0, 0];
  /** @type {Hex | null} */
  hex = null;
  /** The unit that was jumped to, which Enter then means rather than its whole stack. */
  unit = "";
  voice = el("p", { class: "spoken", "aria-live": "polite", "aria-atomic": "true" });

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#geometry = geometry;
    const points = geometry.outline(1.02);
    this.element = svg(
      "g",
      { class: "key-cursor", hidden: true },
      svg("polygon", { points }),
      svg("polygon", { points }),
    );
  }

  /**
   * @param {Hex | null} hex
   * @param {string} [unit]
   */
  place(hex, unit = "") {
    this.hex = hex;
    this.unit = unit;
    this.#line = this.#geometry.centre(hex ?? "");
    this.element.setAttribute("transform", this.#geometry.at(hex ?? ""));
  }

  get shown() {
    return !this.element.hasAttribute("hidden");
  }

  /** @param {boolean} visible */
  show(visible) {
    this.element.toggleAttribute("hidden", !(visible && this.hex));
  }

  /** @param {Point} way One of the four of the compass. */
  step([dx, dy]) {
    if (!this.hex) return;
    const geometry = this.#geometry;
    const [here, line] = [geometry.centre(this.hex), this.#line];
    const stray = (/** @type {Hex} */ hex) => {
      const [x, y] = geometry.beside(geometry.centre(hex), line);
      return Math.round(Math.abs(dx ? y - line[1] : x - line[0]));
    };
    const [next] = geometry
      .neighbours(this.hex)
      .filter((hex) => {
        const [x, y] = geometry.beside(geometry.centre(hex), here);
        return (x - here[0]) * dx + (y - here[1]) * dy > 1;
      })
      .sort((a, b) => stray(a) - stray(b));
    if (!next) return;
    this.place(next);
    this.#line = dx ? [this.#line[0], line[1]] : [line[0], this.#line[1]];
  }

  /** @param {string} words */
  say(words) {
    this.voice.textContent = words;
  }
}
