// Places in a file that a control reads and writes.

import { factsOf, rowsOf, tableOf, withCells } from "./rows.js";
import { at, differences, listOf, same, withValue } from "./values.js";

/** @import {Shop} from "../shop.js" */
/** @import {Doc} from "../types.js" */
/** @import {Shape, Slot} from "./types.js" */

/**
 * The whole of the folder's own TOML file.
 * @type {(shop: Shop, file: string, usual?: () => unknown) => Slot}
 */
export const fileSlot = (shop, file, usual = () => undefined) => ({
  path: [],
  get: () => inFull(shop, file, shop.own(file)),
  usual,
  set: (value, { label, merge }) => {
    const doc = respelled(shop, file, value, 2, 1);
    if (!same(doc, shop.own(file))) shop.put(label, { [file]: doc ?? null }, { merge });
  },
});

/** A file with its short forms spelled out, as its typed shape has them. @type {(shop: Shop, file: string, doc: Doc) => Doc} */
export const inFull = (shop, file, doc) => respelled(shop, file, doc, 1, 2);

/** @type {(shop: Shop, file: string, doc: Doc, from: 1 | 2, to: 1 | 2) => Doc} */
function respelled(shop, file, doc, from, to) {
  const forms = (factsOf(shop).short_forms[file] ?? []).filter((form) =>
    same(at(doc, ...form[0]), form[from]),
  );
  return forms.reduce((so, form) => withValue(so, form[0], form[to]), doc);
}

/**
 * A row of a table, as if it were a TOML table.
 * @type {(shop: Shop, file: string, index: () => number) => Slot}
 */
export function rowSlot(shop, file, index) {
  const get = () => rowsOf(shop, file)[index()] ?? {};
  return {
    path: [],
    get,
    usual: () => undefined,
    set: (value, { label, merge }) => {
      const changes = differences(get(), value ?? {});
      const cells = Object.fromEntries(changes.map(([[key], to]) => [key, listOf(to).join(", ")]));
      const table = withCells(shop, tableOf(shop, file), [[index(), cells]]);
      shop.put(label, { [file]: table }, { merge: merge && `${merge} ${index()}` });
    },
  };
}

/**
 * @param {Slot} slot
 * @param {string} key
 * @param {Shape} [shape]
 * @param {unknown} [emptied] What stays when nothing is stated, if the key is not to go.
 * @returns {Slot}
 */
export const inside = (slot, key, shape, emptied) => ({
  path: [...slot.path, key],
  get: () => at(slot.get(), key),
  usual: () => at(slot.usual(), key) ?? shape?.usual,
  set(value, deed) {
    const kept = value ?? (at(slot.usual(), key) === undefined ? emptied : undefined);
    slot.set(withValue(slot.get(), [key], kept), deed);
  },
});

/** @type {(slot: Slot) => any} */
export const inForce = (slot) => slot.get() ?? slot.usual();

/**
 * A list is stated whole, so that a change to one item states the others too.
 * @type {(slot: Slot, index: number, emptied: unknown) => Slot}
 */
export const itemOf = (slot, index, emptied) => ({
  path: [...slot.path, String(index)],
  get: () => listOf(inForce(slot))[index],
  usual: () => undefined,
  set: (value, deed) => slot.set(listOf(inForce(slot)).with(index, value ?? emptied), deed),
});
