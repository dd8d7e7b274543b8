// A match played at one screen: it holds every seat, and follows whoever is to act.

import { Seat } from "../api.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";

/** @import {Saved} from "../saved.js" */
/** @import {Board, Line, Ruling, Table} from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(scene: Scene) => void} changed
 * @property {(ruling: Ruling) => void} ruled On an action that was not carried out.
 * @property {(busy: boolean) => void} busy
 * @property {(error: unknown) => void} failed
 */

/** @typedef {{side: string, api: Seat, log: Line[], table?: Table}} Place Each has its own log. */

export class Session {
  #places;
  #place;
  #listener;
  #busy = false;
  /** After a failure the server may be ahead of the screen, so nothing is sent until a refresh. */
  #stale = false;
  /** @type {Board | undefined} */
  #board;
  #stage = new Stage();
  /** @type {Scene | undefined} The seat's own. */
  #seated;
  /** @type {Scene | undefined} What the stage shows of it. */
  #scene;

  /**
   * @param {Saved} saved
   * @param {Listener} listener
   */
  constructor(saved, listener) {
    /** @type {Place[]} */
    const places = Object.entries(saved.seats).map(([side, token]) => {
      return { side, api: new Seat(saved.id, token), log: [] };
    });
    if (!places[0]) throw new Error("This browser holds no seat in that game.");
    this.#places = places;
    this.#place = places[0];
    this.#listener = listener;
  }

  get scene() {
    if (!this.#scene) throw new Error("The table has not been loaded.");
    return this.#scene;
  }

  refresh() {
    return this.#alone(() => this.#load());
  }

  /**
   * Play actions in order, as far as the first refusal.
   * @param {string[]} actions
   */
  play(...actions) {
    return this.#alone(async () => {
      let ruling;
      for (const action of actions) {
        ruling = await this.#place.api.act(action);
        if (!ruling.legal) break;
      }
      await this.#load();
      if (ruling?.legal === false) this.#listener.ruled(ruling);
    });
  }

  /**
   * Ask why an action is not allowed.
   * @param {string} action
   */
  ask(action) {
    return this.#alone(async () => this.#listener.ruled(await this.#place.api.check(action)));
  }

  /**
   * @param {string} name
   * @param {string} unit Or "".
   */
  overlay(name, unit) {
    return this.#place.api.overlay(name, unit);
  }

  /** Take back one action, passing over selections that were made and dropped since. */
  undo() {
    return this.#alone(async () => {
      const passOver = !this.scene.prompt.cancel;
      while (this.scene.table.can_undo) {
        await this.#place.api.act("undo");
        await this.#load();
        const { log } = this.scene;
        if (!(passOver && log[log.at(-1)?.undoes ?? -1]?.selection)) break;
      }
    });
  }

  /**
   * Propose an override for any side.
   * @param {string} side
   * @param {string} words
   * @returns {Promise<Ruling | undefined>} Nothing, if the server was not reached.
   */
  propose(side, words) {
    return this.#alone(async () => {
      const ruling = await this.#placeOf(side).api.act(`override ${words}`);
      await this.#load();
      return ruling;
    });
  }

  /**
   * Change seats, where several sides are to act at once.
   * @param {string} side
   */
  sit(side) {
    return this.#alone(() => {
      this.#place = this.#placeOf(side);
      return this.#load();
    });
  }

  /**
   * Take a unit in hand, for actions that need both a unit and a hex. The server is not told.
   * @param {string | null} unit
   */
  pick(unit) {
    if (!this.#busy && this.#seated) this.#seat(this.#seated.withPick(unit));
  }

  /** Lift the curtain. */
  lift() {
    this.#stage.lift();
    this.#show();
  }

  /** @param {number | null} beat Of the last turn of secret orders. Null goes back to the game. */
  watch(beat) {
    this.#stage.watch(beat);
    this.#show();
  }

  /** @param {string} side */
  #placeOf(side) {
    return this.#places.find((place) => place.side === side) ?? this.#place;
  }

  async #load() {
    this.#board ??= await this.#place.api.board();
    const earlier = this.#places.flatMap((place) => place.table ?? []);
    let table = await this.#read();
    const due = this.#places.filter(({ side }) => table.to_act.includes(side));
    if (due[0] && !due.includes(this.#place)) {
      this.#place = due[0];
      table = await this.#read();
    }
    this.#stale = false;
    this.#seat(new Scene(this.#board, table, this.#place.log, this.#seated), earlier);
  }

  async #read() {
    const place = this.#place;
    const table = await place.api.table(place.log.length);
    place.log = place.log.concat(table.log);
    place.table = table;
    return table;
  }

  /**
   * @param {Scene} scene
   * @param {Table[]} [earlier]
   */
  #seat(scene, earlier = []) {
    this.#seated = scene;
    this.#stage.admit(scene, earlier);
    this.#show();
  }

  #show() {
    this.#scene = this.#stage.scene();
    this.#listener.changed(this.#scene);
  }

  /**
   * Run one task at a time. Others are dropped, not queued: they were meant for an older position.
   * @template T
   * @param {() => Promise<T>} task
   * @returns {Promise<T | undefined>}
   */
  async #alone(task) {
    if (this.#busy) return undefined;
    this.#busy = true;
    this.#listener.busy(true);
    try {
      if (!this.#stale) return await task();
      await this.#load();
    } catch (error) {
      this.#stale = true;
      this.#listener.failed(error);
    } finally {
      this.#busy = false;
      this.#listener.busy(false);
    }
    return undefined;
  }
}
