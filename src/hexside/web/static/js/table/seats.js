// Every seat of a match played at one screen, and what each has been told.

import { Seat } from "../api.js";
import { amend, keptOf } from "./kept.js";

/** @import {Saved} from "../saved.js" */
/** @import {Line, Table} from "../types.js" */

/**
 * @typedef {{step: string, label: string}} Forced A step that was taken for its player.
 * @typedef {Line & {forced?: Forced}} Told
 * @typedef {{side: string, api: Seat, log: Told[], table?: Table}} Place Each has its own log.
 */

export class Seats {
  #id;
  /** @type {Record<number, Forced>} By line. Games with secrets have none, so all seats agree. */
  #forced;

  /** @param {Saved} saved */
  constructor({ id, seats }) {
    /** @type {Place[]} */
    this.all = Object.entries(seats).map(([side, token]) => {
      return { side, api: new Seat(id, token), log: [] };
    });
    if (!this.all[0]) throw new Error("This browser holds no seat in that game.");
    /** The one in use. */
    this.place = this.all[0];
    this.#id = id;
    this.#forced = keptOf(id).forced ?? {};
  }

  /** @param {string} side */
  of(side) {
    return this.all.find((place) => place.side === side) ?? this.place;
  }

  /**
   * Play any actions, and then move to the seat that is to act.
   * @param {string[]} actions
   * @param {boolean} forced Whether to take the steps that leave no choice.
   */
  async play(actions, forced) {
    const first = await this.read(this.place, actions, forced);
    let last = first;
    for (;;) {
      const due = this.all.filter(({ side }) => last.table.to_act.includes(side));
      if (!due[0] || due.includes(this.place)) break;
      this.place = due[0];
      last = await this.read(this.place, [], forced);
    }
    return { ...last, played: first.played, refusal: first.refusal };
  }

  /**
   * @param {Place} place
   * @param {string[]} [actions]
   */
  async read(place, actions = [], forced = false) {
    const answer = await place.api.play(actions, place.log.length, forced);
    const { table, taken } = answer;
    if (taken.length) this.#note(table.log, taken);
    const told = table.log.map((line) => ({ ...line, forced: this.#forced[line.number] }));
    place.log = place.log.concat(told);
    place.table = table;
    return answer;
  }

  /**
   * @param {Line[]} lines
   * @param {(Forced & {action: string})[]} taken The last of them. One that says nothing has no line.
   */
  #note(lines, taken) {
    let index = lines.length - 1;
    for (const { action, step, label } of taken.toReversed()) {
      const line = lines[index];
      if (line?.action !== action) continue;
      this.#forced[line.number] = { step, label };
      index -= 1;
    }
    amend(this.#id, { forced: this.#forced });
  }
}
