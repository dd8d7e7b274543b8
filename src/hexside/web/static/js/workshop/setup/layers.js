// What the Set-up tab draws over the map: the hexes that a scenario names, and its counters.

import { svg } from "../../dom.js";
import { grouped } from "../../lists.js";
import { faceOf, HALF } from "../counters/face.js";
import { factsOf } from "../forms/rows.js";
import { at, isTable, listOf, overlay, titled } from "../forms/values.js";
import { RADIUS } from "../map/lattice.js";

/** @import {Shape, Slot} from "../forms/types.js" */
/** @import {Lattice} from "../map/lattice.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Unit} from "./listed.js" */

/** @typedef {[hex: string, label: string]} Mark */

/** A taller stack is packed closer, so that it stays within its hex. */
const WIDEST_SPREAD = 12;
const MOST_DRAWN = 4;

/** Every hex that the conditions and the arrivals name. @type {(shop: Shop, slot: Slot) => Mark[]} */
export function marksOf(shop, slot) {
  const { conditions, forces } = factsOf(shop);
  // The counters themselves show where they set up.
  const shown = forces.flatMap(({ places }) => Object.keys(places).map((each) => `.${each}`));
  /** @type {(shape: Shape, value: unknown, label: string, path: string) => Mark[]} */
  const walk = ({ kind, fields, key, item }, value, label, path) => {
    if (value === undefined || shown.includes(path)) return [];
    if (kind === "hex") return [[String(value), label]];
    if (fields)
      return fields.flatMap((each) => {
        const words = path ? `${label}: ${each.label}` : `${each.label}`;
        return walk(each, at(value, `${each.name}`), words, `${path}.${each.name}`);
      });
    if (!item) return [];
    if (!key) return listOf(value).flatMap((each) => walk(item, each, label, path));
    return Object.entries(isTable(value) ? value : {}).flatMap(([name, each]) =>
      key.kind === "hex" ? [[name, label]] : walk(item, each, `${label}: ${titled(name)}`, path),
    );
  };
  const inForce = overlay(at(slot.usual(), "conditions"), at(slot.get(), "conditions"));
  const entries = listOf(at(slot.get(), "reinforcements")).flatMap((group) =>
    listOf(at(group, "entry")).map((hex) => [String(hex), `Entry, turn ${at(group, "turn")}`]),
  );
  return [...walk(conditions, inForce, "", ""), .../** @type {Mark[]} */ (entries)];
}

/** @type {(geometry: Lattice, marks: Mark[], picked: string[]) => SVGElement[]} */
export function drawMarks(geometry, marks, picked) {
  const named = [...grouped(marks, ([hex]) => geometry.known(hex))].flatMap(([hex, here]) =>
    hex ? [{ hex, label: `${here[0]?.[1]}${here.length > 1 ? " +" : ""}` }] : [],
  );
  const labels = named.map(({ hex, label }) => {
    const [x, y] = geometry.centre(hex);
    const lines = label.split(": ").slice(-2);
    const line = (/** @type {string} */ words, /** @type {number} */ index) =>
      svg("tspan", { x, y: y + 32 - 8 * (lines.length - 1 - index) }, words.slice(0, 18));
    return svg("text", {}, ...lines.map(line));
  });
  const outline = (/** @type {string[]} */ hexes) => svg("path", { d: geometry.cells(hexes, 0.9) });
  return [
    svg("g", "desk-area sheets-marks", outline(named.map(({ hex }) => hex)), ...labels),
    svg("g", "sheets-picked", outline(picked.flatMap((hex) => geometry.known(hex) ?? []))),
  ];
}

/** A veil over what lies outside two opposite corners. @type {(geometry: Lattice, corners: unknown[]) => SVGElement[]} */
export function drawArea(geometry, corners) {
  const [one, other] = corners.map((hex) => geometry.all.get(geometry.known(String(hex)) ?? ""));
  if (!one || !other) return [];
  const between = (/** @type {number} */ value, /** @type {"column" | "row"} */ axis) =>
    (value - one[axis]) * (value - other[axis]) <= 0;
  const outside = [...geometry.all]
    .filter(([, { column, row }]) => !between(column, "column") || !between(row, "row"))
    .map(([hex]) => hex);
  return [svg("path", { class: "sheets-veil", d: geometry.cells(outside, 1 + 0.2 / RADIUS) })];
}

/** @type {(geometry: Lattice, units: Unit[]) => Map<string | null, Unit[]>} */
export const stacksOf = (geometry, units) => grouped(units, ({ hex }) => geometry.known(hex));

/** @type {(shop: Shop, geometry: Lattice, hex: string, pile: Unit[], held: string) => SVGElement} */
export function drawStack(shop, geometry, hex, pile, held) {
  const top = pile.toSorted((a, b) => +(a.key === held) - +(b.key === held)).slice(-MOST_DRAWN);
  const step = Math.min(6, WIDEST_SPREAD / (top.length - 1));
  const edge = { x: -HALF - 3, y: -HALF - 3, width: 2 * HALF + 6, height: 2 * HALF + 6, rx: 5 };
  const counters = top.map(({ key, piece }, level) => {
    const shift = step * (level - (top.length - 1) / 2);
    const attributes = { role: "img", "aria-label": `${piece.name}, at ${hex}` };
    return svg(
      "g",
      { ...attributes, transform: `translate(${shift} ${-shift})` },
      faceOf(shop, piece),
      key === held && svg("rect", { class: "desk-chosen", ...edge }),
    );
  });
  const count = svg(
    "g",
    { class: "desk-badge", transform: `translate(${HALF} ${HALF})` },
    svg("circle", { r: 7 }),
    svg("text", { y: 3.3 }, `${pile.length}`),
  );
  const transform = `translate(${geometry.centre(hex).join(" ")})`;
  return svg("g", { transform }, ...counters, pile.length > 1 && count);
}
