// One side of a sheet of paper, drawn in millimetres, with a ruler to check the printer by.

import { el, svg } from "../dom.js";

/** @import {Child} from "../dom.js" */
/** @import {Paper} from "./types.js" */

export const INCH = 25.4;
/** Most printers cannot reach nearer to the edge. */
export const MARGIN = 10;
/** From the bottom edge: room for the ruler and the caption. */
export const FOOT = 25;

const METRIC = 100;
const INCHES = 4;
const LONGEST_CAPTION = 48;

/**
 * @param {Paper} paper
 * @param {string[]} caption Its lines: whose page it is, and which.
 * @param {Child[]} children
 */
export function leaf({ width, height }, caption, ...children) {
  const lines = caption.map((words, line) =>
    svg("text", { x: width - MARGIN, y: height - 15 + 3.6 * line }, shortened(words)),
  );
  const size = { width: `${width}mm`, height: `${height}mm`, viewBox: `0 0 ${width} ${height}` };
  const page = svg(
    "svg",
    { ...size, role: "img", "aria-label": caption.join(", ") },
    ...children,
    svg("g", { transform: `translate(${MARGIN} ${height - 13})` }, ruler()),
    svg("g", "leaf-caption", ...lines),
  );
  return el("div", "leaf", page);
}

/** The same ruler, for a page of words. */
export function looseRuler() {
  const size = { width: "125mm", height: "12mm", viewBox: "-2 -6 125 12" };
  return svg("svg", { ...size, role: "img", "aria-label": "Ruler" }, ruler());
}

/** Millimetres above the line, and inches below. */
function ruler() {
  const metric = upTo(METRIC + 1).map((n) => `M${n} 0v${n % 10 ? (n % 5 ? -1 : -1.6) : -2.4}`);
  const eighths = upTo(8 * INCHES + 1).map(
    (n) => `M${(n * INCH) / 8} 0v${n % 8 ? (n % 4 ? 1 : 1.6) : 2.4}`,
  );
  return svg(
    "g",
    "ruler",
    svg("path", { class: "millimetres", d: metric.join("") }),
    svg("path", { d: `M0 0H${INCHES * INCH}${eighths.join("")}` }),
    ...upTo(METRIC / 10 + 1).map((n) => svg("text", { x: 10 * n, y: -3 }, `${10 * n}`)),
    ...upTo(INCHES + 1).map((n) => svg("text", { x: INCH * n, y: 4.7 }, `${n}`)),
    svg("text", { x: 106.5, y: -3 }, "mm"),
    svg("text", { x: 107, y: 4.7 }, "inches"),
  );
}

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, n) => n);

/** @param {string} words */
const shortened = (words) =>
  words.length > LONGEST_CAPTION ? `${words.slice(0, LONGEST_CAPTION - 1)}…` : words;
