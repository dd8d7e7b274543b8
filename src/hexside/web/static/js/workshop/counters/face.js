// A counter's picture, or a plain drawing of one that has none.

import { art, svg } from "../../dom.js";
import { factsOf } from "../forms/rows.js";
import { at, plainly } from "../forms/values.js";
import { sideOf, valueColumns } from "./pieces.js";

/** @import {Shop} from "../shop.js" */
/** @import {Piece} from "./pieces.js" */

export const HALF = 23;
const BOX = { x: -HALF, y: -HALF, width: 2 * HALF, height: 2 * HALF };

/**
 * All that a face shows, to tell when it must be drawn again.
 * @type {(shop: Shop, piece: Piece, face?: "front" | "back") => Record<string, string>}
 */
export function looksOf(shop, piece, face = "front") {
  const { row, art: picture, name, kind } = piece;
  const file = picture[face];
  if (file) return { file };
  const values = valueColumns(shop, kind, face).flatMap((column) => row[column] ?? []);
  if (face === "back" && !values.length) return {};
  const colour = shop.sides[sideOf(shop, piece)]?.colour || "#c9c4b4";
  const type = row.kind ?? row.type ?? "";
  return { colour, label: row.label ?? name, type, values: values.join("-") };
}

/**
 * Centred on the origin of a drawing, and as large as it is told to be in a page.
 * @type {(shop: Shop, piece: Piece, face?: "front" | "back") => SVGElement}
 */
export function faceOf(shop, piece, face = "front") {
  const { file, colour, label = "", type = "", values = "" } = looksOf(shop, piece, face);
  const frame = { ...BOX, viewBox: Object.values(BOX).join(" "), "aria-hidden": "true" };
  const drawing = svg("svg", { ...frame, class: `sheets-face ${face}` });
  if (file) drawing.append(svg("image", { ...BOX, href: shop.imageUrl(file) }));
  else if (colour) {
    const symbol = at(factsOf(shop).symbols, plainly(type));
    drawing.append(
      svg("rect", { ...BOX, rx: 3, fill: colour }),
      svg("rect", { ...BOX, rx: 3, class: "wash" }),
      fitted(label.slice(0, 14), -13.5, 8.5),
      symbol ? art(symbol) : fitted(type.slice(0, 12), 2.5, 8),
      fitted(values, 19.5, 12.5),
    );
  }
  return drawing;
}

/** @type {(text: string, y: number, size: number) => SVGElement} */
function fitted(text, y, size) {
  const squeezed = text.length * size * 0.55 > 41 && { textLength: 41 };
  return svg("text", { y, "font-size": size, lengthAdjust: "spacingAndGlyphs", ...squeezed }, text);
}
