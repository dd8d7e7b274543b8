// Changes to the counters. Each is one step to undo, whatever files it touches.

import { choicesOf } from "../forms/choices.js";
import { columnsOf, factsOf, rowsOf, tableOf, withCells, withoutRows } from "../forms/rows.js";
import { at, freshName, listOf, plainly, same } from "../forms/values.js";
import { scenarioFiles, withoutUnits } from "../setup/card.js";
import { ART, fileOf, folded, piecesOf, printOf, valueColumns, valuesFrom } from "./pieces.js";

/** @import {Counters, Deed, Row, Shape} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Files} from "../types.js" */
/** @import {Piece} from "./pieces.js" */

/** What modules call a type of unit. @type {Record<string, string>} */
const SHORT = { inf: "infantry", cav: "cavalry", arty: "artillery", cannon: "artillery" };

/** @type {(shop: Shop, kind: Counters, name: string) => Shape | undefined} */
export const columnOf = (shop, kind, name) =>
  columnsOf(shop, fileOf(kind)).find((each) => each.name === name);

/** Where the game fixes the rows, a picture can only be given to one. @type {(shop: Shop, kind: Counters) => boolean} */
export const takesMore = (shop, kind) => columnOf(shop, kind, kind.key)?.kind !== "choice";

/** What was last chosen for a picture, and what its own words had suggested. */
export class Carried {
  /** @type {Map<string, {value: string, guess: string}>} */
  #last = new Map();
  /** @type {WeakMap<Row, Map<string, string>>} */
  #guesses = new WeakMap();
  #shop;

  /** @param {Shop} shop */
  constructor(shop) {
    this.#shop = shop;
  }

  /** @type {(piece: Piece, cells: Row) => void} */
  note(piece, cells) {
    for (const name of piece.kind.beside) {
      const value = cells[name];
      if (value) this.#last.set(name, { value, guess: this.#guess(piece, name) });
    }
  }

