// How each feature is marked over a printed map. Letters and dashes tell them apart without colour.

import { svg } from "../../dom.js";

/** @import {Shop} from "../shop.js" */
/** @import {Feature} from "../types.js" */

/** @typedef {{colour: string, code: string, along: boolean, dashes: string}} Style */

const DASHES = ["", "9 5", "2 5", "12 4 2 4", "5 5 2 5 2 5", "18 5"];

/** @type {Style} For a name that the legend lacks. */
export const UNKNOWN = { colour: "#ff6b57", code: "!", along: true, dashes: "1 3" };

/** @type {WeakMap<Record<string, Feature>, Record<string, Style>>} */
const made = new WeakMap();

/** @param {Shop} shop */
export function stylesOf({ legend, drawings }) {
  const styles = made.get(legend) ?? {};
  if (made.has(legend)) return styles;
  const entries = Object.entries(legend);
  for (const [id, { name, colour, draw, hexside }] of entries) {
    const alike = entries.filter(([, it]) => drawings[it.draw] === drawings[draw]);
    // The boldest is the solid one.
    alike.sort(([, a], [, b]) => (b.width ?? 2) - (a.width ?? 2));
    const taken = Object.values(styles).map(({ code }) => code);
    styles[id] = {
      colour,
      code: hexside ? "" : codeFor(String(name), taken),
      along: drawings[draw] === "along",
      dashes: DASHES[alike.findIndex(([other]) => other === id) % DASHES.length] ?? "",
    };
  }
  made.set(legend, styles);
  return styles;
}

/**
 * A line with a pale casing, which shows on any print.
 * @type {(d: string, style: Style) => SVGElement[]}
 */
export const strokes = (d, { colour, dashes, along }) => [
  svg("path", { class: "edging", d }),
  svg("path", { class: along ? "along" : "across", d, stroke: colour, "stroke-dasharray": dashes }),
];

/** @type {(name: string, taken: string[]) => string} `Lw` for light woods, `Sw` for swamp. */
function codeFor(name, taken) {
  const [first = "x", second = ""] = name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const seconds = [...second.slice(0, 1), ...first.slice(1), ...second, ..."23456789"];
  const codes = seconds.map((letter) => first.slice(0, 1).toUpperCase() + letter);
  return codes.find((code) => !taken.includes(code)) ?? "Xx";
}
