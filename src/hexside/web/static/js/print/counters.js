// Counter sheets. Each is followed by its backs, mirrored so that they fall behind their fronts.

import { art, svg } from "../dom.js";
import { FOOT, leaf, MARGIN, upTo } from "./leaf.js";

/** @import {Counter, Face, Paper} from "./types.js" */

/** The length of a mark to cut by, and its distance from the counters. */
const [TICK, GAP] = [3, 0.8];

/**
 * @param {Counter[]} counters
 * @param {{title: string, paper: Paper, side: number, owners: boolean}} job
 */
export function counterPages(counters, { title, paper, side, owners }) {
  const edge = MARGIN + TICK;
  const columns = Math.floor((paper.width - 2 * edge) / side);
  const rows = Math.floor((paper.height - edge - FOOT) / side);
  // In the middle, so that a sheet turned over on its long edge has the same lines.
  const left = (paper.width - columns * side) / 2;
  const sheets = Math.ceil(counters.length / (columns * rows));
  const backed = counters.some(({ back }) => back && (back.art || owners));

  /** @type {(sheet: number, which: "front" | "back") => HTMLElement} */
  const page = (sheet, which) => {
    const own = counters.slice(sheet * columns * rows, (sheet + 1) * columns * rows);
    const faces = own.map((counter, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      const x = left + side * (which === "back" ? columns - 1 - column : column);
      const box = { x, y: edge + side * row, width: side, height: side };
      const face = counter[which];
      const outline = which === "front" && svg("rect", { class: "cut", ...box });
      return svg("g", { "data-unit": counter.id }, face && drawn(face, box, owners), outline);
    });
    const filled = Math.ceil(own.length / columns);
    const [right, bottom] = [left + columns * side, edge + filled * side];
    const ticks = [
      ...upTo(columns + 1).map(
        (n) =>
          `M${left + n * side} ${edge - GAP}v${-TICK}M${left + n * side} ${bottom + GAP}v${TICK}`,
      ),
      ...upTo(filled + 1).map(
        (n) =>
          `M${left - GAP} ${edge + n * side}h${-TICK}M${right + GAP} ${edge + n * side}h${TICK}`,
      ),
    ];
    const caption = `Counter sheet ${sheet + 1} of ${sheets}, ${which}s, ${side.toFixed(1)} mm`;
    return leaf(
      paper,
      [title, caption],
      ...faces,
      svg("path", { class: "ticks", d: ticks.join("") }),
    );
  };

  const sides = /** @type {const} */ (["front", "back"]).slice(0, backed ? 2 : 1);
  const turning = " Print on both sides, turning on the long edge, or paste them back to back.";
  return {
    pages: upTo(sheets).flatMap((sheet) => sides.map((which) => page(sheet, which))),
    words:
      `${counters.length} counters on ${sheets} ${sheets === 1 ? "sheet" : "sheets"}.` +
      (backed ? ` Each sheet is followed by its backs.${turning}` : " None has a back."),
  };
}

/**
 * @param {Face} face
 * @param {Record<string, number>} box
 * @param {boolean} owners Whether their picture is wanted.
 */
function drawn(face, box, owners) {
  if (owners && face.printed) return svg("image", { href: face.printed, ...box });
  if (!face.art) return null;
  const drawing = /** @type {Element} */ (art(face.art));
  for (const [name, value] of Object.entries(box)) drawing.setAttribute(name, `${value}`);
  return drawing;
}
