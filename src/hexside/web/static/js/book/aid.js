// A game's player aid, on one printed page: `#aid/GAME`.

import { addressOf, partsOf, routeOf } from "../addresses.js";
import { request } from "../api.js";
import { button, el, fill, styleOf } from "../dom.js";
import { distinct } from "../lists.js";
import { citation, originOf } from "../sources.js";
import { fetchBook, topBar } from "./shared.js";

/** @import {Panel} from "../types.js" */
/** @import {Aid, Book} from "./types.js" */

/** In points. The largest that fits the page is used. */
const TYPE_SIZES = [11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5];
/** A chart with more columns takes the width of the page. */
const MOST_IN_HALF = 7;

/**
 * @param {HTMLElement} root
 * @param {string} path
 * @param {AbortSignal} signal
 */
export async function aidScreen(root, path, signal) {
  const book = await fetchBook(partsOf(path)[0] ?? "");
  /** @type {Aid} */
  const aid = await request(routeOf(book.id, "aid"));
  signal.throwIfAborted();
  document.title = `${aid.title}: player aid`;
  const topics = aid.topics.map(({ title, lines }) =>
    el(
      "section",
      {},
      el("h2", {}, title),
      el("ul", {}, ...lines.map(({ text, cites }) => el("li", {}, text, ...cited(cites, book)))),
    ),
  );
  const origins = book.rules.map((rule) => originOf(rule, book));
  const key = distinct(origins.map(({ sign, name }) => `${sign} ${name.toLowerCase()}`)).sort();
  const page = el(
    "div",
    "aid-page",
    el("header", {}, el("h1", {}, aid.title), el("p", "kicker", "Player aid")),
    el("div", "aid-topics", ...topics),
    el("div", "aid-charts", ...aid.charts.map((panel) => chartOnPaper(panel, book))),
    el("footer", {}, `Citations: ${key.join(", ")}. ${aid.notice} ${aid.credits}`),
  );
  const paper = el("main", "aid-paper", page);
  const bar = topBar(
    aid,
    "aid",
    button({}, () => print(), "Print"),
  );
  fill(root, el("div", "aid", bar, paper));
  const fits = TYPE_SIZES.some((size) => {
    styleOf(".aid-page").fontSize = `${size}pt`;
    return page.scrollHeight <= page.clientHeight && page.scrollWidth <= page.clientWidth;
  });
  page.classList.toggle("runs-on", !fits);
  paper.classList.add("fitted");
}

/**
 * @param {string[]} ids
 * @param {Book} book
 */
function cited(ids, book) {
  return ids.flatMap((id) => {
    const rule = book.rules.find((each) => each.id === id);
    if (!rule) return [];
    const { sign, name } = originOf(rule, book);
    const short = citation(rule).replace(/^base-/, "");
    const attributes = {
      class: `aid-cite from-${rule.source}`,
      href: addressOf("book", book.id, id),
      title: `${rule.title} (${name.toLowerCase()})`,
      "aria-label": `${short}: ${rule.title} (${name.toLowerCase()})`,
    };
    return [" ", el("a", attributes, `${sign} ${short}`)];
  });
}

/**
 * @param {Panel} panel
 * @param {Book} book
 */
export function chartOnPaper({ title, chart, items }, book) {
  const rows = chart?.rows ?? [];
  const lines = rows.map((cells, row) =>
    el("tr", {}, ...cells.map((text, column) => el(row && column ? "td" : "th", {}, text))),
  );
  const notes = items.map(({ label, value, cites }) =>
    el(
      "li",
      {},
      ...(value ? [el("b", {}, label), ` ${value}`] : [label]),
      ...cited(cites ?? [], book),
    ),
  );
  return el(
    "section",
    { class: (rows[0]?.length ?? 0) > MOST_IN_HALF && "aid-wide" },
    el("h2", {}, title, !book.folder && el("small", {}, "Stand-in chart")),
    el("table", { "aria-label": title }, ...lines),
    el("ul", {}, ...notes),
  );
}
