// One moment of a match, arranged for drawing. It is never changed, only replaced.

import { distinct, grouped } from "../lists.js";

/** @import {Action, Board, Hex, Line, Panel, Prompt, Table, Unit} from "../types.js" */
/** @import {Party} from "./party.js" */
/** @import {Beat} from "./reel.js" */

export const CHANCE = "chance";
/** The verbs that every game of secret orders has. */
export const SEND = "send";
export const ERASE = "erase";
/** The verbs of a game in which units are gathered into a group before they move. */
export const SELECT = "select";
export const SELECT_ALL = "select-all";
export const DROP = "drop";
export const MOVE = "move";

/** Hexes open to one kind of action are a region, not a choice among a few, above this number. */
const MOST_SPOTS = 40;
/** Above this number, a hex shows its cost only under the pointer. */
const MOST_COSTS = 150;

/** @type {Prompt} */
const NO_DECISION = {
  title: "The game is over",
  text: "",
  rule: "",
  chosen: [],
  target: "",
  unit_click: "",
  hex_click: "",
  cancel: "",
  chart: null,
  panel: "",
  reminders: [],
};

/**
 * Whether an action only says how much of a unit is meant.
 * @param {Action} action
 */
export function isAmount({ unit, hex, words }) {
  return Boolean(unit) && !hex && /^\d+$/.test(words.join(" "));
}

export class Scene {
  /**
   * The units that could act before this selection, which lists only its own actions.
   * It is null if the page was opened in the middle of one.
   * @type {Set<string> | null}
   */
  waiting = null;
  /** @type {Party | null} The party that the next scene is to take up. */
  intended = null;
  /** @type {Party | null} The selected unit, and those that the page will send after it. */
  party = null;
  /** @type {{side: string, asked: string} | null} Who must lift the curtain, if it is down. */
  curtain = null;
  /** @type {{beats: Beat[], at: number, rolls: boolean} | null} `rolls`: a die is wanted next. */
  playback = null;
  /** @type {number | null} The turn that can be watched again. */
  replay = null;
  /** @type {{side: string, asked: string} | null} What the computer has to decide, if it is due. */
  computer = null;
  /** @type {{sides: string[], table: Table} | null} The sides at other screens that are to act. */
  awaited = null;
  /** @type {number | null} The line of a combat that is still news, though it is not the last. */
  answered = null;

