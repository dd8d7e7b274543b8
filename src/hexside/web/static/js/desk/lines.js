// The lines of a ruling, each marked with its source, and the rules that their citations open.

import { button, dialog, el } from "../dom.js";

/** @import {Bench} from "./bench.js" */
/** @import {Line, Source} from "./types.js" */

const MARKS = {
  errata: "errata",
  reported: "reported",
  reconstructed: "ours",
  mixed: "part errata",
};

const MEANINGS = {
  errata: "From the published errata, in our words.",
  reported: "The errata take it for granted, or a public description of the game gives it.",
  reconstructed: "Our own stand-in rule. Your printed rules may differ, and they decide.",
  mixed: "It rests on the errata and on another rule as well.",
};

/** @type {(bench: Bench, lines: Line[]) => HTMLElement} */
export function lineList(bench, lines) {
  return el("ul", "desk-lines", ...lines.map((each) => line(bench, each)));
}

/** @type {(bench: Bench, ids: string[]) => HTMLElement} */
export function citations(bench, ids) {
  const links = ids.map((id) => {
    const rule = bench.book.rules.find((each) => each.id === id);
    const attributes = { class: `cite ${rule?.source}`, title: rule?.title, "data-rule": id };
    return button(attributes, () => openRule(bench, id), id.slice(id.indexOf("-") + 1));
  });
  return el("span", "desk-cites", ...links);
}

/** @type {(bench: Bench, line: Line) => HTMLElement} */
function line(bench, { text, cites, source, stand_in, facts, items }) {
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
      mark(item.source),
      el("span", {}, item.label, " ", citations(bench, item.cites)),
      el("b", {}, item.value),
    ),
  );
  return el(
    "li",
    {},
    // The sheet is not the whole source of a line that gives a figure from our table.
    mark(stand_in && source === "errata" ? "mixed" : source),
    el("span", {}, text, " ", citations(bench, cites)),
    rows.length > 0 && el("ul", "desk-items", ...rows),
    stand_in &&
      (read.length > 0 || chances) &&
      el(
        "p",
        "desk-stand-in",
        ...figures,
        chances && el("small", {}, chances),
        el("small", {}, "From our stand-in table. Check it on your printed one."),
      ),
  );
}

/** @param {Source} source */
const mark = (source) =>
  el("span", { class: `desk-mark from-${source}`, title: MEANINGS[source] }, MARKS[source]);

/** @type {(bench: Bench, id: string) => void} */
function openRule({ book, desk }, id) {
  const rule = book.rules.find((each) => each.id === id);
  if (!rule) return;
  const address = `#book/${desk.id}/${id}`;
  dialog(
    "desk-rule",
    rule.title,
    el("p", {}, mark(rule.source), ` ${id}. ${MEANINGS[rule.source]}`),
    el("p", "briefing", rule.text),
    rule.settled && el("p", {}, el("b", {}, "How we read a smaller doubt: "), rule.settled),
    rule.printed?.length > 0 && el("p", {}, `In the printed rules: ${rule.printed.join(", ")}.`),
    el("div", "buttons", el("a", { class: "button", href: address }, "Open in the rulebook")),
  );
}
