// The keys that jump about the map, and the sheet that lists all keys and marks.

import { art, dialog, el } from "../dom.js";
import { distinct } from "../lists.js";
import { flag, icon } from "../map/flags.js";

/** @import {MapView} from "../map/view.js" */
/** @import {Scene} from "./scene.js" */

/** Letters that no overlay may have. */
export const TAKEN_KEYS = "defhmnov";

/** @type {[keys: string[], effect: string][]} */
const KEYS = [
  [["m"], "Go to the map"],
  [["←", "↑", "↓", "→"], "Move the hex cursor. With Shift, or off the map, pan"],
  [["Enter"], "Click the hex, or ask why not"],
  [["Space"], "Fan the stack out (right click, long press)"],
  [["n", "N"], "Next or previous unit that can act"],
  [["h", "H"], "Next or previous legal hex or target"],
  [["d"], "Go to the decision's buttons"],
  [["e"], "End the phase"],
  [["Esc"], "Close, or drop the selection"],
  [["Ctrl+Z"], "Undo"],
  [["+", "-", "f"], "Zoom in, zoom out, fit the whole map"],
  [["o"], "Overrule the umpire on the map (or drag with Alt)"],
];

/**
 * @param {Scene} scene
 * @param {{key: string, overlay: {title: string}}[]} overlays
 */
export function openHelp(scene, overlays) {
  /** @type {(signs: Node[], words: string) => HTMLElement} */
  const row = (signs, words) => el("tr", {}, el("th", {}, ...signs), el("td", {}, words));
  const kbd = (/** @type {string} */ key) => el("kbd", {}, key);
  const samples = [...new Map(scene.table.units.map((unit) => [unit.side, unit])).values()];
  dialog(
    "keys",
    "Keys and marks",
    el(
      "table",
      {},
      ...KEYS.map(([keys, effect]) => row(keys.map(kbd), effect)),
      Boolean(scene.board.map.printed || scene.board.map.printed_counters) &&
        row([kbd("v")], "The printed art, or our drawing of what the umpire sees"),
      ...overlays.map(({ key, overlay }) => row([kbd(key)], `Overlay: ${overlay.title}`)),
    ),
    el(
      "table",
      {},
      row([icon(flag("ready"))], "Can still act"),
      row([icon(flag("chosen"))], "Selected"),
      row([icon(flag("aimed"))], "Can be aimed at"),
      ...samples.map((unit) => row([art(unit.art)], scene.sideName(unit.side))),
    ),
  );
}

/**
 * Put the cursor on the next unit that can act. One that is off the map has only its button.
 * @param {Scene} scene
 * @param {MapView} map
 * @param {number} way 1 or -1.
 */
export function nextUnit(scene, map, way) {
  const units = [...scene.units.values()].filter(({ id }) => scene.able.has(id));
  const ids = units.sort((a, b) => (a.hex ?? "~").localeCompare(b.hex ?? "~")).map(({ id }) => id);
  const unit = scene.units.get(after(ids, map.cursor.unit, way) ?? "");
  if (!unit) return map.cursor.say("No unit has anything left to do.");
  if (unit.hex) return map.visit(unit.hex, unit.id);
  map.cursor.unit = unit.id;
  const own = document.querySelector(`.decision [data-action$=" ${CSS.escape(unit.id)}"]`);
  if (own instanceof HTMLElement) own.focus();
}

/**
 * @param {Scene} scene
 * @param {MapView} map
 * @param {number} way
 */
export function nextHex(scene, map, way) {
  const aimed = scene.table.units.filter((unit) => scene.stateOf(unit) === "aimed");
  const open = distinct([...aimed, ...scene.destinations].map(({ hex }) => hex));
  const hexes = open.length ? open : scene.hexesOf(scene.ready);
  const hex = after(hexes.sort(), map.cursor.hex, way);
  if (hex) map.visit(hex);
  else map.cursor.say("No hex can be chosen now.");
}

/**
 * @param {string[]} all
 * @param {string | null} current
 * @param {number} way
 */
function after(all, current, way) {
  const at = all.indexOf(current ?? "");
  return all.at(at < 0 ? Math.min(way, 0) : (at + way) % all.length);
}
