// Every seat of a match played at one screen, and what each has been told.
// apart/seats.js has the one seat of a game by link or by mail.

import { Seat } from "../api.js";
import { amend, keptOf } from "./kept.js";

/** @import {Played} from "../api.js" */
/** @import {Players} from "../players.js" */
/** @import {Saved} from "../saved.js" */
/** @import {Line, Table} from "../types.js" */

/**
 * @typedef {{step: string, label: string}} Forced A step that was taken for its player.
 * @typedef {Line & {forced?: Forced}} Told
 * @typedef {{side: string, api: Seat, log: Told[], table?: Table, onlooks?: boolean}} Place Each has its own
 *   log. One that the computer plays only looks on: the server tells it what is public.
 */

export class Seats {
  #id;
  /** @type {Record<number, Forced>} By line. Games with secrets have none, so all seats agree. */
  #forced;
  /** @type {Players} */
  players = {};
  /** Whether the other players are at other screens. */
  apart = false;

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

  get people() {
    return this.all.filter(({ side }) => !this.players[side]);
  }

  /** The seats whose secret orders the page must keep for the playback. */
  get writers() {
    return this.people;
  }

  /** Whether at most one person plays, who then needs nobody's consent. */
  get solitary() {
    return this.people.length < 2;
  }

  /** Whether the server gives hints. */
  get hinted() {
    return true;
  }

  /** Whether the seat in use may resign, or propose an override or a take-back. */
  get speaks() {
    return !this.players[this.place.side];
  }

  /**
   * Whether somebody at this screen plays a side.
   * @param {string} side
   */
  isOwn(side) {
    return !this.players[side];
  }

  /**
   * The sides at other screens that the game waits for, or null if it waits for none.
   * @param {Table} _table
   * @returns {string[] | null}
   */
  awaited(_table) {
    return null;
  }

  /**
   * The side that the computer is to act for. Where all act at once, it waits for the people.
   * @param {Table} table
   */
  computerDue({ to_act }) {
    return to_act.every((side) => this.players[side]) ? to_act[0] : undefined;
  }

  /**
   * A person's seat, or else the one in use.
   * @param {string} side
   */
  of(side) {
    return this.people.find((place) => place.side === side) ?? this.place;
  }

  /**
   * Play any actions, and then move to the seat that is to act.
   * @param {string[]} actions
   * @param {boolean} forced Whether to take the steps that leave no choice.
   * @param {number} [version] Of the position in which they were chosen.
   */
  async play(actions, forced, version) {
    return this.#follow(await this.read(this.place, actions, forced, version), forced);
  }

  /**
   * Let the computer play, and then move to the seat that is to act.
   * @param {number} deeds
   * @param {boolean} forced
   */
  async advance(deeds, forced) {
    const { place } = this;
    const answer = await place.api.advance(deeds, place.log.length, forced);
    return this.#follow(await this.#take(place, answer), forced);
  }

  /** @param {Players} players */
  async handOver(players) {
    for (const { side, api } of this.all) {
      if (players[side] !== this.players[side]) await api.handTo(players[side] ?? null);
    }
  }

  /**
   * @param {Place} place
   * @param {string[]} [actions]
   * @param {boolean} [forced]
   * @param {number} [version]
   * @returns {Promise<Played>}
   */
  async read(place, actions = [], forced = false, version = undefined) {
    return this.#take(place, await place.api.play(actions, place.log.length, forced, version));
  }

  /**
   * @param {Played} first
   * @param {boolean} forced
   */
  async #follow(first, forced) {
    let last = first;
    for (;;) {
      const { people } = this;
      const due = people.filter(({ side }) => last.table.to_act.includes(side));
      const [next] = due.length ? due : people;
      if (!next || (due.length ? due : people).includes(this.place)) break;
      this.place = next;
      last = await this.read(this.place, [], forced);
    }
    return { ...last, played: first.played, refusal: first.refusal, deeds: first.deeds ?? [] };
  }

  /**
   * @param {Place} place
   * @param {Played} answer
   * @returns {Promise<Played>}
   */
  async #take(place, answer) {
    this.players = answer.players;
    const [onlooks, onlooked] = [place.side in answer.players, place.onlooks];
    place.onlooks = onlooks;
    if (place.log.length && onlooks !== onlooked) {
      // The seat has changed hands, and its log is now numbered another way.
      place.log = [];
      return { ...answer, table: (await this.read(place)).table };
    }
    answer.table.side = place.side;
    const { table, taken } = answer;
    if (taken.length) this.#note(table.log, taken);
    const told = table.log.map((line) => ({ ...line, forced: this.#forced[line.number] }));
    place.log = place.log.concat(told.filter(({ number }) => number >= place.log.length));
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
