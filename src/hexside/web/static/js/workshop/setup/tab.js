// The Set-up tab: the scenarios, with their counters on the map.

import { part } from "../../desk/controls.js";
import { button, el, say } from "../../dom.js";
import { offer } from "../forms/choices.js";
import { goToField, markFaults } from "../forms/faults.js";
import { remade } from "../forms/fields.js";
import { factsOf } from "../forms/rows.js";
import { at, titled } from "../forms/values.js";
import { Card, scenarioFiles } from "./card.js";
import { Field } from "./field.js";
import { Listed } from "./listed.js";
import { isCounted, Mustered } from "./mustered.js";
import { arrivalsPage, conditionsPage, forcesPage, scenarioPage } from "./pages.js";
import { askForScenario, moduleSetups, takeSetup, titleOf } from "./starting.js";
import { tray } from "./tray.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Choice} from "../forms/choices.js" */
/** @import {Form} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Place, Tab} from "../types.js" */

/** @type {(shop: Shop) => Tab} */
export const setupTab = (shop) => new SetupTab(shop);

class SetupTab {
  #shop;
  /** @type {Card} */
  #card;
  /** @type {Listed | Mustered} */
  #roster;
  /** @type {Field} */
  #field;
  #page = "Counters";
  /** @type {Record<string, () => Control>} */
  #pages;
  #scenarios = el("select", { "aria-label": "Scenario" });
  #variants = el("select", { "aria-label": "Variant" });
  #apart = el("input", { type: "checkbox" });
  #variantRow = el("div", "sheets-line");
  #faults = el("div", "sheets-faults");
  #account = el("p", { class: "notice", role: "status" });
  #offer = el("div");
  #tabs;
  #body;
  /** The scenario to go back to, when its undoing is itself undone. */
  #wanted = "";
  #framed = "";

