// An installed game's rules, each with room for the owner's number and words.

import { part, together } from "../../desk/controls.js";
import { el, say } from "../../dom.js";
import { grouped } from "../../lists.js";
import { field, fieldsOf, remade } from "../forms/fields.js";
import { factsOf } from "../forms/rows.js";
import { fileSlot, inside } from "../forms/slots.js";
import { at, isYes, listOf, overlay, plainly, withValue } from "../forms/values.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Clause, Form, Shape, Slot} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */

export const RULES = "rules.toml";
export const NUMBERS = "numbers.toml";
const BLANK = /\{([\w.]+)(:or)?\}/g;

/** @type {Shape[]} */
const WORDING = [
  { name: "number", label: "Your rule's number", kind: "text" },
  { name: "title", label: "Your title", kind: "text" },
  { name: "text", label: "Your wording", kind: "text", longest: 4000 },
];

/** @type {(rule: Clause, name: string) => boolean} */
export const mentions = ({ text }, name) =>
  [...text.matchAll(BLANK)].some(([, path = ""]) => path.split(".")[0] === name);

/** Our words for a rule, with the numbers in force in its blanks. @type {(shop: Shop, rule: Clause) => Control} */
export function ruleText(shop, { text }) {
  const pieces = () => {
    const numbers = overlay(shop.standIn(NUMBERS), shop.own(NUMBERS));
    return text.split(/(\{[\w.]+(?::or)?\})/).map((piece, index) => {
      const [, path = ""] = index % 2 ? (piece.match(/([\w.]+)/) ?? []) : [];
      const values = listOf(at(numbers, ...path.split(".")));
      return path ? values.map((each) => `${each}`.replace(/(?<=\D)-/g, " ")).join(", ") : piece;
    });
  };
  const draw = () => pieces().map((piece, index) => (index % 2 ? el("mark", {}, piece) : piece));
  return part(el("p", "sheets-text"), pieces, draw);
}

/** @type {(shop: Shop) => Control} */
export function wordingPage(shop) {
  const { rules } = factsOf(shop);
  const [form, file] = [{ shop, file: RULES }, fileSlot(shop, RULES)];
  const root = { ...file, get: () => byId(file.get()) };
  const warnsAll = () => listOf(at(root.get(), "warn")).some((each) => /^(all|true)$/i.test(each));
  /** @type {Slot["set"]} */
  const setAll = (on, deed) => {
    let doc = withValue(root.get(), ["warn"], on ? "all" : undefined);
    for (const rule of rules) doc = withValue(doc, [keyOf(root, rule), "warn"], undefined);
    root.set(doc, deed);
  };
  const all = field(
    form,
    {
      kind: "flag",
      label: "Only warn, for every limit of ours",
      help: "The umpire lets the action go ahead, and says which rule it breaks. Errata still bind.",
    },
    { ...inside(root, "warn"), get: warnsAll, set: setAll },
  );
  const search = el("input", { type: "search", "aria-label": "Search", placeholder: "Search" });
  const only = el(
    "select",
    { "aria-label": "Show" },
    ...["Rules that you can change", "Limits that can warn", "Errata", "Every rule"].map((name) =>
      el("option", {}, name),
    ),
  );
  const found = () =>
    rules.filter((rule) => {
      const isFixed = rule.source === "errata";
      const text = [rule.id, rule.title, rule.text, rule.chapter, ...rule.printed].join(" ");
      const words = search.value.toLowerCase().split(/\s+/);
      const kinds = [!isFixed, rule.waivable, isFixed, true];
      return kinds[only.selectedIndex] && words.every((word) => text.toLowerCase().includes(word));
    });
  const list = remade(
    el("div"),
    () => found().map(({ id }) => id),
    () =>
      [...grouped(found(), ({ chapter }) => chapter)].map(([chapter, some]) => {
        const cards = some.map((rule) => ruleCard(form, root, rule, warnsAll));
        const elements = cards.map(({ element }) => element);
        return together(el("section", {}, el("h3", {}, chapter), ...elements), cards);
      }),
  );
  for (const filter of [search, only]) filter.addEventListener("input", list.sync);
  const about =
    "Our base rules are a reconstruction. Give one the number and the words that your rulebook " +
    "has, and rulings will cite those. What the umpire does is set by the numbers, not the words.";
  const filters = el("div", "sheets-line", search, only);
  const element = el(
    "div",
    "sheets-rules-list",
    el("p", {}, about),
    all.element,
    filters,
    list.element,
  );
  return together(element, [all, list]);
}

