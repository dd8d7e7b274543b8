// A match played at one screen: it sends one request at a time, and follows whoever is to act.

import { takesForced } from "./kept.js";
import { lastReel, pastAt } from "./past.js";
import { Scene } from "./scene.js";
import { Seats } from "./seats.js";
import { Stage } from "./stage.js";

/** @import {Saved} from "../saved.js" */
/** @import {Board, Ruling, Table} from "../types.js" */
/** @import {Course} from "./course.js" */
/** @import {Past} from "./past.js" */

/**
 * @typedef {object} Listener
 * @property {(scene: Scene) => void} changed
 * @property {(ruling: Ruling) => void} ruled On an action that was not carried out.
 * @property {(action: string) => void} strayed On a legal action that the guide held back.
 * @property {(busy: boolean) => void} busy
 * @property {(error: unknown) => void} failed
 */

export class Session {
  #seats;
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
  /** @type {number | null} The line of the public log that was last asked for. */
  #wanted = null;
  /** @type {Past | null} */
  past = null;
  /** @type {Past | null} Where the replay goes on, once the turn that it led to has been watched. */
  #bookmark = null;
  /** A seat's copy of a record can only be looked through. */
  playable = true;

  /**
   * @param {Saved} saved
   * @param {Course | null} course The guided first turn, if it is being followed.
   * @param {Listener} listener
   */
  constructor(saved, course, listener) {
    this.saved = saved;
    this.course = course;
    this.#seats = new Seats(saved);
    this.#listener = listener;
  }

  get scene() {
    if (!this.#scene) throw new Error("The table has not been loaded.");
    return this.#scene;
  }

  /** The seat in use. */
  get place() {
    return this.#seats.place;
  }

  get guided() {
    return Boolean(this.course?.active);
  }

  refresh() {
    return this.#alone(() => this.#load());
  }

  /**
   * Play actions in order, as far as the first refusal.
   * @param {string[]} actions
   */
  play(...actions) {
    return this.#act(async () => {
      const allowed = this.guided ? (this.course?.allowed(actions) ?? []) : actions;
      if (actions[0] && !allowed.length) return this.#holdBack(actions[0]);
      const earlier = this.#tables();
      const { table, played, refusal } = await this.#seats.play(allowed, this.#forces());
      if (this.guided) this.course?.advance(allowed.slice(0, played));
      this.#admit(table, earlier);
      if (refusal) this.#listener.ruled(refusal);
    });
  }

  /**
   * Ask why an action is not allowed.
   * @param {string} action
   */
  ask(action) {
    return this.#act(async () => this.#listener.ruled(await this.place.api.check(action)));
  }

  /**
   * @param {string} name
   * @param {string} unit Or "".
   */
  overlay(name, unit) {
    return this.place.api.overlay(name, unit, this.past?.moment);
  }

  /** Take back one action, passing over forced steps, and selections made and dropped since. */
  undo() {
    return this.#act(async () => {
      if (!this.scene.table.can_undo || this.guided) return;
      const [earlier, passOver] = [this.#tables(), !this.scene.prompt.cancel];
      for (;;) {
        const { table, forced } = await this.#seats.play(["undo"], false);
        const { log } = this.place;
        const idle = forced || (passOver && log[log.at(-1)?.undoes ?? -1]?.selection);
        if (!idle || !table.can_undo) return this.#admit(table, earlier);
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
    return this.#act(async () => {
      if (this.guided) return void this.#listener.strayed(`override ${words}`);
      const ruling = await this.#seats.of(side).api.act(`override ${words}`);
      await this.#load();
      return ruling;
    });
  }

  /**
   * Change seats, where several sides are to act at once.
   * @param {string} side
   */
  sit(side) {
    return this.#act(() => {
      this.#seats.place = this.#seats.of(side);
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
    if (beat === null && this.#bookmark) [this.past, this.#bookmark] = [this.#bookmark, null];
    this.#show();
  }

  /** Watch the turn of secret orders that is being looked back at. */
  rerun() {
    return this.#alone(async () => {
      const reel = await lastReel(this.#seats, this.past?.line.number);
      if (!reel || !this.past) return;
      [this.past, this.#bookmark] = [null, this.past];
      this.#stage.rerun(reel);
      this.#show();
    });
  }

  /**
   * Look back. While one position is on its way, only the latest wish for another is kept.
   * @param {number | null} number A line of the log on the screen. Null goes back to the game.
   */
  lookAt(number) {
    const shown = this.past?.log ?? this.scene.log;
    const secret = shown.filter((line) => line.private && line.number <= (number ?? 0)).length;
    this.#wanted = number === null ? null : number - secret;
    this.#bookmark = null;
    // Anyone may have come to look, so the way back leads through the curtain.
    this.#stage.watch(null);
    if (number !== null) return this.#alone(() => this.#seek());
    this.past = null;
    return this.#show();
  }

  async #seek() {
    let sought = null;
    while (this.#board && this.#wanted !== null && this.#wanted !== sought) {
      sought = this.#wanted;
      const past = await pastAt(this.place, this.#board, sought);
      if (this.#wanted === null) return;
      this.past = past;
      this.#show();
    }
  }

  /** @param {string} action */
  async #holdBack(action) {
    const ruling = await this.place.api.check(action);
    if (ruling.legal) this.#listener.strayed(action);
    else this.#listener.ruled(ruling);
  }

  #forces() {
    return !this.guided && takesForced();
  }

  #tables() {
    return this.#seats.all.flatMap((place) => place.table ?? []);
  }

  async #load() {
    if (!this.#board) return this.#open();
    const earlier = this.#tables();
    this.#admit((await this.#seats.play([], false)).table, earlier);
  }

  async #open() {
    const { api } = this.place;
    const asked = /** @type {const} */ ([
      api.board(),
      api.summary(),
      this.#seats.play([], !this.course && takesForced()),
    ]);
    const [board, { playable }, { table }] = await Promise.all(asked);
    await this.course?.load(board.game);
    if (board.secret_orders && playable) this.#stage.rewind(await lastReel(this.#seats));
    if (!playable) this.past = await pastAt(this.place, board, Number.POSITIVE_INFINITY);
    this.#board = board;
    this.playable = playable;
    this.#admit(table, []);
  }

  /**
   * @param {Table} table
   * @param {Table[]} earlier
   */
  #admit(table, earlier) {
    this.#stale = false;
    if (this.#board)
      this.#seat(new Scene(this.#board, table, this.place.log, this.#seated), earlier);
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
    // A learner is alone at the screen. Only the orders that the guide writes are kept from them.
    if (this.guided && !this.course?.lesson?.auto) this.#stage.lift();
    this.#scene = this.past?.scene ?? this.#stage.scene();
    this.#listener.changed(this.#scene);
  }

  /**
   * Nothing can be done in the past.
   * @template T
   * @param {() => Promise<T>} task
   */
  async #act(task) {
    return this.past || this.#bookmark ? undefined : this.#alone(task);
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
