// A match at the table: it sends one request at a time, and follows whoever is to act.

import { takesForced } from "./kept.js";
import { proposalIn } from "./lines.js";
import { lastReel, pastAt, revealedAt } from "./past.js";
import { Scene } from "./scene.js";
import { publicLines, Stage } from "./stage.js";
import { Turnstile } from "./turnstile.js";

/** @import {Deed} from "../api.js" */
/** @import {Players} from "../players.js" */
/** @import {Saved} from "../saved.js" */
/** @import {Board, Plot, Ruling, Table} from "../types.js" */
/** @import {Course} from "./course.js" */
/** @import {Past} from "./past.js" */
/** @import {Seats} from "./seats.js" */

/**
 * @typedef {object} Listener
 * @property {(scene: Scene) => void} changed
 * @property {(ruling: Ruling) => void} ruled On an action that was not carried out.
 * @property {(action: string) => void} strayed On a legal action that the guide held back.
 * @property {(busy: boolean) => void} busy
 * @property {(error: unknown) => void} failed
 */

const CONSENT = "consent";

export class Session {
  #listener;
  #turnstile;
  /** @type {Board | undefined} */
  #board;
  #stage;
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
  /** @type {Deed | undefined} The computer's or a distant player's, if it led to this position. */
  deed;
  /** Whether a computer player has failed since the page was opened. */
  fellBack = false;

  /**
   * @param {Saved} saved
   * @param {Seats} seats
   * @param {Course | null} course The guided first turn, if it is being followed.
   * @param {Listener} listener
   */
  constructor(saved, seats, course, listener) {
    this.saved = saved;
    this.course = course;
    this.seats = seats;
    this.#stage = new Stage(seats);
    this.#listener = listener;
    this.#turnstile = new Turnstile(listener, () => this.#load());
  }

  get scene() {
    if (!this.#scene) throw new Error("The table has not been loaded.");
    return this.#scene;
  }

  /** The seat in use. */
  get place() {
    return this.seats.place;
  }

  get guided() {
    return Boolean(this.course?.active);
  }

  get players() {
    return this.seats.players;
  }

  /** The computer's players for this game, from the weakest to the strongest. */
  get choices() {
    return this.#board?.player_choices ?? [];
  }

  get stale() {
    return this.#turnstile.stale;
  }

  /** Whether this is a moment to resign, or to propose an override or a take-back. */
  get mayInterrupt() {
    const { curtain, playback } = this.scene;
    const closed = this.place.table?.result || this.past || this.guided || curtain || playback;
    return !closed && this.seats.speaks;
  }

  /** Read what has been played elsewhere, and leave the page free. Says whether it was begun. */
  catchUp() {
    return this.#turnstile.behind(() => this.#load());
  }

  /**
   * Let the computer play. Says whether it could be asked.
   * @param {number} most How many deeds.
   */
  advance(most) {
    return this.#turnstile.behind(async () => {
      const earlier = this.#tables();
      const { table, deeds } = await this.seats.advance(most, this.#forces());
      this.fellBack ||= deeds.some(({ fallback }) => fallback);
      await this.#admit(table, earlier, deeds.at(-1));
    });
  }

  /** @param {Players} players */
  seat(players) {
    // This is the way out when the computer is stuck, and it suits any position.
    this.#turnstile.stale = false;
    return this.#act(() => this.seats.handOver(players).then(() => this.#load()));
  }

  refresh() {
    return this.#turnstile.alone(() => this.#load());
  }

