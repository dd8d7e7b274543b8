// The part of the sheet that is worth drawing. A browser styles and paints every shape in an SVG,
// however far off the screen, and most of a large map is.

import { nearest } from "./geometry.js";

/** @import {Point} from "../types.js" */

/** @typedef {{x: number, y: number, width: number, height: number, scale?: number}} Window By its middle. */

/** How far the camera can go before more must be drawn. */
const SLACK = 140;
const REST_MS = 1500;

export class Sight {
  #period;
  #changed;
  /** @type {Window[]} */
  #windows = [];
  #rest = 0;

  /**
   * @param {number} period The way round a map that wraps, or else 0.
   * @param {() => void} changed
   */
  constructor(period, changed) {
    this.#period = period;
    this.#changed = changed;
  }

  /**
   * @param {Point} point
   * @param {number} reach How far from it the thing extends.
   */
  takesIn([x, y], reach) {
    return this.#holds({ x, y, width: -2 * reach, height: -2 * reach });
  }

  /**
   * What is left behind is dropped only when the camera has come to rest.
   * @param {Window} now
   * @param {Window} goal Where the camera is gliding to, if anywhere.
   */
  look(now, goal) {
    clearTimeout(this.#rest);
    if (!this.#holds(now)) this.#set([...this.#windows, widened(now), widened(goal)]);
    const needed = widened(now);
    const ample =
      this.#windows.length > 2 || this.#windows.some((it) => it.width > 1.5 * needed.width);
    if (ample) this.#rest = setTimeout(() => this.#set([needed]), REST_MS);
  }

  /** @param {Window[]} windows */
  #set(windows) {
    this.#windows = windows;
    this.#changed();
  }

  /** @param {Window} part */
  #holds({ x, y, width, height }) {
    return this.#windows.some(
      (each) =>
        Math.abs(nearest(x, each.x, this.#period) - each.x) <= (each.width - width) / 2 &&
        Math.abs(y - each.y) <= (each.height - height) / 2,
    );
  }
}

/** @param {Window} window */
function widened({ x, y, width, height }) {
  return { x, y, width: width + 2 * SLACK, height: height + 2 * SLACK };
}
