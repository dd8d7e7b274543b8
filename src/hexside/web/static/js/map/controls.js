// The buttons that move the map.

import { el } from "../dom.js";

/**
 * @param {[face: string, name: string, press: () => void][]} controls
 * @param {HTMLElement[]} [more]
 */
export function mapControls(controls, more = []) {
  const buttons = controls.map(([face, name, press]) => {
    const element = el("button", { title: name, "aria-label": name }, face);
    // Unlike an action, these may be clicked as fast as the player likes.
    element.addEventListener("click", press);
    return element;
  });
  return el("div", "map-controls", ...buttons, ...more);
}
