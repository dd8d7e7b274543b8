// The order of a book: chapters of rules, with each erratum under the rule that it corrects.

import { distinct, grouped } from "../lists.js";

/** @import {BookRule} from "./types.js" */

/**
 * @typedef {{rule: BookRule, errata: BookRule[]}} Entry
 * @typedef {{title: string, place: string, entries: Entry[]}} Chapter
 */

/**
 * @param {BookRule[]} rules
 * @returns {Chapter[]}
 */
export function outline(rules) {
  const bases = new Set(rules.filter(({ amends }) => !amends).map(({ id }) => id));
  const under = grouped(rules, ({ amends }) => (bases.has(amends) ? amends : ""));
  return [...grouped(under.get("") ?? [], ({ chapter }) => chapter)].map(([title, own]) => ({
    title,
    place: title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-"),
    entries: own.map((rule) => ({ rule, errata: under.get(rule.id) ?? [] })),
  }));
}

/**
 * The rules that have each printed number. They sort as decimals, as case numbers do: 5.58, 5.6.
 * @param {BookRule[]} rules
 */
export function byPrintedNumber(rules) {
  const pairs = rules.flatMap((rule) =>
    distinct([rule.number, ...rule.printed]).map((number) => ({ number, rule })),
  );
  const value = (/** @type {string} */ number) => Number.parseFloat(number) || 1e6;
  pairs.sort((a, b) => value(a.number) - value(b.number) || a.number.localeCompare(b.number, "en"));
  return grouped(pairs, ({ number }) => number);
}
