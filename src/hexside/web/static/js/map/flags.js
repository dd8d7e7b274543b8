// Shapes that say what colour alone would: what a counter can do.

import { svg } from "../dom.js";

/** @type {Record<string, string>} */
const FLAGS = {
  ready: "M-2.4-4L4.2 0L-2.4 4z",
  chosen: "M-3.6 0L-1 3L3.8-3",
  aimed: "M-5 0H5M0-5V5",
};

/**
 * @param {string} state
 * @param {string} [transform]
 */
export function flag(state, transform) {
  const d = FLAGS[state];
  const parts = [svg("circle", { r: 7.5 }), svg("path", { d })];
  return d && svg("g", { class: `flag flag-${state}`, transform }, ...parts);
}

/**
 * A flag on its own, to stand in a line of text.
 * @param {SVGElement | "" | undefined} shape
 */
export function icon(shape) {
  return svg("svg", { class: "icon", viewBox: "-9 -9 18 18", "aria-hidden": "true" }, shape);
}
