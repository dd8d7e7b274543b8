// The forces of a scenario whose conditions call up rows of a table.
// Either each row has a hex, or it has a count, and its units fill lists of hexes in order.

import { grouped } from "../../lists.js";
import { piecesOf, sideOf } from "../counters/pieces.js";
import { choicesOf } from "../forms/choices.js";
import { columnsOf, factsOf, rowsOf, tableOf, withCells, withoutRows } from "../forms/rows.js";
import { at, freshName, listOf, plainly, withValue } from "../forms/values.js";
import { stemOf } from "./card.js";

/** @import {Piece} from "../counters/pieces.js" */
/** @import {Counters, Force, Row} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Doc} from "../types.js" */
/** @import {Card} from "./card.js" */
/** @import {Roster, Unit} from "./listed.js" */

/** @param {string} condition */
export const pathOf = (condition) => ["conditions", ...condition.split(".")];

/** @param {Force} force */
export const isCounted = ({ places }) => Object.keys(places).length > 0;

/**
 * The indexes of the rows that a scenario's conditions call up.
 * @type {(shop: Shop, force: Pick<Force, "table" | "chosen_by" | "only">, stated: Doc) => number[]}
 */
export function calledUp(shop, { table, chosen_by, only }, stated) {
  const chosen = Object.entries(chosen_by).map(([column, condition]) => [
    column,
    listOf(at(stated, ...pathOf(condition))),
  ]);
  const tests = /** @type {[string, string[]][]} */ ([...chosen, ...Object.entries(only)]);
  const fits = (/** @type {Row} */ row) =>
    tests.every(([column, values]) => values.map(plainly).includes(plainly(row[column] ?? "")));
  return rowsOf(shop, `${table}.csv`).flatMap((row, index) => (fits(row) ? [index] : []));
}

/** @implements {Roster} */
export class Mustered {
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

