// The book as it is set: its title page, rules and index.

import { addressOf } from "../addresses.js";
import { el } from "../dom.js";
import { OWNERS, originOf, sourcesOf } from "../sources.js";
import { byPrintedNumber } from "./outline.js";
import { sourceTag } from "./shared.js";

/** @import {Child} from "../dom.js" */
/** @import {Reading} from "../types.js" */
/** @import {Examples} from "./examples.js" */
/** @import {Chapter} from "./outline.js" */
/** @import {Search} from "./search.js" */
/** @import {Book, BookRule} from "./types.js" */

/** @typedef {{book: Book, search: Search, examples: Examples}} Setting */

const ABOUT_ERRATA = {
  kicker: "Rules of play, with the errata",
  amendments:
    "A clause of the errata stands indented under the rule that it corrects, and prevails over " +
    "it. “Printed rule” gives its number in the publisher’s rulebook, where the sheet names one.",
  examples: " Their counters, costs and tables are our stand-ins.",
  readings:
    "Where the sheet can be read in more than one way, you choose a reading when you start a " +
    "game. Each choice is explained where it arises:",
};

const ABOUT_A_DESIGN = {
  kicker: "Rules of play",
  amendments: "A change stands indented under the rule that it changes, and prevails over it.",
  examples: "",
  readings: "You choose among these when you start a game. Each is explained where it arises:",
};

/**
 * @param {Book} book
 * @param {string} place A rule's id, or the name of a chapter.
 * @param {Child[]} words
 */
export function linkTo(book, place, ...words) {
  return el("a", { href: addressOf("book", book.id, place), "data-to": place }, ...words);
}

/**
 * @param {Book} book
 * @param {Chapter[]} chapters
 */
export function titlePage(book, chapters) {
  const words = book.designed ? ABOUT_A_DESIGN : ABOUT_ERRATA;
  const sources = [...Object.values(sourcesOf(book)), OWNERS].flatMap((origin) => {
    const rules = book.rules.filter((rule) => originOf(rule, book) === origin);
    const tally = ` (${rules.length} ${rules.length === 1 ? "rule" : "rules"})`;
    const tag = rules[0] && el("dt", {}, sourceTag(rules[0].source, origin));
    return tag ? [tag, el("dd", {}, origin.meaning, tally)] : [];
  });
  const readings = new Map(book.rules.flatMap((r) => r.readings).map((r) => [r.name, r]));
  const doubts = [...readings.values()].map((reading) => {
    const rule = book.rules.find(({ id }) => id === reading.clauses[0]);
    return el(
      "li",
      {},
      `${readingTitle(reading)}, under `,
      rule && linkTo(book, rule.id, rule.title),
    );
  });
  return el(
    "section",
    { class: "title-page", "data-place": "about", tabindex: -1 },
    el("p", "kicker", words.kicker),
    el("h1", {}, book.title),
    el("p", "book-subject", book.subject),
    el("p", "notice", book.notice),
    el("h2", {}, "How to read this book"),
    el("p", {}, "Each rule is marked with where it comes from."),
    el("dl", "origins", ...sources),
    book.rules.some(({ amends }) => amends) && el("p", {}, words.amendments),
    Object.keys(book.cases).length > 0 &&
      el(
        "p",
        "about-examples",
        "Each example is a position on which the umpire is tested, shown before anything moves. " +
          "An arrow with an open head is a move, and one with a solid head an attack. A dashed line " +
          "that ends in a cross is refused.",
        words.examples,
      ),
    doubts.length > 0 && el("p", {}, words.readings),
    el("ul", "doubts", ...doubts),
    el("h2", "on-paper", "Contents"),
    el(
      "ul",
      "on-paper paper-contents",
      ...chapters.map((c) => el("li", {}, linkTo(book, c.place, c.title))),
    ),
  );
}

/**
 * A chapter, or as much of it as the search finds.
 * @param {Chapter} chapter
 * @param {Setting} setting
 */