  /** @param {Shop} shop */
  constructor(shop) {
    this.#shop = shop;
    const card = new Card(shop);
    const roster = new (factsOf(shop).forces.length ? Mustered : Listed)(shop, card);
    const field = new Field(shop, card, roster, () => this.#held());
    [this.#card, this.#roster, this.#field] = [card, roster, field];
    /** @type {Form} */
    const form = {
      shop,
      file: "scenario",
      picker: { id: () => field.picking?.id ?? "", toggle: (picking) => field.pick(picking) },
    };
    this.#pages = {
      Counters: () => tray(shop, field, roster),
      ...(roster instanceof Listed
        ? { Arrivals: () => arrivalsPage(form, card, roster) }
        : { Forces: () => forcesPage(form, card, roster, (index) => this.#added(index)) }),
      Conditions: () => conditionsPage(form, card),
      About: () => this.#about(form),
    };
    this.#tabs = part(
      el("div", { class: "desk-tabs", role: "group", "aria-label": "Parts of the scenario" }),
      () => [this.#page, !card.file],
      () => (card.file ? Object.keys(this.#pages).map((name) => this.#tab(name)) : []),
    );
    this.#body = remade(
      el("div", "desk-page"),
      () => [this.#page, card.file, card.variant],
      () => (card.file ? [this.#pages[this.#page]?.() ?? []].flat() : []),
    );
    this.#scenarios.addEventListener("change", () => this.#open(this.#scenarios.value));
    this.#variants.addEventListener("change", () => {
      card.variant = this.#variants.value;
      field.hold("");
    });
    this.#apart.addEventListener("change", () =>
      Object.assign(card, { apart: this.#apart.checked }),
    );
    const alone = el("label", "desk-flag", this.#apart, "Change this one only");
    this.#variantRow.append(this.#variants, alone);
    const start = () =>
      askForScenario(shop, card, (file, setup) => {
        this.#page = "Counters";
        this.#open(file);
        if (setup) this.#take(setup);
      });
    if (moduleSetups(shop).length) this.#offer.append(this.#taker());
    const head = el(
      "div",
      "sheets-head",
      el("div", "sheets-line", this.#scenarios, button("small", start, "New scenario…")),
      this.#variantRow,
      this.#offer,
      this.#account,
      this.#faults,
    );
    const panel = { class: "desk-tray", "aria-label": "The scenario" };
    const side = el("section", panel, head, this.#tabs.element, this.#body.element);
    this.element = el("div", "sheets sheets-setup", side, field.element);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && field.hold(""));
  }

  sync() {
    const [shop, card, files] = [this.#shop, this.#card, scenarioFiles(this.#shop)];
    const own = files.find((file) => shop.own(file));
    card.file = [this.#wanted, card.file].find((f) => files.includes(f)) ?? own ?? files[0] ?? "";
    if (!card.variants.includes(card.variant)) card.variant = card.variants[0] ?? "";
    const ours = (/** @type {string} */ file) => (shop.own(file) ? "" : " (our stand-in)");
    const titles = files.map((file) => [file, `${titleOf(shop, file)}${ours(file)}`]);
    offer(this.#scenarios, /** @type {Choice[]} */ (titles), card.file);
    this.#scenarios.hidden = !card.file;
    const variants = card.variants.map((name) => /** @type {Choice} */ ([name, titled(name)]));
    offer(this.#variants, variants, card.variant);
    this.#variantRow.hidden = !variants.length;
    this.#account.hidden = !this.#account.textContent;
    for (const each of [this.#field, this.#tabs, this.#body]) each.sync();
    const problems = shop.problems.filter(({ file }) => file && file === card.file);
    markFaults(this.#body.element, problems, this.#faults);
    const placed = this.#field.units.filter(({ hex }) => /\d/.test(hex));
    this.#offer.hidden = !card.file || placed.length > 0 || this.#page !== "Counters";
    if (this.#framed !== card.file && placed.length) {
      this.#field.board.goTo(placed[placed.length >> 1]?.hex ?? "", false);
    }
    this.#framed = card.file;
  }

  /** @param {Place} place */
  show({ file, key = "", hex }) {
    const [first = "", second = ""] = key.replace(/^variants\.[^.]+\./, "").split(".");
    const pages = { setup: "Counters", reinforcements: "Arrivals", conditions: "Conditions" };
    const page = at(pages, first) ?? (first ? "About" : "Counters");
    if (page in this.#pages) this.#page = page;
    this.#open(file.startsWith("scenarios/") ? file : this.#card.file);
    const { element } = this.#body;
    for (const fold of element.querySelectorAll("details"))
      fold.open ||= fold.dataset.path === `${first}.${second}`;
    const unit = this.#field.units.find(({ piece }) => first === "setup" && piece.id === second);
    this.#field.hold(unit?.key ?? "");
    goToField(element, key);
    if (hex) this.#field.board.goTo(hex);
  }

  /** A counter that is taken from the map is shown in the tray. */
  #held() {
    if (this.#field.held) this.#page = "Counters";
    this.sync();
  }

  /** @param {number} index */
  #added(index) {
    const unit = this.#field.units.find((each) => each.index === index);
    if (unit?.force && !isCounted(unit.force)) this.#field.hold(unit.key);
  }

  /** @param {string} name */
  #tab(name) {
    const turn = () => {
      this.#page = name;
      say(this.#account, "");
      this.#field.hold("");
    };
    return button({ "aria-pressed": `${name === this.#page}`, "data-key": name }, turn, name);
  }

  /** @param {string} file */
  #open(file) {
    this.#wanted = file;
    say(this.#account, "");
    this.#field.hold("");
  }

  /** @param {string} file */
  #take(file) {
    say(this.#account, takeSetup(this.#shop, this.#roster, file));
    [this.#framed, this.#page] = ["", "Counters"];
    this.sync();
  }

  #taker() {
    const setups = el("select", { "aria-label": "The module's set-ups" });
    const choices = moduleSetups(this.#shop);
    offer(setups, choices, choices[0]?.[0]);
    return el(
      "div",
      {},
      el("h3", {}, "Take a set-up from the module"),
      el(
        "div",
        "sheets-line",
        setups,
        button("small", () => this.#take(setups.value), "Take it"),
      ),
    );
  }

  /** @type {(form: Form) => Control} */
  #about(form) {
    const [shop, { file }] = [this.#shop, this.#card];
    const fields = scenarioPage(form, this.#card);
    const warning = el("small", {}, "It replaces the counters that are on the map now.");
    const taking = moduleSetups(shop).length > 0 && el("div", {}, this.#taker(), warning);
    const words = shop.standIn(file) ? "Back to the stand-in" : "Delete this scenario";
    const drop = button("small", () => shop.put(words.toLowerCase(), { [file]: null }), words);
    const sync = () => {
      fields.sync();
      drop.hidden = !shop.own(file);
    };
    const last = el("div", "buttons", drop);
    return {
      element: el("div", "sheets-about", fields.element, taking, last),
      sync,
    };
  }
}
