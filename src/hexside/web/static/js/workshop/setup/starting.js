// Starting a scenario: from nothing, from another, or from a set-up that came with a module.

import { button, dialog, el } from "../../dom.js";
import { grouped } from "../../lists.js";
import { counted } from "../counters/panel.js";
import { ART, folded, piecesOf, printOf } from "../counters/pieces.js";
import { offer } from "../forms/choices.js";
import { factsOf, rowsOf } from "../forms/rows.js";
import { at, freshName, isYes, overlay, titled, withValue } from "../forms/values.js";
import { scenarioFiles, stemOf } from "./card.js";

/** @import {Piece} from "../counters/pieces.js" */
/** @import {Choice} from "../forms/choices.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Card} from "./card.js" */
/** @import {Roster} from "./listed.js" */

const USUAL_TURNS = 10;

/** @type {(shop: Shop) => Choice[]} */
export const moduleSetups = (shop) =>
  shop.names("imported/setups/").map((file) => {
    const placed = rowsOf(shop, file).filter(({ hex }) => hex).length;
    return [file, `${titled(stemOf(file))} (${counted(placed, "piece")})`];
  });

/** @type {(shop: Shop, file: string) => string} */
export const titleOf = (shop, file) => String(at(shop.file(file), "title") || stemOf(file));

/**
 * Put a module's set-up in place of the scenario's own. Gives an account of what was left out.
 * @type {(shop: Shop, roster: Roster, file: string) => string}
 */
export function takeSetup(shop, roster, file) {
  const counters = factsOf(shop)
    .counters.flatMap((kind) => piecesOf(shop, kind))
    .filter(({ index }) => index >= 0);
  const byId = grouped(counters, ({ id }) => folded(id));
  const byPrint = grouped(counters, ({ art }) => printOf(art));
  const pictures = new Map(rowsOf(shop, ART).map((art) => [folded(art.id), art]));
  const rows = rowsOf(shop, file).filter(({ id }) => !isYes(pictures.get(folded(id))?.marker));
  const onMap = rows.filter(({ hex }) => hex);
  const placings = onMap.map(({ id, hex }) => {
    const print = printOf(pictures.get(folded(id)) ?? {});
    const alike = [...(byId.get(folded(id)) ?? []), ...((print && byPrint.get(print)) || [])];
    return /** @type {[Piece[], string]} */ ([alike, hex]);
  });
  const placed = roster.take(placings, `take the set-up ${stemOf(file)}`);
  const bare = placings.filter(([alike]) => !alike.length).length;
  const others = onMap.length - placed - bare;
  return [
    `Placed ${counted(placed, "counter")}.`,
    bare &&
      `Left out for want of values: ${bare}. Type them under Counters, then take the set-up again under About.`,
    others && `Not among this scenario's forces: ${others}.`,
    rows.length > onMap.length && `Off the map in the module: ${rows.length - onMap.length}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(shop: Shop, card: Card, opened: (file: string, setup: string) => void) => void} */
export function askForScenario(shop, card, opened) {
  const title = el("input", { required: true, maxlength: 100, autocomplete: "off" });
  const from = el("select", { "aria-label": "Start from" });
  const setups = moduleSetups(shop);
  offer(
    from,
    /** @type {Choice[]} */ ([
      ["", "An empty map"],
      ...setups.map(([file, name]) => [file, `The module's set-up: ${name}`]),
      ...scenarioFiles(shop).map((file) => [file, `A copy of ${titleOf(shop, file)}`]),
    ]),
    setups[0]?.[0],
  );
  const form = el(
    "form",
    {},
    el("label", "field", "Title", title),
    el("label", "field", "Start from", from),
    el(
      "div",
      "buttons",
      button({}, () => box.close(), "Cancel"),
      el("button", "primary", "Start it"),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const taken = (/** @type {string} */ stem) =>
      [...shop.names("scenarios/"), ...Object.keys(shop.unreadable)].some(
        (name) => folded(name) === `scenarios/${stem}.toml`,
      );
    const file = `scenarios/${freshName(title.value, taken, "scenario")}.toml`;
    const isCopy = from.value.startsWith("scenarios/");
    const start = isCopy ? copyOf(shop, card, from.value) : bareScenario(shop);
    box.close();
    shop.put(`start ${title.value}`, { [file]: withValue(start, ["title"], title.value.trim()) });
    opened(file, isCopy ? "" : from.value);
  });
  const box = dialog("sheets-adding", "A new scenario", form);
  title.focus();
}

/** Of a scenario with variants, just the one that is open, or else the first. @type {(shop: Shop, card: Card, file: string) => unknown} */
function copyOf(shop, card, file) {
  const doc = shop.file(file);
  const first = Object.values(at(doc, "variants") ?? {})[0];
  return withValue(file === card.file ? card.stated : overlay(doc, first), ["variants"], undefined);
}

/** Where forces are called up by side, each takes a side to begin with. @param {Shop} shop */
function bareScenario(shop) {
  const sides = Object.keys(shop.sides);
  let doc = { title: "", turns: USUAL_TURNS };
  for (const [index, { chosen_by, table }] of factsOf(shop).forces.entries()) {
    const [row = {}] = rowsOf(shop, `${table}.csv`);
    for (const [column, condition] of Object.entries(chosen_by).slice(0, -1)) {
      const value = column === "side" ? sides[index] : row[column];
      doc = withValue(doc, ["conditions", ...condition.split(".")], value);
    }
  }
  return doc;
}
