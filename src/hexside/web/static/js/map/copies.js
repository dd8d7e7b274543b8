// On a map that wraps, whatever is drawn appears again to the east and to the west.

import { svg } from "../dom.js";

let count = 0;

/**
 * The browser rebuilds a copy whenever its original changes, so repeat small things separately.
 * @param {Element} element
 * @param {number} period The way round the map, or 0 if it has edges.
 */
export function repeated(element, period) {
  if (!period) return element;
  const id = `original-${count++}`;
  const copy = (/** @type {number} */ x) =>
    svg("use", { class: x < 0 ? "west" : "east", href: `#${id}`, x, "aria-hidden": "true" });
  return svg("g", {}, copy(-period), svg("g", { id }, element), copy(period));
}
