// Pieces that several panels share.

import { art, el, svg } from "../dom.js";
import { grouped } from "../lists.js";

/** @import {Chart, Item, Note, Unit} from "../types.js" */
/** @import {Rulebook} from "./rulebook.js" */
/** @import {Scene} from "./scene.js" */

/** A unit's detail may end with its clauses, in brackets. */
const CITED = /^(.* )\[(.+)\]$/;

/** A taller stack is shown by its counters alone. */
const MOST_DESCRIBED = 5;

/** Where each face has its pips, on a grid numbered 0 to 8. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function die(face) {
  const pips = PIPS[face - 1]?.map((spot) =>
    svg("circle", { cx: 11 + 9 * (spot % 3), cy: 11 + 9 * Math.floor(spot / 3), r: 3.4 }),
  );
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 40 40", role: "img", "aria-label": `Die: ${face}` },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 7 }),
    ...(pips ?? [svg("text", { x: 20, y: 27 }, String(face))]),
  );
}

/**
 * A chart with more lit than its column: the row rolled, and the row of headings in use.
 * @typedef {Chart & {row?: number, head?: number}} LitChart
 */

/**
 * Whether a row of a chart is headed by a number.
 * @param {string[]} [cells]
 */
export function isRoll(cells) {
  return /^[-+−≤≥]?\d/.test(cells?.[0] ?? "");
}

/** @param {LitChart} chart */
export function chartTable({ rows, lit, row: rolled, head }) {
  const table = rows.map((cells, row) =>
    el(
      "tr",
      { class: row === rolled && "rolled" },
      ...cells.map((text, column) => {
        const inUse = column === lit && (head === undefined || row === head || isRoll(cells));
        const current = inUse && row === (rolled ?? head ?? 0);
        const attributes = { class: inUse && "lit", "aria-current": current && "true" };
        return el(row && column ? "td" : "th", attributes, text);
      }),
    ),
  );
  return el("div", "chart", el("table", {}, ...table));
}

/**
 * A link to another screen. It opens in a tab of its own, so that the game stays as it is.
 * @param {string} href
 * @param {string} words
 */
export function linkOut(href, words) {
  const arrow = el("span", { "aria-hidden": "true" }, " ↗");
  return el("a", { class: "button", href, target: "_blank" }, words, arrow);
}

/**
 * Words that may end with their clauses in brackets.
 * @param {string} text
 * @param {Rulebook} [rulebook] Without it, citations are left out.
 */
export function cited(text, rulebook) {
  const [, words = text, cites] = text.match(CITED) ?? [];
  return el("span", {}, words, cites && rulebook?.mark(cites.split(", ")));
}

/**
 * @param {Item[]} items
 * @param {(cites: string[]) => Node} cite
 */
export function itemList(items, cite) {
  // Short codes with sentences beside them, as under a combat table, are read from the left.
  const isKey =
    items.every(({ label }) => label.length <= 8) &&
    items.some(({ value = "" }) => value.length > 24);
  const rows = items.map(({ label, value, cites }) =>
    el(
      "li",
      { class: label.endsWith(" total") ? "total" : isKey && "meaning" },
      el("span", {}, label, " ", cite(cites ?? [])),
      el("b", {}, value),
    ),
  );
  return rows.length > 0 && el("ul", "items", ...rows);
}

/**
 * A note's sentence with its citations, and its items folded away.
 * @param {Note} note
 * @param {Rulebook} rulebook
 */
export function noteLine(note, rulebook) {
  const items = itemList(note.items, (cites) => rulebook.cite(cites));
  const kind = note.facts.warning ? "warning" : note.facts.result ? "result" : "";
  return el(
    "div",
    `note ${kind}`,
    el("span", {}, note.text),
    " ",
    rulebook.mark(note.cites),
    items && el("details", {}, el("summary", {}, "Itemised"), items),
  );
}

/**
 * @param {Unit} unit
 * @param {Scene} scene
 * @param {Rulebook} [rulebook] Without it, citations are left out.
 */
export function unitSummary(unit, scene, rulebook) {
  const factors = unit.factors.map(({ name, text }) => `${name} ${text}`).join(" · ");
  const states = [
    ...(unit.reduced ? ["Reduced"] : []),
    ...(unit.spent ? ["Has acted"] : []),
    ...unit.badges.map(({ mark, text }) => `${text} (${mark})`),
    ...unit.details,
  ];
  return el(
    "div",
    "unit-row",
    art(unit.art),
    el(
      "div",
      {},
      el("strong", {}, unit.name),
      el("small", {}, factors),
      el("small", "states", ...states.map((text) => cited(text, rulebook))),
      ...(scene.plots.get(unit.id) ?? []).map(({ text }) => el("small", "order", text)),
    ),
  );
}

/**
 * @param {Unit[]} units
 * @param {Scene} scene
 */
export function stackSummary(units, scene) {
  if (units.length <= MOST_DESCRIBED) return units.map((unit) => unitSummary(unit, scene));
  return [...grouped(units, ({ side }) => side)].flatMap(([side, own]) => [
    el("h3", {}, scene.sideName(side)),
    el(
      "div",
      "roll",
      ...own.map((unit) => el("div", {}, art(unit.art), el("small", {}, unit.name))),
    ),
  ]);
}
