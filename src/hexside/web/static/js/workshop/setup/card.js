// A scenario's file, or one variant of it, as a place to read and write.

import { factsOf } from "../forms/rows.js";
import { inFull } from "../forms/slots.js";
import {
  at,
  differences,
  isTable,
  listOf,
  overlay,
  plainly,
  same,
  withValue,
} from "../forms/values.js";

/** @import {Slot} from "../forms/types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Doc, Files} from "../types.js" */

/** Our scenarios are no use on another grid. @param {Shop} shop */
export function scenarioFiles(shop) {
  const [own, ours] = [shop.own("map.toml"), shop.standIn("map.toml")];
  const size = (/** @type {Doc} */ map) => ["columns", "rows"].map((key) => at(map, "grid", key));
  const isOurMap = !own || same(size(own), size(ours));
  return shop.names("scenarios/").filter((name) => shop.file(name) && (isOurMap || shop.own(name)));
}

/** @param {string} file */
export const stemOf = (file) => file.replace(/^.*\/|\.\w+$/g, "");

/** A scenario in which these units neither start nor arrive. @type {(card: Doc, ids: Set<string>) => Doc} */
export function withoutUnits(card, ids) {
  const gone = new Set([...ids].map(plainly));
  const setup = Object.entries(at(card, "setup") ?? {}).filter(([id]) => !gone.has(plainly(id)));
  const groups = listOf(at(card, "reinforcements")).flatMap((group) => {
    const units = listOf(at(group, "units"));
    const rest = units.filter((id) => !gone.has(plainly(id)));
    if (rest.length === units.length) return [group];
    return rest.length ? [withValue(group, ["units"], rest)] : [];
  });
  const placed = withValue(card, ["setup"], setup.length ? Object.fromEntries(setup) : undefined);
  return withValue(placed, ["reinforcements"], groups.length ? groups : undefined) ?? {};
}

export class Card {
  file = "";
  variant = "";
  /** Every change goes to the variant, and not only those to what it states. */
  apart = false;
  /** @type {Slot} */
  slot;
  #shop;
  /** @type {{doc: Doc, variant: string, merged: Doc} | undefined} */
  #read;

  /** @param {Shop} shop */
  constructor(shop) {
    this.#shop = shop;
    this.slot = {
      path: [],
      get: () => this.stated,
      usual: () => (factsOf(shop).inherits ? { conditions: this.#settings } : undefined),
      set: (value, { label, merge }) => this.put(value ?? {}, label, {}, merge),
    };
  }

  get variants() {
    const variants = at(this.#shop.file(this.file), "variants");
    return isTable(variants) ? Object.keys(variants) : [];
  }

  /** With the variant laid over it. @returns {Doc} */
  get stated() {
    const [doc, { variant }] = [this.#shop.file(this.file), this];
    if (!this.#read || this.#read.doc !== doc || this.#read.variant !== variant) {
      const whole = inFull(this.#shop, this.file, doc) ?? {};
      this.#read = { doc, variant, merged: overlay(whole, at(whole, "variants", variant)) };
    }
    return this.#read.merged;
  }

  /**
   * @param {Doc} stated The scenario as it is to be.
   * @param {string} label
   * @param {Files} [others] Files that change in the same step.
   * @param {string} [merge]
   */
  put(stated, label, others = {}, merge = undefined) {
    const [shop, own] = [this.#shop, ["variants", this.variant]];
    const changes = differences(this.stated, stated);
    let doc = inFull(shop, this.file, shop.file(this.file));
    for (const [path, value] of changes) {
      const states = at(doc, ...own, ...path) !== undefined;
      const toVariant = this.variant && (states || (this.apart && value !== undefined));
      doc = withValue(doc, toVariant ? [...own, ...path] : path, value);
    }
    if (this.variant && !at(doc, ...own)) doc = withValue(doc, own, {});
    const files = changes.length ? { ...others, [this.file]: doc ?? {} } : others;
    const step = { merge: merge && `${this.file} ${this.variant} ${merge}` };
    if (Object.keys(files).length) shop.put(label, files, step);
  }

  get #settings() {
    return inFull(this.#shop, "game.toml", this.#shop.own("game.toml"));
  }
}
