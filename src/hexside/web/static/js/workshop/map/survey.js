// What every map of one folder shares: its grid and its drawing, which the server works out.

import { wordsOf } from "../../trouble.js";
import { Lattice } from "./lattice.js";
import { Terrain } from "./terrain.js";

/** @import {Art} from "../../types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Picture} from "./lattice.js" */

const DRAW_AFTER_MS = 600;

/** @type {WeakMap<Shop, Survey>} */
const surveys = new WeakMap();

/** @param {Shop} shop */
export function surveyOf(shop) {
  const survey = surveys.get(shop) ?? new Survey(shop);
  surveys.set(shop, survey);
  return survey;
}

class Survey {
  /** @type {Lattice | null} Null while it is being fetched, or if map.toml has no grid. */
  lattice = null;
  /** Why there is no lattice. */
  fault = "";
  /** @type {{art: Art, terrain: Terrain} | null} Our own drawing, which lags behind the draft. */
  drawing = null;
  /** A stroke is being made, which a new drawing would interrupt. */
  busy = false;
  /** @type {Record<string, Art>} A hex that shows each feature of the legend. */
  swatches = {};
  #shop;
  /** @type {object | undefined} */
  #legend;
  #grid = "";
  /** @type {{from: unknown[], terrain: Terrain} | undefined} */
  #read;
  /** @type {Terrain | undefined} */
  #wanted;
  #timer = 0;

  /** @param {Shop} shop */
  constructor(shop) {
    this.#shop = shop;
  }

  /** @returns {Picture | null} Only if the grid has been fitted to it, and its file is there. */
  get picture() {
    const { picture } = this.#shop.file("map.toml") ?? {};
    const isPoint = (/** @type {unknown} */ it) =>
      Array.isArray(it) && it.length === 2 && it.every(Number.isFinite);
    const placed = [picture?.origin, picture?.column, picture?.row].every(isPoint);
    return placed && this.#shop.images[picture.file] ? picture : null;
  }

  get terrain() {
    const [shop, { lattice }] = [this.#shop, this];
    if (!lattice) return null;
    const [hexes, sides] = [shop.file("hexes.csv"), shop.file("hexsides.csv")];
    const from = [lattice, shop.legend, hexes, sides];
    if (!this.#read?.from.every((each, at) => each === from[at])) {
      this.#read = { from, terrain: new Terrain(lattice, shop.legend, hexes, sides) };
    }
    return this.#read.terrain;
  }

  /** Ask for whatever the draft has outdated. The shop is told of each answer. */
  sync() {
    const { grid, numbering } = this.#shop.file("map.toml") ?? {};
    const now = JSON.stringify([grid, numbering]);
    if (now !== this.#grid) {
      [this.#grid, this.lattice, this.drawing, this.fault] = [now, null, null, ""];
      if (grid) this.#fetchLattice({ grid, numbering }, now);
      else this.fault = this.#shop.unreadable["map.toml"] ?? "The map has no grid yet.";
    }
    if (this.#legend !== this.#shop.legend) this.#fetchSwatches();
    const { terrain } = this;
    if (!terrain || this.picture || terrain === this.#wanted) return;
    this.#wanted = terrain;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(terrain), this.drawing ? DRAW_AFTER_MS : 0);
  }

  /** @type {(body: object, asked: string) => Promise<void>} */
  async #fetchLattice(body, asked) {
    try {
      const sent = await this.#shop.ask("grid", body);
      if (asked === this.#grid) this.lattice = new Lattice(sent);
    } catch (error) {
      if (asked === this.#grid) this.fault = `map.toml: ${wordsOf(error)}`;
    }
    this.#shop.changed();
  }

  async #fetchSwatches() {
    const { legend } = this.#shop;
    this.#legend = legend;
    // The checker says what is wrong with a legend that cannot be drawn.
    const swatches = await this.#shop.ask("swatches", { legend }).catch(() => ({}));
    if (legend === this.#legend) this.swatches = swatches;
    this.#shop.changed();
  }

  /** @param {Terrain} terrain */
  async #draw(terrain) {
    if (this.busy) {
      this.#timer = setTimeout(() => this.#draw(terrain), DRAW_AFTER_MS);
      return;
    }
    const shop = this.#shop;
    const body = {
      map: shop.file("map.toml"),
      legend: shop.legend,
      hexes: Object.fromEntries(terrain.hexes),
      sides: [...terrain.sides].map(([side, features]) => [...side.split("\n"), features]),
    };
    // Without a drawing the map is still shown, by its tints and letters.
    const answer = await shop.ask("draw", body).catch(() => null);
    if (terrain !== this.#wanted || !this.lattice) return;
    this.drawing = answer?.art ? { art: answer.art, terrain } : null;
    shop.changed();
  }
}
