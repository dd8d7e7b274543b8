// A dialog in which to find a counter by sight or by name.

import { button, dialog, el, fill } from "../../dom.js";
import { faceOf } from "./face.js";
import { matches } from "./pieces.js";

/** @import {Shop} from "../shop.js" */
/** @import {Piece} from "./pieces.js" */

const MOST_SHOWN = 80;

/**
 * @param {Shop} shop
 * @param {Piece} piece
 * @param {() => void} press
 * @param {boolean} [pressed]
 */
export function swatch(shop, piece, press, pressed = false) {
  const attributes = { "aria-pressed": `${pressed}`, "data-key": piece.key, title: piece.name };
  return button(attributes, press, faceOf(shop, piece), el("span", {}, piece.name));
}

/**
 * @param {Shop} shop
 * @param {string} title
 * @param {() => Piece[]} pieces
 * @param {(piece: Piece) => boolean} choose True keeps the dialog open for another.
 * @param {string} [like] Those whose names have its words come first.
 * @param {(piece: Piece) => boolean} [isTaken] And these come last.
 */
export function choosePiece(shop, title, pieces, choose, like = "", isTaken = () => false) {
  const search = el("input", { type: "search", "aria-label": "Search", placeholder: "Search" });
  const [found, more] = [el("div", "desk-swatches"), el("small")];
  const wordsIn = (/** @type {string} */ text) => text.toLowerCase().match(/\d+|\p{L}{3,}/gu) ?? [];
  const wanted = new Set(wordsIn(like));
  const likeness = (/** @type {Piece} */ { name, id }) =>
    [...new Set(wordsIn(`${name} ${id}`))]
      .filter((word) => wanted.has(word))
      .reduce((sum, word) => sum + (/\d/.test(word) ? 3 : 1), 0);
  const draw = () => {
    const all = pieces().filter((piece) => matches(piece, search.value));
    const scores = new Map(all.map((piece) => [piece, likeness(piece) - 100 * +isTaken(piece)]));
    all.sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
    const take = (/** @type {Piece} */ piece) => {
      if (!choose(piece)) return box.close();
      draw();
      search.focus();
    };
    fill(found, ...all.slice(0, MOST_SHOWN).map((each) => swatch(shop, each, () => take(each))));
    const hidden = all.length - MOST_SHOWN;
    fill(
      more,
      hidden > 0 && `Search to find the other ${hidden}.`,
      !all.length && "There is none.",
    );
  };
  search.addEventListener("input", draw);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    found.querySelector("button")?.click();
  });
  draw();
  const box = dialog("sheets-chooser", title, search, found, more);
  search.focus();
  return box;
}
