// Who sits at a game, and what this seat's player has set.

import { amend, keptOf } from "../table/kept.js";

/** @import {Seat} from "../api.js" */

/**
 * @typedef {Record<string, {name: string, player: string | null, here: boolean}>} Company
 *
 * @typedef {object} Wishes
 * @property {string} name
 * @property {Record<string, string>} standing
 * @property {boolean} webhook
 * @property {string} email
 * @property {number} seen How many lines of the log have been shown.
 * @property {number} read How many messages.
 *
 * @typedef {object} About
 * @property {string | null} you
 * @property {Company} seats
 * @property {string[]} people The sides that belong to a person, even if the computer stands in.
 * @property {number} spectators
 * @property {Wishes | null} wishes A spectator has none.
 * @property {string[]} notices The ways of sending one that the host offers.
 */

/** Progress is reported this long after it is made, so that a flurry costs one request. */
const LULL_MS = 2000;

export class Room {
  #id;
  #api;
  #timer = 0;

  /**
   * @param {string} id
   * @param {Seat} api
   * @param {About} about
   */
  constructor(id, api, about) {
    this.#id = id;
    this.#api = api;
    this.about = about;
    const kept = keptOf(id).marks;
    /** How far the player has come. The browser keeps it too, in case a report is lost. */
    this.marks = {
      seen: Math.max(about.wishes?.seen ?? 0, kept?.seen ?? 0),
      read: Math.max(about.wishes?.read ?? 0, kept?.read ?? 0),
    };
  }

  /** @param {Partial<Wishes>} wishes */
  async wish(wishes) {
    this.about = await this.#api.ask("seat", wishes);
  }

  /**
   * @param {"seen" | "read"} kind
   * @param {number} count
   */
  mark(kind, count) {
    if (this.marks[kind] === count) return;
    this.marks[kind] = count;
    amend(this.#id, { marks: this.marks });
    if (this.#timer || !this.about.you) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#api.ask("seat", this.marks).catch(() => {});
    }, LULL_MS);
  }
}
