// How the guide tells a learner to make one action, in the words that are on the screen.

import { choicesAt } from "./clicks.js";

/** @import {Action, Hex} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/**
 * @param {Action} action
 * @param {Scene} scene
 * @param {Element | null} control Its button, if the panels have one.
 * @returns {{words: string, hex?: Hex | null}} `hex` is where to click next, if on the map.
 */
export function directions(action, scene, control) {
  const { hex, text } = action;
  const unit = scene.units.get(action.unit ?? "");
  const face = control?.firstChild instanceof Text && `“${control.firstChild.data}”`;
  const row = control?.closest("tr")?.cells[0];
  if (face && row) return { words: `press ${face} in the row “${nameOf(row)}”.` };

  const named = action.words.map((word) => scene.units.get(word)?.name ?? word);
  const name = [action.label, ...named].join(" ");
  if (!unit && hex) {
    const fanned = choicesAt(scene, hex).find((each) => each.action === text && !each.obvious);
    const then = fanned ? `, then “${fanned.label}”` : ` (${name})`;
    return { words: `click hex ${scene.hexName(hex)}${then}.`, hex };
  }
  if (!unit) {
    const heading = control?.closest(".tray")?.querySelector("h3")?.textContent;
    return { words: `press ${face || `“${name}”`}${heading ? ` under “${heading}”` : ""}.` };
  }

  const at = scene.stackAt(unit.hex ?? "").length > 1 ? "in the stack at" : "at";
  const where = unit.hex ? `${at} ${scene.hexName(unit.hex)}` : "in the panel";
  if (hex) {
    const words = `click ${unit.name} ${where}, then hex ${scene.hexName(hex)} (${name}).`;
    return { words, hex: scene.picked === unit.id ? hex : unit.hex };
  }
  if (!face) return { words: `click ${unit.name} ${where} (${name}).`, hex: unit.hex };
  const press = `press ${face} for ${unit.name} in the panel`;
  const onMap = choicesAt(scene, unit.hex ?? "").some(
    (each) => each.obvious && each.action === text,
  );
  return onMap
    ? { words: `${press}, or click it ${where}.`, hex: unit.hex }
    : { words: `${press}.` };
}

/** @param {Element} cell */
function nameOf(cell) {
  const parts = [...cell.childNodes].filter((n) => !(n instanceof Element && n.matches(".cites")));
  return parts
    .map(({ textContent }) => textContent)
    .join("")
    .trim();
}
