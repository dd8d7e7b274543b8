// The Rules tab: an owner's numbers and wording, or all the settings of a classic game.

import { part, together } from "../../desk/controls.js";
import { button, el } from "../../dom.js";
import { goToField, markFaults } from "../forms/faults.js";
import { field, fieldsOf, remade } from "../forms/fields.js";
import { factsOf } from "../forms/rows.js";
import { fileSlot, inside } from "../forms/slots.js";
import { plainly } from "../forms/values.js";
import { mentions, NUMBERS, RULES, ruleText, wordingPage } from "./wording.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Shape} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Place, Tab} from "../types.js" */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} file
 * @property {string} [key] The one key of the file that it is about.
 * @property {() => Control} make
 */

const GAME = "game.toml";

/** @type {(shop: Shop) => Tab} */
export function rulesTab(shop) {
  const pages = shop.isClassic ? classicPages(shop) : ownersPages(shop);
  let open = pages[0];
  /** @type {(place: Place) => Page | undefined} */
  const pageOf = ({ file, key = "" }) => {
    const own = pages.filter((page) => page.file === file);
    return (
      own.find((page) => page.key && plainly(page.key) === plainly(key.split(".")[0])) ?? own[0]
    );
  };
  const problemsOf = (/** @type {Page | undefined} */ page) =>
    shop.problems.filter((problem) => page && pageOf(problem) === page);
  const turnTo = (/** @type {Page | undefined} */ page) => {
    open = page ?? open;
    sync();
    main.scrollTo(0, 0);
  };
  const nav = part(
    el("nav", { class: "sheets-nav", "aria-label": "Parts of the rules" }),
    () => [open?.title, pages.map((page) => problemsOf(page).length)],
    () =>
      pages.map((page) => {
        const { length } = problemsOf(page);
        const state = { "aria-pressed": `${page === open}`, "data-key": page.title };
        const count = length > 0 && el("b", "sheets-count", `${length}`);
        return button(state, () => turnTo(page), page.title, count);
      }),
  );
  const title = part(
    el("div"),
    () => [open?.title, shop.unreadable[`${open?.file}`]],
    () => [el("h2", {}, open?.title), el("p", "sheets-fault", shop.unreadable[`${open?.file}`])],
  );
  const body = remade(
    el("div", "sheets-form"),
    () => open?.title,
    () => (open ? [open.make()] : []),
  );
  const faults = el("div", "sheets-faults");
  const main = el("div", "sheets-scroll", el("div", {}, title.element, faults, body.element));
  function sync() {
    for (const each of [nav, title, body]) each.sync();
    markFaults(body.element, problemsOf(open), faults);
  }
  const show = (/** @type {Place} */ place) => {
    turnTo(pageOf(place));
    goToField(body.element, place.key);
  };
  return { element: el("div", "sheets sheets-rules", nav.element, main), sync, show };
}

/** One page for the single values, and one for each section. @type {(shop: Shop) => Page[]} */
function classicPages(shop) {
  const fields = factsOf(shop).settings.fields ?? [];
  const [form, slot] = [{ shop, file: GAME }, fileSlot(shop, GAME)];
  const isSection = (/** @type {Shape} */ { fields, item }) => Boolean(fields || item);
  const singles = fields.filter((each) => !isSection(each));
  return [
    { title: "The game", file: GAME, make: () => fieldsOf(form, singles, slot) },
    ...fields.filter(isSection).map((shape) => ({
      title: `${shape.label}`,
      file: GAME,
      key: shape.name,
      make: () => field(form, shape, inside(slot, `${shape.name}`, shape)),
    })),
  ];
}

/** @type {(shop: Shop) => Page[]} */
function ownersPages(shop) {
  /** @type {Shape[]} */
  const side = [
    { name: "name", label: "Name", kind: "text" },
    { name: "colour", label: "Colour", kind: "colour" },
  ];
  const sides = Object.entries(shop.standIn(GAME)?.sides ?? {}).map(
    ([name, { name: label }]) =>
      /** @type {Shape} */ ({ name, label, kind: "group", fields: side }),
  );
  /** @type {Shape[]} */
  const names = [
    { name: "title", label: "Title of your copy", kind: "text" },
    { name: "sides", label: "Sides", kind: "group", fields: sides },
  ];
  const game = fileSlot(shop, GAME, () => shop.standIn(GAME));
  return [
    { title: "Numbers", file: NUMBERS, make: () => numbersPage(shop) },
    { title: "Wording and warnings", file: RULES, make: () => wordingPage(shop) },
    {
      title: "Title and sides",
      file: GAME,
      make: () => fieldsOf({ shop, file: GAME, ours: "Ours" }, names, game),
    },
  ];
}

/** Each section, beside the rules that its numbers go into. @type {(shop: Shop) => Control} */
function numbersPage(shop) {
  const { settings, rules } = factsOf(shop);
  const form = { shop, file: NUMBERS, ours: "Ours" };
  const slot = fileSlot(shop, NUMBERS, () => shop.standIn(NUMBERS));
  const sections = (settings.fields ?? []).map((shape) => {
    const numbers = field(form, shape, inside(slot, `${shape.name}`, shape));
    const texts = rules
      .filter((rule) => mentions(rule, `${shape.name}`))
      .map((rule) => {
        const text = ruleText(shop, rule);
        return together(el("div", {}, el("h3", {}, rule.title), text.element), [text]);
      });
    const words = el("div", "words", ...texts.map(({ element }) => element));
    return together(el("section", "sheets-section", numbers.element, words), [numbers, ...texts]);
  });
  const about =
    "These numbers are our reconstruction. Put in those of your printed rules, and the umpire " +
    "and the rulebook will follow them. The numbers of the errata are fixed, and are not here.";
  const elements = sections.map(({ element }) => element);
  return together(el("div", {}, el("p", {}, about), ...elements), sections);
}
