// What the book and the player aid have in common.

import { request } from "../api.js";
import { el } from "../dom.js";

/** @import {Child} from "../dom.js" */
/** @import {Book, BookRule, Heading} from "./types.js" */

/** Each source has a word and a sign, so that it survives a black and white printer. */
export const SOURCES = {
  errata: {
    name: "Errata",
    sign: "■",
    meaning: "From the game’s errata sheet, put in our words.",
  },
  reported: {
    name: "Reported",
    sign: "◧",
    meaning: "The errata take it for granted, or a public description of the game gives it.",
  },
  reconstructed: {
    name: "Reconstructed",
    sign: "□",
    meaning: "Our own rule, written to make the game playable. Your printed rules may differ.",
  },
};

/** @param {BookRule["source"]} source */
export function sourceTag(source) {
  const { name, sign } = SOURCES[source];
  return el("span", `origin from-${source}`, el("i", { "aria-hidden": "true" }, sign), name);
}

/**
 * @param {string} game
 * @returns {Promise<Book>}
 */
export function fetchBook(game) {
  return request(`games/${encodeURIComponent(game)}/book`);
}

/**
 * The bar that leads to the game's other references.
 * @param {Heading} game
 * @param {"book" | "aid"} here
 * @param {Child[]} tools
 */
export function topBar({ id, title }, here, ...tools) {
  const pages = Object.entries({ book: "Rulebook", desk: "Rules desk", aid: "Player aid" });
  const links = pages.map(([page, words]) =>
    el("a", { href: `#${page}/${id}`, "aria-current": page === here && "page" }, words),
  );
  return el(
    "header",
    "library-bar",
    el("a", { href: "#" }, "‹ Games"),
    el("strong", {}, title),
    el("nav", { "aria-label": "References" }, ...links),
    ...tools,
  );
}
