// The Set-up tab's forms: the scenario, its arrivals or its forces, and its conditions.

import { part, together } from "../../desk/controls.js";
import { button, el } from "../../dom.js";
import { choosePiece, swatch } from "../counters/chooser.js";
import { looksOf } from "../counters/face.js";
import { field, fieldsOf, fixed, remade, tool } from "../forms/fields.js";
import { factsOf, tableOf, withoutRows } from "../forms/rows.js";
import { inside, itemOf } from "../forms/slots.js";
import { at, listOf } from "../forms/values.js";
import { isCounted, pathOf } from "./mustered.js";
import { rowForm } from "./tray.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Force, Form, Shape, Slot} from "../forms/types.js" */
/** @import {Card} from "./card.js" */
/** @import {Listed} from "./listed.js" */
/** @import {Mustered} from "./mustered.js" */

/** @type {Shape} */
const TURN = { kind: "number", least: 1, most: 999 };

/** @type {(form: Form, card: Card) => Control} */
export function scenarioPage(form, card) {
  /** @type {Shape[]} */
  const shapes = [
    { name: "title", label: "Title", kind: "text" },
    { name: "turns", label: "Turns", ...TURN },
    { name: "briefing", label: "Briefing", kind: "text", longest: 9999 },
    {
      name: "area",
      label: "Part of the map",
      help: "Two opposite corners. With none, all of the map is in play.",
      kind: "list",
      longest: 2,
      item: { kind: "hex" },
    },
  ];
  if (Object.keys(form.shop.sides).length > 2) {
    const [item, help] = [{ kind: "choice", among: "sides" }, "With none ticked, all play."];
    shapes.push(/** @type {Shape} */ ({ name: "sides", label: "Sides", kind: "list", item, help }));
  }
  return fieldsOf(form, shapes, card.slot);
}

/** Each group or list is folded, and made when it is first opened. @type {(form: Form, card: Card) => Control} */
export function conditionsPage(form, card) {
  const { conditions, inherits } = factsOf(form.shop);
  const slot = inside(card.slot, "conditions");
  const isLarge = (/** @type {Shape} */ { kind, item }) =>
    ["group", "map"].includes(kind) || item?.kind === "group";
  const fields = conditions.fields ?? [];
  const laid = { ...form, ours: inherits ? "The game's" : "" };
  const small = fields.filter((each) => !isLarge(each));
  const all = [
    fieldsOf(laid, small, slot),
    ...fields.filter(isLarge).map((shape) => {
      const own = inside(slot, `${shape.name}`, shape);
      const mark = el("small");
      const summary = el("summary", {}, shape.label, mark);
      const details = el("details", { "data-path": own.path.join(".") }, summary);
      /** @type {Control | undefined} */
      let body;
      const sync = () => {
        if (details.open && !body) {
          body = field(laid, shape, own);
          details.append(body.element);
        }
        if (details.open) body?.sync();
        mark.textContent = inherits && own.get() !== undefined ? "changed here" : "";
      };
      details.addEventListener("toggle", sync);
      return { element: details, sync };
    }),
  ];
  const about = "These are the game's rules. What you change here holds for this scenario only.";
  const elements = all.map(({ element }) => element);
  return together(el("div", {}, inherits && el("small", {}, about), ...elements), all);
}