  /** The indexes of a force's rows. @param {Force} force */
  rows(force) {
    return calledUp(this.#shop, force, this.#card.stated);
  }

  units() {
    return factsOf(this.#shop).forces.flatMap((force) =>
      isCounted(force) ? this.#counted(force) : this.#placed(force),
    );
  }

  /** @type {Roster["move"]} */
  move(unit, hex) {
    const { force, index = 0, piece } = unit;
    if (!force) return;
    const label = `put ${piece.name} at ${hex}`;
    if (!isCounted(force)) return this.#shop.put(label, this.#changed(force, [[index, { hex }]]));
    const list = this.#listFor(force, piece);
    if (!list) return this.#shop.say(`${piece.name} stays off the map.`);
    const fellows = this.#counted(force).filter(
      (each) => this.#listFor(force, each.piece) === list,
    );
    const spare = listOf(at(this.#card.stated, ...pathOf(list))).slice(fellows.length);
    const hexes = fellows.map((each) => (each.key === unit.key ? hex : each.hex || hex));
    this.#card.put(withValue(this.#card.stated, pathOf(list), [...hexes, ...spare]), label);
  }

  /** @type {Roster["remove"]} */
  remove({ force, index = 0, piece, key }) {
    if (!force) return;
    const file = `${force.table}.csv`;
    const [table, rows] = [tableOf(this.#shop, file), rowsOf(this.#shop, file)];
    const label = `take ${piece.name} out of ${file}`;
    if (!isCounted(force)) {
      const own = this.rows(force).filter((each) => rows[each]?.id === piece.id);
      return this.#shop.put(label, { [file]: withoutRows(table, own) });
    }
    const count = Number(rows[index]?.count) - 1;
    const fewer = this.#changed(force, [[index, { count: `${count}` }]]);
    // The others stay where they are.
    const list = this.#listFor(force, piece);
    const hexes = this.#counted(force)
      .filter((each) => each.key !== key && each.hex && this.#listFor(force, each.piece) === list)
      .map(({ hex }) => hex);
    const { stated } = this.#card;
    const moved = list && hexes.length ? withValue(stated, pathOf(list), hexes) : stated;
    this.#card.put(moved, label, count > 0 ? fewer : { [file]: withoutRows(table, [index]) });
  }

  /** One more row. Gives its index. @param {Force} force */
  add(force) {
    const [shop, file] = [this.#shop, `${force.table}.csv`];
    const rows = rowsOf(shop, file);
    const like = rows[this.rows(force).at(-1) ?? -1];
    const [stated, chosen] = this.#calledUp(force, this.#card.stated, false);
    const plainest = columnsOf(shop, file)
      .filter(({ name = "" }) => force.columns.includes(name))
      .map((shape) => {
        const first = shape.kind === "choice" ? choicesOf(shop, shape)[0]?.[0] : 1;
        const isNeeded = !shape.optional && (shape.usual === undefined || shape.usual);
        return [
          shape.name,
          isNeeded ? String(like?.[`${shape.name}`] ?? shape.usual ?? first) : "",
        ];
      });
    const id = freshName("unit-1", (name) => rows.some((row) => row.id === name), "");
    const row = { ...Object.fromEntries(plainest), ...chosen, ...(!isCounted(force) && { id }) };
    const files = { ...this.#changed(force, [[-1, row]]), ...this.#allies(force, stated, chosen) };
    this.#card.put(stated, `add to ${file}`, files);
    return rows.length;
  }

  /** @type {Roster["take"]} */
  take(placings, label) {
    const shop = this.#shop;
    let { stated } = this.#card;
    let placed = 0;
    /** @type {Record<string, Doc>} */
    const files = {};
    for (const force of factsOf(shop).forces) {
      const file = `${force.table}.csv`;
      /** @type {[number, Row][]} */
      const changes = [];
      if (isCounted(force)) {
        const [called, chosen] = this.#calledUp(force, stated, true);
        const own = placings.flatMap(([[piece], hex]) =>
          piece && sideOf(shop, piece) === plainly(chosen.side) ? [{ piece, hex }] : [],
        );
        const types = [...grouped(own, ({ piece }) => piece.id)];
        for (const [type, { length }] of types)
          changes.push([-1, { ...chosen, type, count: `${length}` }]);
        const inOrder = types.flatMap(([, units]) => units);
        if (own.length) stated = called;
        for (const [list, units] of grouped(inOrder, ({ piece }) => this.#listFor(force, piece))) {
          const hexes = units.map(({ hex }) => hex);
          if (list) stated = withValue(stated, pathOf(list), hexes);
        }
        placed += own.length;
      } else {
        const free = new Map(this.#placed(force).map((unit) => [unit.piece.id, unit]));
        const [called, chosen] = this.#calledUp(force, stated, false);
        const ids = new Set(free.keys());
        for (const [pieces, hex] of placings) {
          const unit = free.get(pieces.find(({ id }) => free.has(id))?.id ?? "");
          const piece = pieces.find(({ kind }) => kind.table === force.table);
          if (unit && free.delete(unit.piece.id)) changes.push([unit.index ?? 0, { hex }]);
          else if (piece) {
            // A row that has no place yet joins this scenario. Any other is copied into it.
            const isIdle = !ids.has(piece.id) && !piece.row.hex && !piece.row.turn;
            const id = freshName(piece.id, (name) => ids.has(name), "unit");
            ids.add(id);
            changes.push([
              isIdle ? piece.index : -1,
              { ...piece.row, ...chosen, id, hex, turn: "" },
            ]);
            stated = called;
          }
        }
        if (stated === called) Object.assign(files, this.#allies(force, stated, chosen));
        placed += changes.length;
      }
      if (changes.length)
        files[file] = withCells(shop, files[file] ?? tableOf(shop, file), changes);
    }
    this.#card.put(stated, label, files);
    return placed;
  }

  /**
   * The conditions, and the cells, with which a new row belongs to a force. Its last condition
   * names it. Other scenarios may share that name, so this one is given its own where it can be.
   * @type {(force: Force, stated: Doc, anew: boolean) => [Doc, Row]}
   */
  #calledUp({ chosen_by, table }, stated, anew) {
    const entries = Object.entries(chosen_by);
    const chosen = Object.fromEntries(
      entries.map(([column, condition]) => [column, `${at(stated, ...pathOf(condition)) ?? ""}`]),
    );
    const [column = "", condition = ""] = entries.at(-1) ?? [];
    const [now, stem] = [at(stated, ...pathOf(condition)), stemOf(this.#card.file)];
    const { fields = [] } = factsOf(this.#shop).conditions;
    if (fields.some(({ name, kind }) => name === condition && kind === "list")) {
      const all = [...new Set([...listOf(now), stem])];
      return [withValue(stated, pathOf(condition), all), { ...chosen, [column]: stem }];
    }
    if (now && !anew) return [stated, chosen];
    const rows = rowsOf(this.#shop, `${table}.csv`);
    const name = freshName(stem, (each) => rows.some((row) => row[column] === each), "force");
    return [withValue(stated, pathOf(condition), name), { ...chosen, [column]: name }];
  }

  /**
   * Counters take their sides from rows that are called up as they are. A scenario that calls up
   * none is given a copy of the usual ones.
   * @type {(force: Force, stated: Doc, chosen: Row) => Record<string, Doc>}
   */
  #allies(force, stated, chosen) {
    const shop = this.#shop;
    const { allegiance } = factsOf(shop).counters.find(({ table }) => table === force.table) ?? {};
    if (
      !allegiance ||
      calledUp(shop, { ...force, table: allegiance.table, only: {} }, stated).length
    )
      return {};
    const file = `${allegiance.table}.csv`;
    const copies = rowsOf(shop, file)
      .filter((row) => Object.keys(chosen).every((name) => row[name] === allegiance.only[name]))
      .map((row) => /** @type {[number, Row]} */ ([-1, { ...row, ...chosen }]));
    return { [file]: withCells(shop, tableOf(shop, file), copies) };
  }

  /** @type {(force: Force, changes: [number, Row][]) => Record<string, Doc>} */
  #changed({ table }, changes) {
    const file = `${table}.csv`;
    return { [file]: withCells(this.#shop, tableOf(this.#shop, file), changes) };
  }

  /** The condition whose hexes a type of unit fills. @type {(force: Force, piece: Piece) => string} */
  #listFor({ places }, { row }) {
    return Object.keys(places).find((list) => places[list]?.includes(plainly(row.kind))) ?? "";
  }

  /** @type {(force: Force) => Unit[]} */
  #counted(force) {
    const [shop, kind] = [this.#shop, /** @type {Counters} */ (factsOf(this.#shop).counters[0])];
    const types = new Map(piecesOf(shop, kind).map((piece) => [plainly(piece.id), piece]));
    const rows = rowsOf(shop, `${force.table}.csv`);
    /** @type {Map<string, number>} */
    const filled = new Map();
    return this.rows(force).flatMap((index) => {
      const piece = types.get(plainly(rows[index]?.type));
      if (!piece) return [];
      const list = this.#listFor(force, piece);
      const hexes = list ? listOf(at(this.#card.stated, ...pathOf(list))) : [];
      return Array.from({ length: Math.min(Number(rows[index]?.count), 99) }, (_, number) => {
        const place = filled.get(list) ?? 0;
        filled.set(list, place + 1);
        const hex = list ? String(hexes[place % hexes.length] ?? "") : "off-map";
        return { key: `${index} ${number}`, piece, hex, turn: "", force, index };
      });
    });
  }

  /** A later row with the same id is laid over an earlier. @type {(force: Force) => Unit[]} */
  #placed(force) {
    const shop = this.#shop;
    const kind = factsOf(shop).counters.find(({ table }) => table === force.table);
    const own = new Set(this.rows(force));
    const pieces = (kind ? piecesOf(shop, kind) : []).filter(({ index }) => own.has(index));
    pieces.sort((a, b) => a.index - b.index);
    return [...grouped(pieces, ({ id }) => id).values()].flatMap(([first, ...later]) => {
      if (!first) return [];
      const row = Object.assign({}, first.row, ...later.map((each) => each.row));
      const { index } = later.findLast((each) => each.row.hex) ?? first;
      const [hex = "", turn = ""] = [row.hex, row.turn];
      return [{ key: first.key, piece: { ...first, row }, hex, turn, force, index }];
    });
  }
}
