// Citations, the rules that they open, and the searchable list of all rules.

import { addressOf } from "../addresses.js";
import { Search } from "../book/search.js";
import { button, dialog, el, fill } from "../dom.js";
import { grouped } from "../lists.js";
import { citation, originOf } from "../sources.js";
import { linkOut } from "./widgets.js";

/** @import {Board, RuleInForce} from "../types.js" */

export class Rulebook {
  #rules;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#rules = new Map(board.rules.map((rule) => [rule.id, rule]));
    this.#board = board;
  }

  /**
   * Citations by their numbers, or their ids less the game's prefix.
   * @param {string[]} ids
   */
  cite(ids) {
    return this.#links(ids, "cite", citation);
  }

  /**
   * Citations where room is short: the errata and numbered rules, and one section sign for the rest.
   * @param {string[]} ids
   */
  mark(ids) {
    const [first, ...rest] = ids
      .flatMap((id) => this.#rules.get(id) ?? [])
      .filter(({ source, number }) => source !== "errata" && !number);
    const shown = ids.filter((id) => !rest.some((rule) => rule.id === id));
    const wording = (/** @type {RuleInForce} */ rule) => (rule === first ? "§" : citation(rule));
    return this.#links(shown, "cite", wording, (rule) => (rule === first ? rest : []));
  }

  /**
   * Citations in full.
   * @param {string[]} ids
   */
  name(ids) {
    return this.#links(ids, "cite named", ({ id, number, title }) => `${number || id} · ${title}`);
  }

  /**
   * Citations by their titles, for those who are new to the game.
   * @param {string[]} ids
   */
  title(ids) {
    return this.#links(ids, "cite named", ({ number, title }) => `${number || "§"} ${title}`);
  }

  browse() {
    const { shelf } = this.#board;
    const label = "Search by word or clause number";
    const search = el("input", { type: "search", placeholder: label, "aria-label": label });
    const list = el("div", "rule-list");
    const update = () => {
      const all = [...this.#rules.values()];
      const sought = new Search(search.value, all);
      const found = all.filter((rule) => sought.finds(rule));
      const chapters = [...grouped(found, ({ chapter }) => chapter)];
      const optional = !search.value && this.#optional();
      fill(
        list,
        !search.value && el("p", "notice", this.#board.notice),
        !search.value &&
          shelf &&
          el(
            "div",
            "buttons",
            linkOut(addressOf("aid", shelf), "Player aid"),
            linkOut(addressOf("book", shelf), "The full book, with examples"),
          ),
        optional,
        !found.length && el("p", "empty", "No rule has that. Try another word for it."),
        found.length > 0 &&
          sought.isPartial &&
          el("p", "empty", "No rule has every word, so these are the nearest."),
        ...chapters.flatMap(([title, rules]) => [
          el("h3", {}, title),
          ...rules.map((rule) => this.#card(rule)),
        ]),
      ).scrollTop = 0;
    };
    search.addEventListener("input", update);
    update();
    dialog("rules", "Rules", search, list);
    search.focus();
  }

  /** The optional rules, and how each stands in this game. */
  #optional() {
    const all = [...this.#rules.values()].flatMap(({ readings }) => readings);
    const byName = new Map(all.filter(({ optional }) => optional).map((each) => [each.name, each]));
    const lines = [...byName.values()].map(({ name, choices, chosen, clauses }) =>
      el("p", "aside", el("b", {}, `${name}: `), choices[chosen], " ", this.mark(clauses)),
    );
    return lines.length > 0 && el("section", {}, el("h3", {}, "Optional rules"), ...lines);
  }

  /**
   * @param {RuleInForce} rule
   * @param {RuleInForce[]} others
   */
  #open(rule, others) {
    const browse = () => {
      box.close();
      this.browse();
    };
    const { shelf } = this.#board;
    const book = shelf && linkOut(addressOf("book", shelf, rule.id), "Read it in the book");
    const more = el("div", "buttons", button({}, browse, "All rules"), book);
    const box = dialog(
      "one-rule",
      rule.chapter,
      ...[rule, ...others].map((each) => this.#card(each)),
      more,
    );
  }

  /** @param {RuleInForce} rule */
  #card(rule) {
    const card = ruleCard(rule, this.#board);
    const errata = [...this.#rules.values()].filter(({ amends }) => amends === rule.id);
    /** @type {(title: string, ids: string[]) => void} */
    const related = (title, ids) => {
      if (ids.length) card.append(el("p", "aside", el("b", {}, `${title} `), this.name(ids)));
    };
    related("Corrects:", rule.amends ? [rule.amends] : []);
    related(
      "Corrected by:",
      errata.map(({ id }) => id),
    );
    return card;
  }

  /**
   * @param {string[]} ids
   * @param {string} kind
   * @param {(rule: RuleInForce) => string} wording
   * @param {(rule: RuleInForce) => RuleInForce[]} alongside The others that its link opens.
   */
  #links(ids, kind, wording, alongside = () => []) {
    const links = ids.map((id) => {
      const rule = this.#rules.get(id);
      if (!rule) return id;
      const others = alongside(rule);
      const title = [rule, ...others]
        .map((r) => `${r.id}: ${r.title} (${originOf(r, this.#board).name.toLowerCase()})`)
        .join("\n");
      const attributes = { class: `${kind} ${rule.source}`, title, "data-rule": id };
      return button(attributes, () => this.#open(rule, others), wording(rule));
    });
    return el("span", "cites", ...links);
  }
}

/**
 * @param {RuleInForce} rule
 * @param {Board} board
 */
function ruleCard(rule, board) {
  const { name, meaning } = originOf(rule, board);
  /** @type {(title: string, text: string) => HTMLElement} */
  const aside = (title, text) => el("p", "aside", el("b", {}, `${title} `), text);
  const readings = rule.readings.map(({ name, choices, chosen, reason, optional }) =>
    el(
      "div",
      "aside",
      el("b", {}, `${optional ? "Optional rule" : "Reading"}: ${name}. `),
      reason,
      el(
        "ul",
        {},
        ...Object.entries(choices).map(([key, words]) =>
          el("li", {}, words, key === chosen && el("b", {}, " In force in this game.")),
        ),
      ),
    ),
  );
  return el(
    "article",
    "rule",
    el("h4", {}, rule.number && `${rule.number} `, rule.title, el("code", {}, rule.id)),
    el("p", "source", el("b", rule.source, name.toLowerCase()), meaning),
    el("p", {}, rule.text),
    rule.settled && aside("Settled:", rule.settled),
    ...readings,
    rule.off && aside(rule.on ? "If switched off:" : "Switched off in this game:", rule.off),
    rule.warns && aside("In this game", "breaking this limit brings only a warning."),
  );
}