  /**
   * @param {Board} board
   * @param {Table} table
   * @param {Line[]} log
   * @param {Scene} [before]
   * @param {string | null} [picked]
   */
  constructor(board, table, log, before, picked = null) {
    this.board = board;
    this.table = table;
    this.log = log;
    /** The side whose secrets it holds, or "" if it holds none. */
    this.viewer = table.side;
    this.prompt = table.prompt ?? NO_DECISION;
    this.units = new Map([...table.units, ...table.off_map].map((unit) => [unit.id, unit]));

    const listed = new Set(
      table.panels.filter(({ place }) => place !== "charts").flatMap(actionsOf),
    );
    /** The legal actions that have their buttons in a game's own lists, and nowhere else. */
    this.inLedgers = new Map(
      table.actions.filter(({ text }) => listed.has(text)).map((action) => [action.text, action]),
    );
    const actions = table.actions.filter(({ text, hex }) => hex || !listed.has(text));
    /** Actions that pick up a whole stack. */
    this.gathering = actions.filter(({ verb, hex }) => verb === SELECT_ALL && hex);
    /** Actions that name neither a unit nor a hex. */
    this.plain = actions.filter(({ unit, hex }) => !unit && !hex);
    this.byUnit = actions.filter(({ unit, hex }) => unit && !hex);
    this.byHex = actions.filter(({ unit, hex, verb }) => !unit && hex && verb !== SELECT_ALL);
    /** Actions that name both. The player picks the unit, and then clicks the hex. */
    this.byBoth = actions.filter(({ unit, hex }) => unit && hex);

    /** @type {string | null} */
    this.picked = picked ?? (this.byHex.length ? null : (this.byBoth[0]?.unit ?? null));
    /** @type {Action[]} What a click on a hex can do now. */
    this.destinations = this.picked
      ? this.byBoth.filter(({ unit }) => unit === this.picked)
      : this.byHex;
    const party = before?.intended ?? before?.party ?? null;
    const led = this.prompt.cancel && party?.units[0] === this.prompt.chosen[0];
    const moves = this.byHex.filter(({ verb }) => verb === MOVE);
    this.party = party && led && party.units.length > 1 && moves.length ? party : null;
    if (this.party) this.destinations = openToAll(moves, this.party);
    const verbs = [...grouped(this.destinations, ({ verb }) => verb)];
    /** @type {(test: (actions: Action[]) => boolean) => Set<string>} */
    const verbsWith = (test) =>
      new Set(verbs.filter(([, each]) => test(each)).map(([verb]) => verb));
    /** The verbs that can be sent almost anywhere. */
    this.sweeping = verbsWith((each) => each.length > MOST_SPOTS);
    /** Those of them with too many costs to show. */
    this.boundless = verbsWith((each) => each.filter(({ hint }) => hint).length > MOST_COSTS);
    /** Whether orders are being written, and no unit is selected. */
    this.writing = board.secret_orders && this.plain.some(({ verb }) => verb === SEND);
    this.lines = table.plots.filter(({ kind }) => kind === "line");
    this.orders = table.plots.filter(({ kind }) => kind !== "line");
    this.plots = grouped(this.orders, ({ unit }) => unit);

    this.ready = new Set(distinct(actions.map(({ unit }) => unit)));
    this.chosen = new Set(
      distinct([...this.prompt.chosen, this.picked, ...(this.party?.units ?? [])]),
    );
    /** Whether one unit is selected to act alone, so that the player may change it for another. */
    this.selecting = Boolean(
      this.prompt.cancel && this.prompt.chosen.length && !this.prompt.target,
    );
    /** Whether the selection is a group, which other units in its hex may join. */
    this.grouping =
      this.selecting &&
      this.byUnit.some((action) => [SELECT, DROP].includes(action.verb) || isAmount(action));
    const waited = before && before.viewer === table.side ? before.waiting : null;
    this.waiting = this.selecting ? waited : this.ready;

    // A selection lists only its own actions, so what could be done before it is remembered.
    const earlier = this.selecting && waited ? before : undefined;
    const due = table.actions.length ? (table.ready ?? []) : [];
    /** @type {Set<string>} The units that have yet to act in this phase. */
    this.unmoved = new Set(due.length ? due : earlier?.unmoved);
    const selects = this.byUnit.filter(({ verb }) => verb === SELECT).map(({ unit }) => unit);
    const guessed = table.units.filter(({ side, spent }) => side === table.side && !spent);
    /** @type {Set<string>} Those that can be selected, if need be by dropping the selection. */
    this.selectable = new Set(distinct(selects));
    if (earlier) {
      const fresh = (/** @type {string} */ id) =>
        !this.units.get(id)?.spent || earlier.units.get(id)?.spent;
      this.selectable = new Set(
        [...earlier.selectable].filter((id) => fresh(id) || this.chosen.has(id)),
      );
    } else if (this.selecting)
      this.selectable = new Set(due.length ? due : guessed.map(({ id }) => id));
    /** @type {Set<Hex | null>} Likewise, the stacks that the game itself can pick up. */
    this.gatherable = earlier?.gatherable ?? new Set(this.gathering.map(({ hex }) => hex));
    /** Whether the game moves units in groups. */
    this.gathers = this.grouping || this.gatherable.size > 0;
    const own = [...this.ready].filter((id) => this.units.get(id)?.side === table.side);
    const listsAll = this.writing || (this.unmoved.size > 0 && !this.prompt.target && !this.picked);
    /** The side's units to which the player's eye is drawn. */
    this.able = listsAll ? this.unmoved : new Set(own);

    const rank = (/** @type {Unit} */ { id, spent }) =>
      this.chosen.has(id) ? 3 : this.able.has(id) ? 2.5 : this.ready.has(id) ? 2 : spent ? 0 : 1;
    const carriers = new Set(table.units.map(({ carried_by }) => carried_by));
    const laden = (/** @type {Unit} */ { id }) => Number(carriers.has(id));
    const afoot = (/** @type {Unit} */ { id, carried_by }) =>
      Number(
        !carried_by || (this.selecting && this.chosen.has(id) && !this.chosen.has(carried_by)),
      );
    /** The units in each hex, from the bottom up. Those that matter now lie on top. */
    this.stacks = grouped(
      table.units.toSorted(
        (a, b) => afoot(a) - afoot(b) || rank(a) - rank(b) || laden(a) - laden(b),
      ),
      (unit) => unit.hex ?? "",
    );
  }

