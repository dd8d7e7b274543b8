// The counters as the owner sees them: the rows of a table, each joined to its picture.

import { grouped } from "../../lists.js";
import { factsOf, headingsOf, rowsOf, tableOf } from "../forms/rows.js";
import { at, isYes, listOf, plainly } from "../forms/values.js";

/** @import {Counters, Row} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Files} from "../types.js" */

/**
 * @typedef {object} Piece
 * @property {string} key It stays the same when a picture is given values.
 * @property {string} id
 * @property {string} name
 * @property {Counters} kind
 * @property {number} index Its row in the kind's table, or -1 for a picture with no values.
 * @property {Row} row
 * @property {number} artIndex Its own row in counters.csv, or -1.
 * @property {Row} art That row, or else its type's.
 * @property {boolean} isMarker It is a picture that has been left out.
 */

export const ART = "counters.csv";
/** @type {WeakMap<Files, Map<string, Piece[]>>} */
const joined = new WeakMap();

/** @param {Counters} kind */
export const fileOf = ({ table }) => `${table}.csv`;

/** @param {string | undefined} id */
export const folded = (id = "") => id.toLowerCase();

/** Rows of counters.csv with the same print show the same printed counter. @param {Row} art */
export const printOf = ({ name, front, back }) => (front ? `${name}\n${front}\n${back}` : "");

/**
 * In the order of the pictures. One that has been given to counters is shown as those.
 * @type {(shop: Shop, kind: Counters) => Piece[]}
 */
export function piecesOf(shop, kind) {
  const known = joined.get(shop.history.files) ?? new Map();
  joined.set(shop.history.files, known);
  if (!known.has(kind.table)) known.set(kind.table, join(shop, kind));
  return known.get(kind.table);
}

/** @type {(shop: Shop, kind: Counters) => Piece[]} */
function join(shop, kind) {
  const pictures = rowsOf(shop, ART);
  const byId = new Map(pictures.map(({ id }, index) => [folded(id), index]));
  /** @type {Map<string, number>} */
  const seen = new Map();
  const keyOf = (/** @type {string} */ id) => {
    seen.set(folded(id), (seen.get(folded(id)) ?? 0) + 1);
    return `${folded(id)} ${seen.get(folded(id))}`;
  };
  const counters = rowsOf(shop, fileOf(kind)).map((row, index) => {
    const id = row[kind.key] ?? "";
    const artIndex = byId.get(folded(id)) ?? -1;
    const art = pictures[artIndex] ?? pictures[byId.get(folded(row.type ?? "?")) ?? -1] ?? {};
    const name = row.name ?? id;
    return { key: keyOf(id), id, name, kind, index, row, artIndex, art, isMarker: false };
  });
  const taken = new Set(
    factsOf(shop).counters.flatMap((each) =>
      rowsOf(shop, fileOf(each)).flatMap((row) => [folded(row[each.key]), folded(row.type)]),
    ),
  );
  const given = new Set(pictures.filter(({ id }) => taken.has(folded(id))).map(printOf));
  // A piece whose image is missing keeps its place too.
  const placeOf = (/** @type {Row} */ art) => printOf(art) || folded(art.id);
  const byPrint = grouped(counters, ({ art, artIndex }) => (artIndex < 0 ? "" : placeOf(art)));
  const inOrder = pictures.flatMap((art, artIndex) => {
    const [print, id = ""] = [printOf(art), art.id];
    if (taken.has(folded(id)) || (print && given.has(print))) {
      const place = placeOf(art);
      const holders = (place && byPrint.get(place)) || [];
      if (place) byPrint.delete(place);
      return holders;
    }
    const [name, isMarker] = [art.name?.replaceAll("_", " ") ?? id, isYes(art.marker)];
    return [{ key: keyOf(id), id, name, kind, index: -1, row: {}, artIndex, art, isMarker }];
  });
  return [...inOrder, ...(byPrint.get("") ?? [])];
}

/**
 * The columns of one face's values. A table may have them all in one.
 * @type {(shop: Shop, kind: Counters, face: "front" | "back") => string[]}
 */
export function valueColumns(shop, kind, face) {
  const headings = headingsOf(shop, tableOf(shop, fileOf(kind)));
  const whole = face === "front" ? ["factors"] : ["reduced", "back", "reverse"];
  const apart = kind[face].some((name) => headings.includes(name));
  const packed = !apart && whole.find((name) => headings.includes(name));
  if (packed) return [packed];
  const isShared = headings.includes("combat") && !headings.includes("attack");
  return isShared && face === "front" ? ["combat", "movement"] : kind[face];
}

/** As they are typed: `4-3-6`. @type {(row: Row, columns: string[]) => string} */
export function valuesText(row, columns) {
  const values = columns.map((name) => row[name] ?? "");
  return values.some(Boolean) ? values.join("-") : "";
}

/**
 * The cells that `4-3-6` means. Nothing typed is dropped but a back's repeated movement.
 * @type {(text: string, columns: string[]) => Row}
 */
export function valuesFrom(text, columns) {
  if (columns.length === 1) return { [`${columns[0]}`]: text.trim() };
  let parts = text.trim().split(/\s*[-–/]\s*|\s+/);
  if (columns.length === 3 && parts.length === 2 && parts[1]) parts = [`${parts[0]}`, ...parts];
  if (columns.length === 2 && parts.length === 3 && /_defense$/.test(`${columns[1]}`)) parts.pop();
  const last = columns.length - 1;
  return Object.fromEntries(
    columns.map((name, n) => [name, n < last ? (parts[n] ?? "") : parts.slice(n).join("-")]),
  );
}

/** The id of its side, by whichever name its row has for it. @type {(shop: Shop, piece: Piece) => string} */
export function sideOf(shop, { row, kind: { allegiance } }) {
  let { side = "" } = row;
  if (!side && allegiance) {
    const tests = Object.entries({ ...allegiance.only, [allegiance.by]: row[allegiance.by] });
    const fits = (/** @type {Row} */ each) => tests.every(([name, value]) => each[name] === value);
    side = rowsOf(shop, `${allegiance.table}.csv`).find(fits)?.[allegiance.side] ?? "";
  }
  if (Object.hasOwn(shop.sides, side)) return side;
  const found = Object.entries(shop.sides).find(([id, each]) =>
    [id, each.name, ...listOf(at(each, "also"))].some((name) => plainly(name) === plainly(side)),
  );
  return found?.[0] ?? "";
}

/** @type {(piece: Piece, words: string) => boolean} */
export function matches({ id, name, row, art }, words) {
  const text = [id, name, art.name, art.group, ...Object.values(row)].join(" ").toLowerCase();
  return words
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
