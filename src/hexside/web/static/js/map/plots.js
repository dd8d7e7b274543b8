// Lines across the map: orders, declared attacks, shots, and the lines that units trace.

import { svg } from "../dom.js";

/** @import {Hex, Plot, Point} from "../types.js" */
/** @import {Geometry} from "./geometry.js" */

/** From the centre of a counter to its edge. */
const CLEARANCE = 22;
const AIM = "M-29 0a29 29 0 1 0 58 0a29 29 0 1 0-58 0M0-35v11M0 35v-11M-35 0h11M35 0h-11";

/** @typedef {Pick<Plot, "kind" | "path" | "area"> & Partial<Plot>} Sketch */

/**
 * The hexes that a plot covers. This goes beneath the counters.
 * @param {Geometry} geometry
 * @param {Sketch} plot
 */
export function drawPatch(geometry, plot) {
  const { kind, path, area } = plot;
  if (!area.length) return null;
  const transform = geometry.at(path.at(-1) ?? area[0] ?? "");
  return svg(
    "g",
    penOf(plot),
    svg("path", { class: "patch", d: geometry.cells(area, 0.92) }),
    kind === "area" && svg("path", { d: AIM, transform }),
  );
}

/**
 * @param {Geometry} geometry
 * @param {Sketch} plot
 * @param {(hex: Hex) => boolean} occupied
 */
export function drawArrow(geometry, plot, occupied) {
  const points = geometry.route(plot.path);
  const [first, second, before, last] = [points[0], points[1], points.at(-2), points.at(-1)];
  if (!(first && second && before && last) || `${before}` === `${last}`) return null;
  const short = occupied(plot.path.at(-1) ?? "") ? clearance(last, before) - 2 : 0;
  const start = towards(first, second, clearance(first, second));
  const d = `M${[start, ...points.slice(1, -1), towards(last, before, short + 12)].join("L")}`;
  const angle = (Math.atan2(last[1] - before[1], last[0] - before[0]) * 180) / Math.PI;
  const transform = `translate(${towards(last, before, short)}) rotate(${angle})`;
  return svg(
    "g",
    penOf(plot),
    svg("path", { class: "casing", d }),
    svg("path", { class: "shaft", d }),
    svg("path", { class: "head", d: "M2 0l-18-9 3 9-3 9z", transform }),
  );
}

/**
 * @param {Geometry} geometry
 * @param {string} unit
 * @param {Hex[]} hexes
 */
export function drawTrace(geometry, unit, hexes) {
  const centres = geometry.route(hexes);
  const [first, second] = centres;
  if (first && second) centres[0] = towards(first, second, clearance(first, second));
  const d = `M${centres.join("L")}`;
  const points = geometry.outline(0.9);
  return svg(
    "g",
    { class: "trace", "data-trace": unit },
    svg("path", { class: "casing", d }),
    svg("path", { d }),
    svg("polygon", { points, transform: geometry.at(hexes.at(-1) ?? "") }),
  );
}

/**
 * A standing link, which has no head. The card of each hex on it gives its words.
 * @param {Geometry} geometry
 * @param {Plot} plot
 */
export function drawLine(geometry, plot) {
  const points = geometry.route(plot.path);
  const d = `M${points.join("L")}`;
  const ends = [...points.slice(0, 1), ...points.slice(-1)];
  return (
    points.length > 0 &&
    svg(
      "g",
      { ...penOf(plot), role: "img", "aria-label": plot.text },
      svg("path", { class: "casing", d }),
      svg("path", { class: "shaft", d }),
      ...ends.map(([cx, cy]) => svg("circle", { class: "head", cx, cy, r: 6 })),
    )
  );
}

/** @param {Sketch} plot */
function penOf({ kind, later, side, unit }) {
  return { class: `plot ${kind}${later ? " later" : ""}`, "data-side": side, "data-plot": unit };
}

/** @type {(from: Point, to: Point) => number} How far a line runs within a counter. */
function clearance([ax, ay], [bx, by]) {
  const [dx, dy] = [Math.abs(bx - ax), Math.abs(by - ay)];
  return (CLEARANCE * Math.hypot(dx, dy)) / (Math.max(dx, dy) || 1);
}

/** @type {(from: Point, to: Point, distance: number) => Point} */
function towards([ax, ay], [bx, by], distance) {
  const part = distance / (Math.hypot(bx - ax, by - ay) || 1);
  return [ax + (bx - ax) * part, ay + (by - ay) * part];
}