/** @type {(form: Form, card: Card, roster: Listed) => Control} */
export function arrivalsPage(form, card, roster) {
  const { shop } = form;
  const slot = inside({ ...card.slot, get: () => roster.stated }, "reinforcements");
  const groups = () => listOf(slot.get());
  const { ways_in: words } = factsOf(shop);
  /** @type {Shape[]} */
  const shapes = [
    { name: "turn", label: "Turn", ...TURN },
    {
      name: "entry",
      label: "Entry hexes",
      help: words.length ? `Or: ${words.join(", ")}.` : "",
      kind: "list",
      item: { kind: "hex" },
    },
  ];
  const group = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const own = itemOf(slot, index, {});
    const ids = () => listOf(at(own.get(), "units")).map(String);
    const members = () => roster.units().filter(({ piece }) => ids().includes(piece.id));
    const units = part(
      el("div", { class: "desk-swatches", role: "group", "aria-label": "Click to take one out" }),
      () => members().map(({ piece }) => [piece.name, looksOf(shop, piece)]),
      () => members().map((unit) => swatch(shop, unit.piece, () => leave(unit.piece.id))),
    );
    const leave = (/** @type {string} */ id) => {
      const rest = ids().filter((each) => each !== id);
      inside(own, "units").set(rest, { label: "take a counter out of an arrival" });
    };
    const free = () => roster.units().flatMap(({ piece, hex, turn }) => (hex || turn ? [] : piece));
    const choose = () =>
      choosePiece(shop, `Arriving on turn ${at(own.get(), "turn")}`, free, (piece) => {
        roster.arrive(piece, index);
        return true;
      });
    const remove = () => {
      const rest = groups().toSpliced(index, 1);
      slot.set(rest.length ? rest : undefined, { label: "remove an arrival" });
    };
    const fields = fieldsOf(form, shapes, own);
    const box = el(
      "fieldset",
      { class: "sheets-box", "data-path": own.path.join(".") },
      el("legend", {}, `Arrival ${index + 1}`),
      fields.element,
      units.element,
      button("small", choose, "Add counters…"),
    );
    const tools = el("div", "tools", tool("×", `Remove: Arrival ${index + 1}`, remove));
    return together(el("div", "sheets-entry rich", box, tools), [fields, units]);
  };
  const list = remade(
    el("div", "sheets-fields"),
    () => groups().length,
    () => groups().map(group),
  );
  const add = () => {
    const last = groups().at(-1);
    const turn = Math.min(Number(at(last, "turn") ?? 1) + 1, at(card.stated, "turns") ?? 1) || 1;
    slot.set([...groups(), { turn, units: [], entry: [] }], { label: "add an arrival" });
    list.element.lastElementChild?.querySelector("input")?.focus();
  };
  const about = el("small", {}, "Each arrival is some counters, a turn, and where they may enter.");
  return together(el("div", {}, about, list.element, button("small", add, "Add an arrival")), [
    list,
  ]);
}

/** @type {(form: Form, card: Card, roster: Mustered, added: (index: number) => void) => Control} */
export function forcesPage(form, card, roster, added) {
  const { shop } = form;
  const { forces, conditions } = factsOf(shop);
  const condition = (/** @type {string} */ name) => {
    /** @type {[Shape, Slot]} */
    let [shape, slot] = [conditions, inside(card.slot, "conditions")];
    for (const key of pathOf(name).slice(1)) {
      shape = shape.fields?.find((each) => each.name === key) ?? shape;
      slot = inside(slot, key, shape);
    }
    return field(form, shape, slot);
  };
  const grid = (/** @type {string[]} */ names) => {
    const all = names.map(condition);
    return together(el("div", "sheets-fields", ...all.map(({ element }) => element)), all);
  };
  const uses = forces.flatMap(({ chosen_by }) => Object.values(chosen_by));
  const shared = [...new Set(uses.filter((name, at) => uses.indexOf(name) < at))];
  const one = (/** @type {Force} */ force) => {
    const file = `${force.table}.csv`;
    const row = (/** @type {number} */ index, /** @type {number} */ number) => {
      const remove = () =>
        shop.put(`remove a row of ${file}`, { [file]: withoutRows(tableOf(shop, file), [index]) });
      const fields = rowForm(shop, force, index);
      const tools = el("div", "tools", tool("×", `Remove: row ${number + 1}`, remove));
      return together(el("div", "sheets-entry sheets-row", fields.element, tools), [fields]);
    };
    const indexes = () => (isCounted(force) ? roster.rows(force) : []);
    const parts = [
      grid(Object.values(force.chosen_by).filter((name) => !shared.includes(name))),
      remade(el("div"), indexes, () => indexes().map(row)),
      fixed(button("small", () => added(roster.add(force)), "Add a unit")),
      grid(Object.keys(force.places)),
    ];
    const elements = parts.map(({ element }) => element);
    return together(
      el("fieldset", "sheets-box", el("legend", {}, force.title), ...elements),
      parts,
    );
  };
  const all = [grid(shared), ...forces.map(one)];
  const about = "Other scenarios that name the same forces share these units.";
  return together(el("div", {}, el("small", {}, about), ...all.map((each) => each.element)), all);
}
