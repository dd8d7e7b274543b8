// The one seat that this browser has in a game by link or by mail.

import { CHANCE } from "../table/scene.js";
import { Seats } from "../table/seats.js";
import { deliver } from "./courier.js";
import { deedBetween } from "./deeds.js";

/** @import {Deed} from "../api.js" */
/** @import {Saved} from "../saved.js" */
/** @import {Place} from "../table/seats.js" */
/** @import {Table} from "../types.js" */

export class OwnSeat extends Seats {
  apart = true;
  #persons;
  /** @type {Deed | undefined} */
  #deed;

  /**
   * @param {Saved} saved
   * @param {string[]} persons The sides that belong to a person.
   */
  constructor(saved, persons) {
    super(saved);
    this.#persons = persons;
    this.place.api.courier = deliver;
  }

  get people() {
    return this.isOwn(this.place.side) ? this.all : [];
  }

  /** @returns {Place[]} None: the server gives every side's orders as it reveals them. */
  get writers() {
    return [];
  }

  get solitary() {
    return this.#persons.length === 1;
  }

  get hinted() {
    return this.speaks && this.solitary;
  }

  get speaks() {
    const { side, table } = this.place;
    return this.isOwn(side) && (!table?.mail || table.mail.holder === side);
  }

  /** @param {string} side */
  isOwn(side) {
    return side !== "" && side === this.place.side && !this.players[side];
  }

  /**
   * By mail, the list is empty while this side's turn file is due.
   * @param {Table} table
   */
  awaited({ result, to_act, mail }) {
    const { side } = this.place;
    if (result) return null;
    if (mail?.holder === side) return mail.ready ? [] : null;
    if (mail) return mail.holder ? [mail.holder] : to_act;
    const due = to_act.includes(side) || to_act.includes(CHANCE);
    return due && this.isOwn(side) ? null : to_act;
  }

  /** The server has the computer play, unasked. */
  computerDue() {
    return undefined;
  }

  /**
   * With no actions, what has been played elsewhere comes back as a deed, to be drawn.
   * @param {string[]} actions
   * @param {boolean} forced
   * @param {number} [version]
   */
  async play(actions, forced, version) {
    const { table: before, log } = this.place;
    const answer = await super.play(actions, forced, version);
    const lines = this.place.log.slice(log.length);
    // A turn file holds too much to be drawn at once.
    const follows = before && !before.mail && !actions.length;
    this.#deed = follows ? deedBetween(before, answer.table, lines, this.#deed) : undefined;
    return { ...answer, deeds: this.#deed ? [this.#deed] : [] };
  }
}