  /**
   * Play actions in order, as far as the first refusal.
   * @param {string[]} actions
   */
  play(...actions) {
    const version = this.#version();
    return this.#act(async () => {
      // The computer has given its consent already.
      if (actions[0] === CONSENT && !this.scene.plain.some(({ text }) => text === CONSENT)) return;
      const allowed = this.guided ? (this.course?.allowed(actions) ?? []) : actions;
      if (actions[0] && !allowed.length) return this.#holdBack(actions[0]);
      const earlier = this.#tables();
      // Whoever asked for a move back means to make it in person.
      const forced = this.#forces() && !proposalIn(this.scene.prompt, this.scene.log)?.back;
      const { table, played, refusal } = await this.seats.play(allowed, forced, version);
      if (this.guided) this.course?.advance(allowed.slice(0, played));
      await this.#admit(table, earlier);
      if (refusal) this.#listener.ruled(refusal);
    });
  }

  /**
   * Ask why an action is not offered. If it breaks only a limit that is set to warn, it is played.
   * @param {string} action
   */
  async ask(action) {
    let warns = false;
    await this.#act(async () => {
      const ruling = await this.place.api.check(action);
      warns = ruling.legal && ruling.notes.some(({ facts }) => facts.warning);
      this.#listener.ruled(ruling);
    });
    if (warns) await this.play(action);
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
    let version = this.#version();
    return this.#act(async () => {
      if (!this.scene.table.can_undo || this.guided) return;
      const [earlier, passOver] = [this.#tables(), !this.scene.prompt.cancel];
      for (;;) {
        const { table, forced } = await this.seats.play(["undo"], false, version);
        const { log } = this.place;
        const idle = forced || (passOver && log[log.at(-1)?.undoes ?? -1]?.selection);
        if (!idle || !table.can_undo) return this.#admit(table, earlier);
        version &&= table.version;
      }
    });
  }

  /**
   * Play what any side may at any time: an override, a take-back or a resignation.
   * @param {string} side
   * @param {string} action
   * @returns {Promise<Ruling | undefined>} Nothing, if the server was not reached.
   */
  interrupt(side, action) {
    const version = this.#version();
    return this.#act(async () => {
      if (this.guided) return void this.#listener.strayed(action);
      const ruling = await this.seats.of(side).api.act(action, version);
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
      this.seats.place = this.seats.of(side);
      return this.#load();
    });
  }

  /**
   * Take a unit in hand, for actions that need both a unit and a hex. The server is not told.
   * @param {string | null} unit
   */
  pick(unit) {
    if (!this.#turnstile.busy && this.#seated) this.#seat(this.#seated.withPick(unit));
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
    return this.#turnstile.alone(async () => {
      const reel = await lastReel(this.seats, this.past?.line.number);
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
    if (number !== null) return this.#turnstile.alone(() => this.#seek(), true);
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

  /** Taken at the click: news may come in before the action goes out. */
  #version() {
    return this.seats.apart ? this.#seated?.table.version : undefined;
  }

  #tables() {
    return this.seats.writers.flatMap((place) => place.table ?? []);
  }

  async #load() {
    if (!this.#board) return this.#open();
    const earlier = this.#tables();
    const { table, deeds } = await this.seats.play([], false);
    await this.#admit(table, earlier, deeds.at(-1));
  }

  async #open() {
    const { api } = this.place;
    const asked = /** @type {const} */ ([
      api.board(),
      api.summary(),
      this.seats.play([], !this.course && !this.seats.apart && takesForced()),
    ]);
    const [board, { playable }, { table }] = await Promise.all(asked);
    if (board.shelf) await this.course?.load(board.shelf);
    if (board.secret_orders && playable) this.#stage.rewind(await lastReel(this.seats));
    if (!playable) this.past = await pastAt(this.place, board, Number.POSITIVE_INFINITY);
    this.#board = board;
    this.playable = playable;
    await this.#admit(table, []);
  }

  /**
   * @param {Table} table
   * @param {Table[]} earlier
   * @param {Deed} [deed]
   */
  async #admit(table, earlier, deed) {
    const [board, seated, { log }] = [this.#board, this.#seated, this.place];
    if (!board) return;
    const seen = seated && board.secret_orders ? publicLines(seated.log).length : null;
    const fresh = seen === null ? [] : publicLines(log).slice(seen);
    const opening = fresh.findLast(({ reveals }) => reveals);
    const revealed = await revealedAt(this.seats, opening?.number ?? -1);
    this.#turnstile.stale = false;
    this.deed = deed;
    this.#seat(new Scene(board, table, log, seated), earlier, revealed);
  }

  /**
   * @param {Scene} scene
   * @param {Table[]} [earlier]
   * @param {Plot[]} [revealed]
   */
  #seat(scene, earlier = [], revealed = []) {
    this.#seated = scene;
    this.#stage.admit(scene, earlier, revealed);
    this.#show();
  }

  #show() {
    // A learner is alone at the screen. Only the orders that the guide writes are kept from them.
    if (this.guided && !this.course?.lesson?.auto) this.#stage.lift();
    this.#scene = this.past?.scene ?? this.#stage.scene(this.deed?.arrows[0]?.unit);
    this.#listener.changed(this.#scene);
  }

  /**
   * Nothing can be done in the past.
   * @template T
   * @param {() => Promise<T>} task
   */
  async #act(task) {
    return this.past || this.#bookmark ? undefined : this.#turnstile.alone(task);
  }
}