  /**
   * @param {string | null} unit
   * @returns {Scene}
   */
  withPick(unit) {
    return new Scene(this.board, this.table, this.log, this, unit);
  }

  /** @param {Unit} unit */
  stateOf({ id, side, spent }) {
    if (this.chosen.has(id)) return "chosen";
    if (this.able.has(id)) return "ready";
    if (this.ready.has(id) && side !== this.table.side) return "aimed";
    return spent ? "spent" : "";
  }

  /**
   * From the top down.
   * @param {Hex} hex
   */
  stackAt(hex) {
    return this.stacks.get(hex)?.toReversed() ?? [];
  }

  /** @param {Iterable<string>} units */
  unitsOf(units) {
    return distinct([...units].map((unit) => this.units.get(unit)));
  }

  /** @param {Iterable<string>} units */
  hexesOf(units) {
    return distinct(this.unitsOf(units).map(({ hex }) => hex));
  }

  /** The hexes that the player needs to see for this decision. */
  focus() {
    if (this.playback) return this.#watched();
    const offered = distinct(this.destinations.map(({ hex }) => hex));
    const chosen = this.hexesOf(this.chosen);
    if (this.prompt.target) return [this.prompt.target, ...chosen, ...offered];
    if (this.selecting) return chosen.length || this.sweeping.size ? chosen : offered;
    return this.picked ? offered : [...this.hexesOf([...this.ready, ...this.able]), ...offered];
  }

  /** The panels in which something can be done now. */
  busyPanels() {
    return this.table.panels.filter(
      (panel) =>
        panel.title === this.prompt.panel ||
        actionsOf(panel).some((text) => this.inLedgers.has(text)),
    );
  }

  /** The facts of the beat that is being watched. */
  cues() {
    return this.playback?.beats[this.playback.at]?.notes.map(({ facts }) => facts) ?? [];
  }

  #watched() {
    return distinct(
      this.cues().flatMap(({ hex, origin, moves }) => [hex, origin, ...Object.values(moves ?? {})]),
    ).filter((hex) => hex in this.board.map.hexes);
  }

  /** @param {string} side */
  sideName(side) {
    return this.board.sides[side]?.name ?? side.charAt(0).toUpperCase() + side.slice(1);
  }

  /** @param {Hex} hex */
  hexName(hex) {
    return `${hex} ${this.board.map.hexes[hex]?.place ?? ""}`.trim();
  }
}

/**
 * The leader's moves that all of a party can make, each at the highest of their costs.
 * @param {Action[]} moves
 * @param {Party} party
 */
function openToAll(moves, { units, reach }) {
  const points = (/** @type {string} */ cost) => Number.parseFloat(cost.replace("½", ".5"));
  return moves.flatMap((move) => {
    const costs = units.slice(1).map((unit) => reach.get(unit)?.[move.hex ?? ""]);
    if (costs.includes(undefined)) return [];
    const dearer = (/** @type {string} */ most, cost = "") =>
      points(cost) > points(most) ? cost : most;
    return [{ ...move, hint: costs.reduce(dearer, move.hint) }];
  });
}

/** @param {Panel} panel */
function actionsOf({ ledgers }) {
  return ledgers.flatMap(({ rows }) => rows.flatMap(({ actions }) => actions));
}
