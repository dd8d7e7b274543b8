// The lines of a ruling, each marked with its source, and the rules that their citations open.

import { addressOf } from "../addresses.js";
import { button, dialog, el } from "../dom.js";
import { citation, originOf, sourcesOf } from "../sources.js";

/** @import {Bench} from "./bench.js" */
/** @import {Line, Source} from "./types.js" */

const MARKS = {
  errata: "errata",
  reported: "reported",
  reconstructed: "ours",
  mixed: "part errata",
};

const OF_A_DESIGN = { errata: "errata", reported: "rule", reconstructed: "table", mixed: "errata" };

const MIXED = "It rests on the errata and on another rule as well.";

/** @type {(bench: Bench, lines: Line[]) => HTMLElement} */
export function lineList(bench, lines) {
  return el("ul", "desk-lines", ...lines.map((each) => line(bench, each)));
}

/** @type {(bench: Bench, ids: string[]) => HTMLElement} */
export function citations(bench, ids) {
  const links = ids.map((id) => {
    const rule = bench.book.rules.find((each) => each.id === id);
    const attributes = { class: `cite ${rule?.source}`, title: rule?.title, "data-rule": id };
    return button(attributes, () => openRule(bench, id), citation(rule ?? { id }));
  });
  return el("span", "desk-cites", ...links);
}

/** @type {(bench: Bench, line: Line) => HTMLElement} */
function line(bench, { text, cites, source, stand_in, from_table, facts, items }) {
  const faces = Object.entries(facts.chances ?? {});
  const total = faces.reduce((sum, [, count]) => sum + count, 0);
  const chances = faces.map(([result, count]) => `${result}: ${count} in ${total}`).join(" · ");
  // A line that has nothing to count gives its cost as 0.
  const given = (/** @type {string} */ name) =>
    name in facts && !(name === "cost" && String(facts.cost) === "0");
  const read = ["column", "result", "cost", "price"].filter(given);
  const figures = read.map((name) => el("b", {}, `${name} ${facts[name]}`));
  const rows = items.map((item) =>
    el(
      "li",
      {},
      mark(bench, item.source),
      el("span", {}, item.label, " ", citations(bench, item.cites)),
      el("b", {}, item.value),
    ),
  );
  return el(
    "li",
    {},
    // The sheet is not the whole source of a line that gives a figure from our table.
    mark(bench, stand_in && source === "errata" ? "mixed" : source),
    el("span", {}, text, " ", citations(bench, cites)),
    rows.length > 0 && el("ul", "desk-items", ...rows),
    from_table &&
      (read.length > 0 || chances) &&
      el(
        "p",
        "desk-stand-in",
        ...figures,
        chances && el("small", {}, chances),
        el("small", {}, whoseTable(bench.desk)),
      ),
  );
}

/** @param {Bench["desk"]} desk */
function whoseTable({ designed, folder }) {
  if (designed) return "From the game’s table.";
  if (folder) return "From this copy’s table, or our stand-in if it has none.";
  return "From our stand-in table. Check it on your printed one.";
}

/** @type {(bench: Bench, source: Source) => HTMLElement} */
function mark({ desk }, source) {
  const { meaning } = sourcesOf(desk)[source === "mixed" ? "errata" : source];
  const title = source === "mixed" && !desk.designed ? MIXED : meaning;
  const words = (desk.designed ? OF_A_DESIGN : MARKS)[source];
  return el("span", { class: `desk-mark from-${source}`, title }, words);
}

/** @type {(bench: Bench, id: string) => void} */
function openRule(bench, id) {
  const { book, desk } = bench;
  const rule = book.rules.find((each) => each.id === id);
  if (!rule) return;
  const address = addressOf("book", desk.id, id);
  dialog(
    "desk-rule",
    `${rule.number ?? ""} ${rule.title}`.trim(),
    el("p", {}, mark(bench, rule.source), ` ${id}. ${originOf(rule, desk).meaning}`),
    el("p", "briefing", rule.text),
    rule.settled && el("p", {}, el("b", {}, "How we read a smaller doubt: "), rule.settled),
    rule.printed?.length > 0 && el("p", {}, `In the printed rules: ${rule.printed.join(", ")}.`),
    el("div", "buttons", el("a", { class: "button", href: address }, "Open in the rulebook")),
  );
}
