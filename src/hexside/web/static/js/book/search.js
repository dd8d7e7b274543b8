// Finding rules by words and by printed number, and marking what was found.

import { el } from "../dom.js";
import { patternsOf } from "./terms.js";

/** @import {RuleInForce} from "../types.js" */
/** @import {BookRule} from "./types.js" */

/** @typedef {BookRule | RuleInForce} Rule */

export class Search {
  #terms;
  #any;
  /** How many of the terms a rule must have: as many as any has. */
  #needed;

  /**
   * @param {string} query
   * @param {Rule[]} rules
   */
  constructor(query, rules) {
    const patterns = patternsOf(query);
    this.#terms = patterns.map((pattern) => new RegExp(pattern, "iu"));
    this.#any = new RegExp(`(${patterns.join("|")})`, "iu");
    this.#needed = this.isEmpty ? 0 : Math.max(1, ...rules.map((rule) => this.#score(rule)));
  }

  get isEmpty() {
    return !this.#terms.length;
  }

  /** Whether no rule has every term. */
  get isPartial() {
    return this.#needed < this.#terms.length;
  }

  /** @param {Rule} rule */
  finds(rule) {
    return this.#score(rule) >= this.#needed;
  }

  /**
   * @param {string} text
   * @returns {(string | HTMLElement)[]}
   */
  mark(text) {
    if (this.isEmpty) return [text];
    return text.split(this.#any).map((part, index) => (index % 2 ? el("mark", {}, part) : part));
  }

  /** @param {Rule} rule */
  #score({ id, number, source, chapter, title, text, settled, off, printed, readings }) {
    const doubts = readings.flatMap((r) => [r.name, r.reason, ...Object.values(r.choices)]);
    const all = [
      id,
      number,
      source,
      chapter,
      title,
      text,
      settled,
      off,
      ...printed,
      ...doubts,
    ].join("\n");
    return this.#terms.filter((term) => term.test(all)).length;
  }
}
