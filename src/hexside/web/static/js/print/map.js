// The map, tiled over pages that overlap and carry marks to join them by.

import { parseArt, svg } from "../dom.js";
import { FOOT, leaf, MARGIN, upTo } from "./leaf.js";

/** @import {Drawn, Paper} from "./types.js" */

const OVERLAP = 10;
/** Where the marks lie along a join, as shares of its length. */
const MARKS = [0.08, 0.5, 0.92];
const MOST_PAGES = 400;

/**
 * @param {Drawn} drawn
 * @param {{title: string, paper: Paper, hex: number}} job
 */
export function mapPages({ art, box, hex: drawnHex }, { title, paper, hex }) {
  const scale = hex / drawnHex;
  const [width, height] = [box.width * scale, box.height * scale];
  const [short, long] = [paper.width - 2 * MARGIN, paper.height - MARGIN - FOOT];
  const sideways =
    pagesFor(width, long) * pagesFor(height, short) <
    pagesFor(width, short) * pagesFor(height, long);
  const [across, down] = sideways ? [long, short] : [short, long];
  const transform = sideways
    ? `translate(${MARGIN} ${MARGIN + long}) rotate(-90)`
    : `translate(${MARGIN} ${MARGIN})`;
  const [columns, rows] = [pagesFor(width, across), pagesFor(height, down)];
  if (columns * rows > MOST_PAGES) {
    const words = `That would be ${columns * rows} pages. Choose smaller hexes, or one scenario.`;
    return { pages: [], words };
  }

  /** @type {(column: number, row: number) => HTMLElement} */
  const page = (column, row) => {
    const [left, top] = [column * (across - OVERLAP), row * (down - OVERLAP)];
    const [w, h] = [Math.min(across, width - left), Math.min(down, height - top)];
    const view = [box.x + left / scale, box.y + top / scale, w / scale, h / scale].join(" ");
    /** @type {(x: number, name: string) => Element} */
    const upright = (x, name) =>
      svg("g", { transform: `translate(${x} ${h}) rotate(-90)` }, join(h, name, x > 0));
    /** @type {(y: number, name: string) => Element} */
    const level = (y, name) => svg("g", { transform: `translate(0 ${y})` }, join(w, name, y > 0));
    const part = svg(
      "g",
      { transform },
      svg("svg", { width: w, height: h, viewBox: view }, svg("use", { href: "#whole-map" })),
      column > 0 && upright(0, nameOf(column - 1, row)),
      column < columns - 1 && upright(across - OVERLAP, nameOf(column + 1, row)),
      row > 0 && level(0, nameOf(column, row - 1)),
      row < rows - 1 && level(down - OVERLAP, nameOf(column, row + 1)),
    );
    const place =
      columns * rows === 1
        ? "The map"
        : `Map page ${nameOf(column, row)} of A1 to ${nameOf(columns - 1, rows - 1)}`;
    return leaf(paper, [title, `${place}, hexes of ${hex} mm`], part);
  };

  const turned = sideways ? ", turned on its side to save paper" : "";
  const size = `${Math.round(width)} × ${Math.round(height)} mm${turned}`;
  return {
    shared: svg("svg", "shared", svg("defs", {}, wholeMap(art, box))),
    pages: upTo(rows).flatMap((row) => upTo(columns).map((column) => page(column, row))),
    words:
      columns * rows === 1
        ? `The map is ${size}, on one page.`
        : `The map is ${size}, on ${columns * rows} pages: ${columns} across and ${rows} down. ` +
          `They overlap by ${OVERLAP} mm. Cut each where it says, and lay it on its neighbour ` +
          "so that the round marks are whole.",
  };
}

/**
 * Our drawing has thousands of shapes, so the pages share it as one image. An owner's map has few,
 * and as an image it could not fetch its tiles.
 * @param {string} art
 * @param {Drawn["box"]} box
 */
function wholeMap(art, box) {
  const drawing = art.includes("<image ")
    ? parseArt(art)
    : svg("image", { href: `data:image/svg+xml,${encodeURIComponent(art)}`, ...box });
  return svg("g", { id: "whole-map" }, drawing);
}

/**
 * The line along the x axis at which two pages meet. The next page's side of it is below.
 * @param {number} length
 * @param {string} other The name of the other page.
 * @param {boolean} under Whether this page goes under that one.
 */
function join(length, other, under) {
  const marks = MARKS.flatMap((share) => [
    svg("circle", { cx: share * length, r: 1.8 }),
    svg("path", { d: `M${share * length - 3} 0h6m-3-3v6` }),
  ]);
  const words = under
    ? `${other} goes over this strip`
    : `Cut along this edge, and lay it on ${other}`;
  return svg(
    "g",
    "join",
    svg("path", { d: `M-4 0h3.5M${length + 0.5} 0h3.5` }),
    ...marks,
    svg("text", { x: 0.29 * length, y: under ? OVERLAP + 2.8 : -1.5 }, words),
  );
}

/** @type {(length: number, room: number) => number} */
const pagesFor = (length, room) => Math.max(1, Math.ceil((length - OVERLAP) / (room - OVERLAP)));

/** @type {(column: number, row: number) => string} */
const nameOf = (column, row) =>
  `${String.fromCharCode(65 + (column % 26)).repeat(1 + Math.floor(column / 26))}${row + 1}`;
