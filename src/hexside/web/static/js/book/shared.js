// What the book and the player aid have in common.

import { addressOf, routeOf } from "../addresses.js";
import { request } from "../api.js";
import { el } from "../dom.js";

/** @import {Child} from "../dom.js" */
/** @import {Origin} from "../sources.js" */
/** @import {Book, BookRule, Heading} from "./types.js" */

/**
 * @param {BookRule["source"]} source
 * @param {Origin} origin
 */
export function sourceTag(source, { name, sign }) {
  return el("span", `origin from-${source}`, el("i", { "aria-hidden": "true" }, sign), name);
}

/**
 * @param {string} game
 * @returns {Promise<Book>}
 */
export function fetchBook(game) {
  return request(routeOf(game, "book"));
}

/**
 * The bar that leads to the game's other references.
 * @param {Heading} game
 * @param {"book" | "aid" | "print"} here
 * @param {Child[]} tools
 */
export function topBar({ id, title, folder }, here, ...tools) {
  const pages = Object.entries({
    book: "Rulebook",
    desk: "Rules desk",
    aid: "Player aid",
    print: "Map and counters",
  });
  const links = pages.map(([page, words]) =>
    el("a", { href: addressOf(page, id), "aria-current": page === here && "page" }, words),
  );
  return el(
    "header",
    "library-bar",
    el("a", { href: "#" }, "‹ Games"),
    el("strong", {}, title, folder && el("small", {}, id)),
    el("nav", { "aria-label": "References" }, ...links),
    ...tools,
  );
}
