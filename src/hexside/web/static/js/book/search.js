// Finding rules by words and by printed number, and marking what was found.

import { el } from "../dom.js";
import { SOURCES } from "./shared.js";

/** @import {BookRule} from "./types.js" */

export class Search {
  #terms;
  #any;

  /** @param {string} query */
  constructor(query) {
    const words = query
      .replace(/\b(?:rule|case|section)\s+(?=\d)/gi, "")
      .split(/\s+/)
      .map((word) => word.replace(/^[[(§"“]+|[\])"”,?]+$/g, ""))
      .filter(Boolean);
    this.#terms = words.map((word) => new RegExp(pattern(word), "iu"));
    this.#any = new RegExp(`(${words.map(pattern).join("|")})`, "iu");
  }

  get isEmpty() {
    return !this.#terms.length;
  }

  /** @param {BookRule} rule */
  finds({ id, source, chapter, title, text, settled, off, printed, readings }) {
    const doubts = readings.flatMap((r) => [r.name, r.reason, ...Object.values(r.choices)]);
    const parts = [id, SOURCES[source].name, chapter, title, text, settled, off, ...printed];
    const all = [...parts, ...doubts].join("\n");
    return this.#terms.every((term) => term.test(all));
  }

  /**
   * @param {string} text
   * @returns {(string | HTMLElement)[]}
   */
  mark(text) {
    if (this.isEmpty) return [text];
    return text.split(this.#any).map((part, index) => (index % 2 ? el("mark", {}, part) : part));
  }
}

/**
 * A term matches from the start of a word. So 13.1 finds 13.18 but 3.1 does not, and 13 finds
 * all of section 13 but not 130.
 * @param {string} word
 */
function pattern(word) {
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]");
  if (/^\d/.test(word)) return `(?<![\\d.])${literal}${/^\d+$/.test(word) ? "(?!\\d)" : ""}`;
  return `(?<!\\p{L})${literal}`;
}