  /** The side, the type and so on that a picture will take with its values. @param {Piece} piece */
  proposal(piece) {
    const one = (/** @type {string} */ name) => {
      const [guess, last] = [this.#guess(piece, name), this.#last.get(name)];
      const shape = columnOf(this.#shop, piece.kind, name);
      const plainest = shape && (shape.usual ?? choicesOf(this.#shop, shape)[0]?.[0]);
      return [name, String((guess !== last?.guess && guess) || last?.value || plainest || "")];
    };
    return /** @type {Row} */ (Object.fromEntries(piece.kind.beside.map(one)));
  }

  /** @type {(piece: Piece, name: string) => string} */
  #guess(piece, name) {
    const known = this.#guesses.get(piece.art) ?? new Map();
    this.#guesses.set(piece.art, known);
    if (!known.has(name)) known.set(name, this.#named(piece, name));
    return known.get(name);
  }

  /** The choice that a picture's name, group or file mentions. @type {(piece: Piece, name: string) => string} */
  #named({ kind, art }, name) {
    const shape = columnOf(this.#shop, kind, name);
    const wordsIn = (/** @type {unknown} */ text) =>
      `-${plainly(text).replace(/[^\p{L}\p{N}]+/gu, "-")}-`.replaceAll("s-", "-");
    const choices = shape ? choicesOf(this.#shop, shape) : [];
    const texts = [art.name, art.group, art.front].map((each) => wordsIn(each ?? ""));
    const inFull = (/** @type {string} */ text) =>
      text.replace(/\p{L}+/gu, (word) => (Object.hasOwn(SHORT, word) && SHORT[word]) || word);
    for (const text of [...texts, ...texts.map(inFull)]) {
      const found = choices.filter((choice) =>
        choice.some((word) => `${word}`.length > 1 && text.includes(wordsIn(word))),
      );
      if (found.length) return `${found[0]?.[0]}`;
    }
    return "";
  }
}

/**
 * Set some cells of each piece. A picture thereby becomes a counter.
 * @type {(shop: Shop, carried: Carried, changes: [Piece, Row][], deed: Deed) => void}
 */
export function setCells(shop, carried, changes, { label, merge }) {
  const [[first] = []] = changes;
  if (!first) return;
  const { kind } = first;
  const rows = changes.map(([piece, cells]) => {
    const fresh = piece.index < 0 && {
      ...newRow(shop, kind, piece.id, piece.name),
      ...carried.proposal(piece),
    };
    const row = { ...fresh, ...cells, ...stepsFor(shop, piece, cells) };
    carried.note(piece, { ...piece.row, ...row });
    return /** @type {[number, Row]} */ ([piece.index, row]);
  });
  const table = tableOf(shop, fileOf(kind));
  const changed = withCells(shop, table, rows);
  if (!same(changed, table)) shop.put(label, { [fileOf(kind)]: changed }, { merge });
}

/** @type {(shop: Shop, piece: Piece, face: "front" | "back", text: string) => Row} */
export const valueCells = (shop, { kind }, face, text) =>
  valuesFrom(text, valueColumns(shop, kind, face));

/** A counter with values on its back has a second step. @type {(shop: Shop, piece: Piece, cells: Row) => Row} */
function stepsFor(shop, { kind, row }, cells) {
  const back = valueColumns(shop, kind, "back");
  if (columnOf(shop, kind, "steps")?.usual !== 1 || !back.some((name) => name in cells)) return {};
  const steps = back.some((name) => cells[name]) ? "2" : "1";
  return Number(row.steps ?? 1) > 2 ? {} : { steps };
}

/** @type {(shop: Shop, kind: Counters, id: string, name: string) => Row} */
function newRow(shop, kind, id, name) {
  const label = columnOf(shop, kind, "label");
  return {
    [kind.key]: id,
    ...(columnOf(shop, kind, "name") && { name }),
    ...(label && label.usual === undefined && { label: name }),
  };
}

/** An id that is no counter's, no picture's, no side's and no hex's. @type {(shop: Shop) => (name: string, isId?: boolean) => string} */
export function idMaker(shop) {
  const tables = [{ table: "counters", key: "id" }, ...factsOf(shop).counters];
  const ids = tables.flatMap(({ table, key }) => rowsOf(shop, `${table}.csv`).map((r) => r[key]));
  const taken = new Set([...ids, ...Object.keys(shop.sides)].map(folded));
  return (name, isId) => {
    const likeHex = /^[a-z]{0,2}[\s./-]*\d+([\s./-]\d+)?$/i.test(name);
    const id = freshName(
      likeHex && !isId ? `unit ${name}` : name,
      (each) => taken.has(each),
      "counter",
    );
    taken.add(id);
    return id;
  };
}

/** @type {(shop: Shop, kind: Counters, name: string, cells: Row, count: number) => string[]} */
export function addCounters(shop, kind, name, cells, count) {
  const idFor = idMaker(shop);
  const rows = Array.from({ length: count }, (_, number) => {
    const full = count > 1 ? `${name} ${number + 1}` : name;
    return { ...newRow(shop, kind, idFor(full), full), ...cells };
  });
  const added = rows.map((row) => /** @type {[number, Row]} */ ([-1, row]));
  shop.put(`add ${name}`, { [fileOf(kind)]: withCells(shop, tableOf(shop, fileOf(kind)), added) });
  return rows.map((row) => `${row[kind.key]}`);
}

/**
 * Give counters a picture, or one face of it. With empty names, take it away.
 * @type {(shop: Shop, pieces: Piece[], faces: Row, label: string) => void}
 */
export function setPicture(shop, pieces, faces, label) {
  const pictures = rowsOf(shop, ART);
  const idFor = idMaker(shop);
  const changes = pieces.flatMap(({ id, name, art, artIndex, index }) => {
    const row = { id, name: art.name ?? name, front: art.front ?? "", back: art.back ?? "" };
    /** @type {[number, Row][]} */
    const rows = [[artIndex, { ...row, ...faces }]];
    // A picture that is replaced whole goes back among the others, unless it is there already.
    const isOnly = pictures.filter((each) => printOf(each) === printOf(art)).length === 1;
    if ("name" in faces && index >= 0 && artIndex >= 0 && art.front && isOnly)
      rows.push([-1, { ...art, id: idFor(art.name ?? id) }]);
    return rows;
  });
  const table = shop.file(ART) ?? { header: ["id", "name", "front", "back"], rows: [] };
  shop.put(label, { [ART]: withCells(shop, table, changes) });
}

/**
 * Take counters out of the game and its set-ups. With `marked` their pictures are left out too.
 * @type {(shop: Shop, pieces: Piece[], marked: boolean, label: string) => void}
 */
export function leaveOut(shop, pieces, marked, label) {
  const counters = pieces.filter(({ index }) => index >= 0);
  const kind = pieces[0]?.kind;
  /** @type {Files} */
  const files = {};
  if (kind && counters.length) {
    const [file, indexes] = [fileOf(kind), new Set(counters.map(({ index }) => index))];
    const rest = piecesOf(shop, kind).filter(({ index }) => index >= 0 && !indexes.has(index));
    const ids = new Set(counters.map(({ id }) => id));
    for (const { id } of rest) ids.delete(id);
    // Nobody stays assigned to an HQ or a partner that has gone.
    const links = columnsOf(shop, file).filter(({ among }) =>
      among?.startsWith(`${kind.table}.${kind.key}`),
    );
    const freed = rest.flatMap(({ index, row }) =>
      links
        .filter(({ name = "" }) => ids.has(`${row[name]}`))
        .map(({ name = "" }) => /** @type {[number, Row]} */ ([index, { [name]: "" }])),
    );
    files[file] = withoutRows(withCells(shop, tableOf(shop, file), freed), [...indexes]);
    const gone = new Set([...ids].map(plainly));
    for (const name of scenarioFiles(shop)) {
      const card = shop.file(name);
      const groups = listOf(at(card, "reinforcements")).flatMap((each) => at(each, "units"));
      const placed = [...Object.keys(at(card, "setup") ?? {}), ...groups];
      const { length } = placed.filter((id) => gone.has(plainly(id)));
      // One of our scenarios that has lost most of its units is no longer worth making the owner's.
      if (length && (shop.own(name) || 2 * length < placed.length))
        files[name] = withoutUnits(card, ids);
    }
  }
  const own = pieces.filter(({ artIndex }) => artIndex >= 0);
  const marks = own.map(
    ({ artIndex }) => /** @type {[number, Row]} */ ([artIndex, { marker: marked ? "yes" : "" }]),
  );
  if (own.length) files[ART] = withCells(shop, tableOf(shop, ART), marks);
  shop.put(label, files);
}