/** A file may also give its rules as `[[rule]]` or `[rules.ID]`. @type {(doc: any) => any} */
function byId(doc) {
  return ["rule", "rules"].reduce((so, key) => {
    const group = at(so, key);
    if (!group) return so;
    const entries = Array.isArray(group)
      ? group.map(({ id, ...rest }) => [id, rest])
      : Object.entries(group);
    return { ...withValue(so, [key], undefined), ...Object.fromEntries(entries) };
  }, doc);
}

/** A file may name a rule without the game's prefix. @type {(name: unknown, rule: Clause) => boolean} */
const names = (name, { id }) =>
  [id, id.slice(id.indexOf("-") + 1)].some((each) => plainly(each) === plainly(name));

/** @type {(root: Slot, rule: Clause) => string} */
const keyOf = (root, rule) =>
  Object.keys(root.get() ?? {}).find((name) => names(name, rule)) ?? rule.id;

/** @type {(form: Form, root: Slot, rule: Clause, warnsAll: () => boolean) => Control} */
function ruleCard(form, root, rule, warnsAll) {
  const { shop } = form;
  const slot = inside(root, keyOf(root, rule));
  const isFixed = rule.source === "errata";
  const usual = () =>
    warnsAll() || listOf(at(root.get(), "warn")).some((name) => names(name, rule));
  const warn = inside(slot, "warn");
  /** @type {Slot["set"]} */
  const set = (on, deed) => warn.set(on === usual() ? undefined : on, deed);
  const label = "Only warn";
  const tick = rule.waivable ? field(form, { kind: "flag", label }, { ...warn, usual, set }) : null;
  if (tick) tick.element.querySelector("input")?.removeAttribute("aria-labelledby");
  if (tick)
    tick.element.querySelector("input")?.setAttribute("aria-label", `${label}: ${rule.title}`);
  const [title, marks] = [el("b"), el("small")];
  const details = el("details", { "data-path": slot.path.join(".") });
  details.append(el("summary", {}, title, marks));
  /** @type {Control[]} */
  let body = [];
  const open = () => {
    const errata = factsOf(shop).rules.filter(({ amends }) => amends === rule.id);
    const amendments = errata.map((each) => {
      const text = ruleText(shop, each);
      const head = el("b", {}, `Errata ${each.id}, fixed: ${each.title}`);
      return together(el("div", "sheets-errata", head, text.element), [text]);
    });
    body = [
      ruleText(shop, rule),
      ...amendments,
      ...(isFixed ? [] : [fieldsOf(form, WORDING, slot)]),
    ];
    details.append(...body.map(({ element }) => element));
  };
  const sync = () => {
    const own = slot.get();
    say(title, [at(own, "number"), at(own, "title") ?? rule.title].filter(Boolean).join(" "));
    const states = [
      rule.id,
      isFixed && "errata: fixed",
      at(own, "text") && "your wording",
      rule.waivable && isYes(warn.get() ?? usual()) && "only warns",
    ];
    say(marks, states.filter(Boolean).join(" · "));
    if (details.open && !body.length) open();
    for (const each of [...(tick ? [tick] : []), ...(details.open ? body : [])]) each.sync();
  };
  details.addEventListener("toggle", sync);
  const element = el("div", `sheets-rule${isFixed ? " fixed" : ""}`, details, tick?.element);
  return { element, sync };
}
