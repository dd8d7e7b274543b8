// What the screen may show of a seat's scene, given who is looking at it.
// Without secret orders that is all of it. With them, it is only what is public until the seat's
// player lifts the curtain. Whatever is held back never reaches the document.

import { isPaperwork } from "./lines.js";
import { answeredCombat } from "./news.js";
import { Reel } from "./reel.js";
import { CHANCE, Scene } from "./scene.js";

/** @import {Line, Plot, Table} from "../types.js" */
/** @import {Seats} from "./seats.js" */

export class Stage {
  #seats;
  /** @type {Scene | undefined} The whole truth, for the seat that is to act. */
  #seated;
  /** The side that has lifted the curtain, if it is still alone at the screen. */
  #viewer = "";
  /** @type {Reel | undefined} */
  #reel;
  /** @type {Reel | undefined} An older turn, which is watched in its place. */
  #rerun;
  /** @type {number | null} The beat that is being watched. */
  #at = null;

  /** @param {Seats} seats */
  constructor(seats) {
    this.#seats = seats;
  }

  /**
   * @param {Scene} scene
   * @param {Table[]} earlier What each seat saw last, before the action that led here.
   * @param {Plot[]} revealed The orders of the sides that are not at this screen, if it revealed them.
   */
  admit(scene, earlier, revealed) {
    const before = this.#seated;
    this.#seated = scene;
    const passes = isForAll(scene.table) || this.#seats.computerDue(scene.table);
    if (scene.table.side !== this.#viewer || passes) this.#viewer = "";
    if (before && scene.board.secret_orders) this.#film(before, scene, earlier, revealed);
  }

  /** @param {Reel | undefined} reel The last turn, as rebuilt when the page is opened. */
  rewind(reel) {
    this.#reel = reel;
  }

  /** @param {Reel} reel */
  rerun(reel) {
    this.#rerun = reel;
    this.watch(0);
  }

  lift() {
    this.#viewer = this.#seated?.table.side ?? "";
  }

  /** @param {number | null} at The beat to show, or null to go back to the game. */
  watch(at) {
    this.#at = at;
    if (at === null) this.#rerun = undefined;
    this.#viewer = "";
  }

  /**
   * @param {string} [moved] The unit that the computer has just moved, to lie on top of its stack.
   * @returns {Scene}
   */
  scene(moved) {
    const [seated, reel, at] = [this.#seated, this.#rerun ?? this.#reel, this.#at];
    if (!seated) throw new Error("The table has not been loaded.");
    const { board, table } = seated;
    const due = this.#seats.computerDue(table);
    const computer = due ? { side: due, asked: seated.prompt.title } : null;
    const sides = this.#seats.awaited(table);
    const awaited = sides && { sides, table };
    const watching = () =>
      new Scene(board, { ...idle(table), plots: table.plots }, seated.log, undefined, moved);
    if (!board.secret_orders) {
      const answered = answeredCombat(seated.log, (side) => this.#seats.isOwn(side));
      if (computer) return Object.assign(watching(), { computer });
      return Object.assign(awaited ? watching() : seated, { answered, awaited });
    }
    const people = this.#seats.people.length;

    const beat = at === null ? undefined : reel?.beats[at];
    if (reel && beat && at !== null) {
      const shown = {
        ...idle(beat.table),
        turn: reel.turn,
        plots: [...standing(beat.table), ...reel.plots],
      };
      const others = (due || awaited) && !(reel.finished && people);
      const goesOn = others || (!awaited && table.to_act.includes(CHANCE));
      const rolls = !this.#rerun && Boolean(goesOn);
      const playback = { beats: reel.beats, at, rolls };
      return Object.assign(new Scene(board, shown, reel.log), { viewer: "", playback });
    }
    const replay = reel?.finished ? reel.turn : null;
    if (awaited) return Object.assign(watching(), { awaited, replay });
    const log = publicLines(seated.log);
    if (computer) {
      const viewer = people === 1 ? table.side : "";
      return Object.assign(new Scene(board, idle(table), log), { viewer, computer });
    }
    // One person has nobody to hide from.
    if (this.#viewer || (people === 1 && !isForAll(table)))
      return Object.assign(seated, { replay });
    if (!isForAll(table)) {
      const curtain = { side: table.side, asked: seated.prompt.title };
      return Object.assign(new Scene(board, idle(table), log), { viewer: "", curtain, replay });
    }
    const plots = reel && !reel.finished ? reel.plots : [];
    const shown = { ...table, plots: [...standing(table), ...plots], can_undo: false };
    return Object.assign(new Scene(board, shown, log), { viewer: "", replay });
  }

  /**
   * @param {Scene} before
   * @param {Scene} scene
   * @param {Table[]} earlier
   * @param {Plot[]} others
   */
  #film(before, scene, earlier, others) {
    const seen = publicLines(before.log);
    const fresh = publicLines(scene.log)
      .slice(seen.length)
      .filter((line) => !isPaperwork(line));
    const revealed = fresh.some(({ reveals }) => reveals);
    const rolled = fresh.some(({ dice, side }) => dice.length || side === CHANCE);
    if (revealed || (rolled && (this.#reel?.finished ?? true))) {
      const plots = revealed ? [...duePlots(earlier, before.table.turn), ...others] : [];
      this.#reel = new Reel(before.table, seen, plots);
    }
    const reel = this.#reel;
    if (!reel || reel.finished || !fresh.length) return;
    const first = reel.beats.length;
    reel.add(fresh, scene.table);
    this.watch(first);
  }
}

/** @param {Table} table */
function isForAll({ result, to_act }) {
  return Boolean(result) || to_act.includes(CHANCE);
}

/**
 * The position alone, with no decision and no orders.
 * @param {Table} table
 * @returns {Table}
 */
export function idle(table) {
  const nothing = { prompt: null, preview: null, result: null, can_undo: false };
  const none = { to_act: [], actions: [], ready: [], log: [] };
  return { ...table, ...nothing, ...none, plots: standing(table) };
}

/**
 * The plots that are no side's orders, and so no secret.
 * @param {Table} table
 */
function standing({ plots }) {
  return plots.filter(({ kind }) => kind === "line");
}

/**
 * Numbered afresh, since the gaps would tell how much a side has written.
 * @param {Line[]} log
 * @returns {Line[]}
 */
export function publicLines(log) {
  const lines = log.filter((line) => !line.private);
  const numbers = new Map(lines.map(({ number }, index) => [number, index]));
  return lines.map((line, number) => {
    const first = line.takes_back;
    const takes_back = first === null ? null : lines.findIndex((each) => each.number >= first);
    return { ...line, number, takes_back, undoes: numbers.get(line.undoes ?? -1) ?? null };
  });
}

/**
 * @param {Table[]} tables
 * @param {number} turn
 * @returns {Plot[]}
 */
export function duePlots(tables, turn) {
  return tables
    .filter((table) => table.turn === turn)
    .flatMap(({ plots, side }) =>
      plots.filter((plot) => plot.side === side && !plot.later && plot.kind !== "line"),
    );
}
