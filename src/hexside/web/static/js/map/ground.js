// The printed map. Its thousands of hex numbers and stamps are in the document only near the camera.

import { parseArt, svg } from "../dom.js";
import { grouped } from "../lists.js";
import { repeated } from "./copies.js";

/** @import {Point, Sheet} from "../types.js" */
/** @import {Sight} from "./sight.js" */

const BLOCK = 180;
/** From the middle of a block to the edge of anything in it. */
const REACH = BLOCK / 2 + 40;

export class Ground {
  /** @type {{middle: Point, home: Element, element: Element}[]} */
  #blocks = [];

  /** @param {Sheet} sheet */
  constructor({ art, period, printed }) {
    this.art = parseArt(art);
    const numbers = this.art.querySelector("[data-hex]")?.parentElement;
    /**
     * The numbers of a map that wraps lie apart, since any change to `art` rebuilds its copies.
     * So do those that may be shown over an owner's map.
     */
    this.apart = svg("g", { "aria-hidden": "true" });
    if (numbers) this.#divide([...numbers.children], numbers, period);
    if (numbers && (period || printed)) {
      this.apart.setAttribute("font-family", this.art.getAttribute("font-family") ?? "");
      this.apart.append(numbers);
    }
    const stamps = period ? [] : this.art.querySelectorAll("[data-feature] use[x]");
    for (const [home, own] of grouped(stamps, ({ parentElement }) => parentElement)) {
      if (home) this.#divide(own, home, 0);
    }
  }

  /** @param {Sight} sight */
  show(sight) {
    for (const { middle, home, element } of this.#blocks) {
      if (!sight.takesIn(middle, REACH)) element.remove();
      else if (!element.parentNode) home.append(element);
    }
  }

  /**
   * @param {Element[]} shapes
   * @param {Element} home
   * @param {number} period
   */
  #divide(shapes, home, period) {
    /** @type {(shape: Element, axis: string) => number} */
    const along = (shape, axis) =>
      (Math.floor(Number(shape.getAttribute(axis)) / BLOCK) + 0.5) * BLOCK;
    for (const [place, own] of grouped(shapes, (it) => `${along(it, "x")} ${along(it, "y")}`)) {
      const middle = /** @type {Point} */ (place.split(" ").map(Number));
      this.#blocks.push({ middle, home, element: repeated(svg("g", {}, ...own), period) });
    }
  }
}
