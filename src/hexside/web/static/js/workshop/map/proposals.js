// Terrain proposed from the colours of the printed map. It is not in the files until it is accepted.

import { wordsOf } from "../../trouble.js";
import { surveyOf } from "./survey.js";
import { noChanges } from "./terrain.js";

/** @import {Hex} from "../../types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Painter} from "./painter.js" */

/** @typedef {{terrain: string[], doubtful: boolean}} Proposal */

const LEAST_PAINTED = 4;
const ASK_AFTER_MS = 500;

export class Proposals {
  wanted = true;
  waiting = false;
  fault = "";
  /** @type {Map<Hex, Proposal>} */
  #all = new Map();
  /** @type {Map<Hex, string>} These teach nothing: a wrong guess would breed more. */
  #accepted = new Map();
  #shop;
  #survey;
  #painter;
  /** @type {unknown[]} */
  #seen = [];
  #asked = "";
  #timer = 0;

  /**
   * @param {Shop} shop
   * @param {Painter} painter
   */
  constructor(shop, painter) {
    this.#shop = shop;
    this.#survey = surveyOf(shop);
    this.#painter = painter;
  }

  /** @param {Hex} hex */
  at(hex) {
    const plot = this.#painter.plot(hex);
    return this.wanted && plot && !this.#ground(plot.terrain) ? this.#all.get(hex) : undefined;
  }

  /** Those that stand: the owner has not painted their hexes since. */
  get open() {
    return [...this.#all].filter(([hex]) => this.at(hex));
  }

  /** Whether any hex has no ground yet. */
  get hasWork() {
    return [...(this.#survey.terrain?.hexes.values() ?? [])].some((p) => !this.#ground(p.terrain));
  }

  /** @param {boolean} doubtfulToo */
  accept(doubtfulToo) {
    const changes = noChanges();
    for (const [hex, { terrain, doubtful }] of this.open) {
      const plot = this.#painter.plot(hex);
      if (!plot || (doubtful && !doubtfulToo)) continue;
      changes.hexes.set(hex, { ...plot, terrain: [...terrain, ...plot.terrain] });
      this.#accepted.set(hex, terrain.join(" "));
    }
    this.#painter.apply(`accept ${changes.hexes.size} proposals`, changes);
  }

  /** Ask again if the owner has painted something new. */
  sync() {
    const { terrain, picture } = this.#survey;
    const seen = [terrain, picture, this.wanted];
    if (seen.every((each, at) => each === this.#seen[at])) return;
    this.#seen = seen;
    const painted = [...(terrain?.hexes ?? [])]
      .map(([hex, plot]) => [hex, this.#ground(plot.terrain)])
      .filter(([hex = "", ground]) => ground && ground !== this.#accepted.get(hex));
    const enough = painted.length >= LEAST_PAINTED && new Set(painted.map(([, it]) => it)).size > 1;
    const ready = terrain && picture && enough && this.wanted && this.hasWork;
    const body = { map: this.#shop.file("map.toml"), painted: Object.fromEntries(painted) };
    const asked = ready ? JSON.stringify([body, terrain.hexes.size]) : "";
    if (asked === this.#asked) return;
    clearTimeout(this.#timer);
    [this.#asked, this.waiting, this.fault] = [asked, Boolean(ready), ""];
    if (!ready) return this.#all.clear();
    const hexes = [...terrain.hexes.keys()];
    this.#timer = setTimeout(() => this.#ask({ ...body, hexes }, asked), ASK_AFTER_MS);
  }

  /** @type {(body: object, asked: string) => Promise<void>} */
  async #ask(body, asked) {
    /** @type {{proposals: [Hex, string, boolean][], fault?: string}} */
    const answer = await this.#shop
      .ask("propose", body)
      .catch((error) => ({ proposals: [], fault: wordsOf(error) }));
    if (asked !== this.#asked) return;
    this.#all = new Map(
      answer.proposals.map(([hex, kinds, doubtful]) => [
        hex,
        { terrain: kinds.split(" "), doubtful },
      ]),
    );
    [this.waiting, this.fault] = [false, answer.fault ?? ""];
    this.#shop.changed();
  }

  /** @param {string[]} terrain */
  #ground(terrain) {
    return terrain.filter((id) => !this.#painter.isSign(id)).join(" ");
  }
}
