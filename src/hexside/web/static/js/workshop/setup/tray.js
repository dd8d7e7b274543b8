// The counters that can be placed, and the one in hand.

import { part, together } from "../../desk/controls.js";
import { button, el } from "../../dom.js";
import { swatch } from "../counters/chooser.js";
import { looksOf } from "../counters/face.js";
import { matches, sideOf } from "../counters/pieces.js";
import { offer } from "../forms/choices.js";
import { fieldsOf, fixed, remade } from "../forms/fields.js";
import { columnsOf, factsOf } from "../forms/rows.js";
import { rowSlot } from "../forms/slots.js";
import { isCounted } from "./mustered.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Choice} from "../forms/choices.js" */
/** @import {Force} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Field} from "./field.js" */
/** @import {Roster, Unit} from "./listed.js" */

const MOST_SHOWN = 96;

/** @type {Record<string, (unit: Unit) => boolean>} */
const STATES = {
  "All counters": () => true,
  "Not placed": ({ hex, turn }) => !hex && !turn,
  Placed: ({ hex }) => Boolean(hex),
  "Arriving later": ({ turn }) => Boolean(turn),
};

/** @param {Unit} unit */
const whereIs = ({ hex, turn }) => [hex, turn && `turn ${turn}`].filter(Boolean).join(", ");

/** @type {(shop: Shop, field: Field, roster: Roster) => Control} */
export function tray(shop, field, roster) {
  const search = el("input", { type: "search", "aria-label": "Search", placeholder: "Search" });
  const side = el("select", { "aria-label": "Side" });
  const state = el("select", { "aria-label": "Show" });
  const found = () =>
    field.units.filter(
      (unit) =>
        (STATES[state.value]?.(unit) ?? true) &&
        (!side.value || sideOf(shop, unit.piece) === side.value) &&
        (!search.value || matches(unit.piece, search.value)),
    );
  /** The counter that came to hand unasked. Whoever clicks it means to take it. */
  let offered = "";
  field.next = (unit) => {
    const all = found();
    const later = all.slice(all.findIndex(({ key }) => key === unit.key) + 1);
    offered = later.find(({ hex, turn }) => !hex && !turn)?.key ?? "";
    return offered;
  };
  const one = (/** @type {Unit} */ unit) => {
    const { key, piece } = unit;
    const press = () => {
      field.hold(key === field.held && key !== offered ? "" : key);
      offered = "";
      if (field.held && unit.hex) field.board.goTo(unit.hex);
      // Whoever chose it by the keyboard will place it by the keyboard.
      if (field.held && document.activeElement?.matches(":focus-visible")) field.board.focus();
    };
    const element = swatch(shop, { ...piece, key }, press, key === field.held);
    element.append(el("small", {}, whereIs(unit)));
    element.classList.toggle("placed", Boolean(whereIs(unit)));
    element.draggable = true;
    // Redrawing the tray now would end the drag.
    element.addEventListener("dragstart", (event) => {
      event.dataTransfer?.setData("text/plain", piece.name);
      field.held = key;
    });
    element.addEventListener("dragend", () => field.hold(""));
    return element;
  };
  /** The list moves on with the counter in hand. */
  const shown = () => {
    const all = found();
    const place = Math.max(
      0,
      all.findIndex(({ key }) => key === field.held),
    );
    const first = place - (place % MOST_SHOWN);
    return { units: all.slice(first, first + MOST_SHOWN), total: all.length };
  };
  const swatches = part(
    el("div", { class: "desk-swatches sheets-tray", role: "group", "aria-label": "Counters" }),
    () => {
      const { units, total } = shown();
      const looks = units.map((each) => [
        each.piece.name,
        whereIs(each),
        looksOf(shop, each.piece),
      ]);
      return [field.held, total, looks, units.map(({ key }) => key)];
    },
    () => {
      const { units, total } = shown();
      const more = total > units.length && `Search to find the other ${total - units.length}.`;
      const source = factsOf(shop).forces.length ? "Forces" : "the Counters tab";
      const none = field.units.length ? "None fits." : `No counters yet. Add some under ${source}.`;
      return [...units.map(one), el("p", "empty", more, !total && none)];
    },
  );
  const hand = remade(
    el("div", { class: "sheets-hand", role: "group", "aria-label": "In hand" }),
    () =>
      field.unit && [field.held, field.unit.piece.name, field.unit.index, whereIs(field.unit) > ""],
    () => (field.unit ? inHand(shop, field, roster, field.unit) : []),
  );
  const sync = () => {
    const sides = Object.entries(shop.sides).map(([id, { name }]) => [id, name]);
    offer(side, /** @type {Choice[]} */ ([["", "Any side"], ...sides]), side.value);

    const states = Object.entries(STATES).map(([name, test]) => [
      name,
      `${name} (${field.units.filter(test).length})`,
    ]);
    offer(state, /** @type {Choice[]} */ (states), state.value || "All counters");
    swatches.sync();
    hand.sync();
    swatches.element.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  };
  for (const filter of [search, side, state]) filter.addEventListener("input", sync);
  const filters = el("div", "sheets-filters", search, side, state);
  return { element: el("div", "sheets-placing", filters, swatches.element, hand.element), sync };
}

/** @type {(shop: Shop, force: Force, index: number, more?: string[]) => Control} */
export function rowForm(shop, { table, columns }, index, more = []) {
  const file = `${table}.csv`;
  const shapes = columnsOf(shop, file).filter(({ name = "" }) =>
    [...columns, ...more].includes(name),
  );
  const slot = rowSlot(shop, file, () => index);
  return fieldsOf({ shop, file }, shapes, { ...slot, path: [`${table} ${index}`] });
}

/** @type {(shop: Shop, field: Field, roster: Roster, unit: Unit) => Control[]} */
function inHand(shop, field, roster, unit) {
  const { force, index = 0, piece } = unit;
  const { off_map } = factsOf(shop);
  const hex = el("input", { "aria-label": "Hex", placeholder: "Hex", autocomplete: "off" });
  const form = el("form", "sheets-adder", hex, el("button", "small", "Place"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const known = field.board.geometry?.known(hex.value);
    if (!known) return shop.say(`The map has no hex “${hex.value}”.`);
    const outer = form.parentElement?.parentElement;
    field.place(known);
    field.board.goTo(known);
    return outer?.querySelector("input")?.focus();
  });
  const remove = () => {
    field.held = "";
    roster.remove(field.units.find(({ key }) => key === unit.key) ?? unit);
  };
  form.append(
    off_map ? button("small", () => field.place(off_map), "Off the map") : "",
    force || whereIs(unit) ? button("small", remove, "Take out") : "",
  );
  const head = fixed(el("div", {}, el("h2", {}, piece.name), form));
  if (!force) return [head];
  const row = rowForm(shop, force, index, isCounted(force) ? [] : ["turn"]);
  return [head, together(el("div", {}, row.element), [row])];
}
