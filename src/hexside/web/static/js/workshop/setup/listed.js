// The forces of a scenario that lists each unit: in [setup], or among its reinforcements.

import { grouped } from "../../lists.js";
import { idMaker } from "../counters/edits.js";
import { ART, fileOf, folded, piecesOf, printOf } from "../counters/pieces.js";
import { factsOf, rowsOf, tableOf, withCells } from "../forms/rows.js";
import { at, listOf, plainly, withValue } from "../forms/values.js";
import { withoutUnits } from "./card.js";

/** @import {Piece} from "../counters/pieces.js" */
/** @import {Counters, Force, Row} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Doc, Files} from "../types.js" */
/** @import {Card} from "./card.js" */

/**
 * @typedef {object} Unit A counter in a scenario.
 * @property {string} key
 * @property {Piece} piece
 * @property {string} hex Where it starts, as the file has it, or nothing.
 * @property {string} turn When it arrives, or nothing.
 * @property {Force} [force] Whose table has its row, if the scenario does not list it.
 * @property {number} [index] That row.
 *
 * @typedef {object} Roster
 * @property {() => Unit[]} units All that are in the scenario, or could be.
 * @property {(unit: Unit, hex: string) => void} move
 * @property {(unit: Unit) => void} remove
 * @property {(placings: [Piece[], string][], label: string) => number} take Replaces the set-up
 *   with a unit in each hex, from among the counters that have its picture. Says how many.
 */

/** @implements {Roster} */
export class Listed {
  #shop;
  #card;

  /**
   * @param {Shop} shop
   * @param {Card} card
   */
  constructor(shop, card) {
    this.#shop = shop;
    this.#card = card;
  }

  /** A scenario that places nobody takes the places that the counters' own table gives. */
  get stated() {
    let { stated } = this.#card;
    if (at(stated, "setup") || at(stated, "reinforcements")) return stated;
    const pieces = this.#pieces;
    const placed = pieces.filter(({ row }) => row.hex).map(({ id, row }) => [id, row.hex]);
    const groups = pieces
      .filter(({ row }) => Number(row.arrives) && !row.hex)
      .map(({ id, row }) => {
        const entry = row.entry?.split(/[\s,;]+/) ?? [];
        return { turn: Number(row.arrives), units: [id], entry };
      });
    if (placed.length) stated = { ...stated, setup: Object.fromEntries(placed) };
    return groups.length ? { ...stated, reinforcements: groups } : stated;
  }

  /** @returns {Unit[]} */
  units() {
    const { stated } = this;
    const placed = Object.entries(at(stated, "setup") ?? {});
    const hexes = new Map(placed.map(([id, hex]) => [plainly(id), hex]));
    const turns = new Map(
      listOf(at(stated, "reinforcements")).flatMap((group) =>
        listOf(at(group, "units")).map((id) => [plainly(id), String(at(group, "turn") ?? "?")]),
      ),
    );
    return this.#pieces.map((piece) => ({
      key: piece.key,
      piece,
      hex: String(hexes.get(plainly(piece.id)) ?? ""),
      turn: turns.get(plainly(piece.id)) ?? "",
    }));
  }

  /** @type {Roster["move"]} */
  move({ piece: { id, name } }, hex) {
    const { stated } = this;
    const rest = Object.hasOwn(at(stated, "setup") ?? {}, id) ? stated : this.#without(id);
    const setup = { ...at(rest, "setup"), [id]: hex };
    this.#card.put(withValue(rest, ["setup"], setup), `put ${name} at ${hex}`);
  }

  /** @type {Roster["remove"]} */
  remove({ piece: { id, name } }) {
    this.#card.put(this.#without(id), `take ${name} out of the scenario`);
  }

  /**
   * @param {Piece} piece
   * @param {number} index Of the group of reinforcements that it joins.
   */
  arrive({ id, name }, index) {
    const group = listOf(at(this.stated, "reinforcements"))[index];
    const joined = withValue(group, ["units"], [...listOf(at(group, "units")), id]);
    // The group keeps its place, though another may be left empty and go.
    const rest = withoutUnits(this.stated, new Set([id]));
    const groups = listOf(at(rest, "reinforcements")).map((each) =>
      each === group ? joined : each,
    );
    this.#card.put(withValue(rest, ["reinforcements"], groups), `bring ${name} in later`);
  }

  /** @type {Roster["take"]} */
  take(placings, label) {
    const [shop, idFor] = [this.#shop, idMaker(this.#shop)];
    /** @type {Map<string, string>} */
    const setup = new Map();
    /** @type {[number, Row][][]} */
    const [rows = [], pictures = []] = [];
    const names = new Set(this.#pieces.map(({ name }) => name));
    const used = new Set(this.#pieces.flatMap(({ id, row }) => [folded(id), folded(row.type)]));
    const spare = rowsOf(shop, ART).filter((art) => printOf(art) && !used.has(folded(art.id)));
    const twins = grouped(spare, printOf);
    for (const [[first, ...alike], hex] of placings) {
      if (!first) continue;
      let id = [first, ...alike].find((piece) => !setup.has(piece.id))?.id;
      // A module has one piece for any number of counters that look the same.
      if (!id) {
        const twin = twins.get(printOf(first.art))?.shift()?.id;
        id = twin ?? idFor(first.id, true);
        let number = 2;
        while (names.has(`${first.name} (${number})`)) number++;
        const name = `${first.name} (${number})`;
        names.add(name);
        rows.push([-1, { ...first.row, [first.kind.key]: id, name }]);
        if (!twin && first.artIndex >= 0) pictures.push([-1, { ...first.art, id }]);
      }
      setup.set(id, hex);
    }
    /** @type {Files} */
    const files = {};
    const file = fileOf(this.#kind);
    if (rows.length) files[file] = withCells(shop, tableOf(shop, file), rows);
    if (pictures.length) files[ART] = withCells(shop, tableOf(shop, ART), pictures);
    const rest = withoutUnits(this.#card.stated, new Set(setup.keys()));
    if (setup.size)
      this.#card.put(withValue(rest, ["setup"], Object.fromEntries(setup)), label, files);
    return setup.size;
  }

  /** @type {(id: string) => Doc} */
  #without(id) {
    return withoutUnits(this.stated, new Set([id]));
  }

  get #kind() {
    return /** @type {Counters} */ (factsOf(this.#shop).counters[0]);
  }

  get #pieces() {
    return piecesOf(this.#shop, this.#kind).filter(({ index }) => index >= 0);
  }
}