export function chapterPages({ title, place, entries }, setting) {
  const { search } = setting;
  const parts = entries.flatMap(({ rule, errata }) => {
    const found = search.finds(rule);
    const amended = errata.filter((each) => search.finds(each));
    if (!found && !amended.length) return [];
    const clauses = amended.map((each) => clause(each, setting, rule, found));
    return el("div", "entry", found && clause(rule, setting), ...clauses);
  });
  const heading = el("h2", {}, ...search.mark(title));
  const attributes = { class: "chapter", "data-place": place, tabindex: -1 };
  return parts.length > 0 && el("section", attributes, heading, ...parts);
}

/** @param {Book} book */
export function indexPages(book) {
  const rows = [...byPrintedNumber(book.rules)].map(([number, found]) =>
    el(
      "li",
      {},
      el("b", {}, number),
      el("span", {}, ...found.map(({ rule }) => linkTo(book, rule.id, rule.title))),
    ),
  );
  return (
    rows.length > 0 &&
    el(
      "section",
      { class: "chapter", "data-place": "index", tabindex: -1 },
      el("h2", {}, "Index of printed numbers"),
      el("ul", "printed-index", ...rows),
    )
  );
}

/**
 * @param {BookRule} rule
 * @param {Setting} setting
 * @param {BookRule} [base] The rule that it corrects.
 * @param {boolean} [under] Whether that rule stands above it.
 */
function clause(rule, { book, search, examples }, base, under) {
  /** @type {(title: string, text: string) => Child} */
  const rider = (title, text) =>
    text && el("p", "rider", el("b", {}, `${title} `), ...search.mark(text));
  const printed = rule.printed.filter((number) => number !== rule.number);
  const numbers = `Printed ${printed.length > 1 ? "rules" : "rule"} ${printed.join(", ")}`;
  return el(
    "article",
    { class: base ? "clause amendment" : "clause", "data-place": rule.id, tabindex: -1 },
    el(
      "header",
      {},
      el(
        base && under ? "h4" : "h3",
        {},
        ...search.mark(`${rule.number ?? ""} ${rule.title}`.trim()),
      ),
      sourceTag(rule.source, originOf(rule, book)),
      printed.length > 0 && el("span", "printed-number", ...search.mark(numbers)),
      el("span", "clause-id", linkTo(book, rule.id, ...search.mark(rule.id))),
    ),
    base && !under && el("p", "rider", "Corrects ", linkTo(book, base.id, base.title), "."),
    ...rule.text.split(/\n\s*\n/).map((words) => el("p", {}, ...search.mark(words))),
    rider("A doubt, as we settle it.", rule.settled),
    rider("If switched off.", rule.off),
    rider(book.designed ? "A limit." : "Our limit.", rule.waivable ? waiving(rule) : ""),
    ...rule.readings.map((reading) => readingBox(reading, search)),
    examples.of(rule),
  );
}

/** @param {BookRule} rule */
function waiving({ warns, waived }) {
  const whether = warns ? "This game’s folder sets it" : "A game can be set";
  return `${whether} to warn${warns ? "" : " of it"} and not refuse. ${waived ?? ""}`.trim();
}

/** @param {Reading} reading */
function readingTitle({ name, optional }) {
  return `${optional ? "Optional rule" : "Reading"}: ${name}`;
}

/**
 * @param {Reading} reading
 * @param {Search} search
 */
function readingBox(reading, search) {
  const choices = Object.entries(reading.choices).map(([key, words]) =>
    el(
      "li",
      {},
      el("b", {}, key, key === reading.default && " (the default)", ". "),
      ...search.mark(words),
    ),
  );
  return el(
    "div",
    "reading-box",
    el("strong", {}, ...search.mark(readingTitle(reading))),
    el("ul", {}, ...choices),
    el("p", {}, el("b", {}, "Why. "), ...search.mark(reading.reason)),
  );
}
