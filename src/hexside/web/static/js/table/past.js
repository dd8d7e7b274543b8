// Earlier positions, fetched from the record.

import { isPaperwork, stopsIn, turnBegun } from "./lines.js";
import { Reel } from "./reel.js";
import { Scene } from "./scene.js";
import { duePlots, idle, publicLines } from "./stage.js";

/** @import {Moment} from "../api.js" */
/** @import {Board, Line, Table} from "../types.js" */
/** @import {Place, Seats} from "./seats.js" */

/**
 * @typedef {object} Past A position that is being looked back at. It holds no secret.
 * @property {Line[]} log The whole public log.
 * @property {Line[]} stops Those of its lines that a replay stops at.
 * @property {Line} line The one that led here.
 * @property {Moment} moment The same, as the seat numbers it.
 * @property {Table} table With the decision that was then in hand.
 * @property {Scene} scene With none.
 */

/**
 * @param {Place} place
 * @param {Board} board
 * @param {number} number A line of the public log. The last stop at or before it is taken.
 * @returns {Promise<Past | null>}
 */
export async function pastAt(place, board, number) {
  const log = board.secret_orders ? publicLines(place.log) : place.log;
  const stops = stopsIn(log);
  const line = stops.findLast((stop) => stop.number <= number) ?? stops[0];
  if (!line) return null;
  const at = ownNumber(place, line.number);
  /** @type {Moment} */
  const moment = board.secret_orders ? { at, public: 1 } : { at };
  const table = await place.api.tableAt(moment);
  const shown = board.secret_orders ? idle(table) : { ...idle(table), plots: table.plots };
  const told = log.slice(0, line.number + 1).map((each) => ({ ...each, forced: undefined }));
  const scene = new Scene(board, { ...shown, side: place.side }, told);
  if (board.secret_orders) scene.viewer = "";
  return { log, stops, line, moment, table, scene };
}

/**
 * The last turn of secret orders that was carried out, with the orders that it revealed.
 * @param {Seats} seats
 * @param {number} [by] The last line of the public log at which it may begin.
 */
export async function lastReel(seats, by = Number.POSITIVE_INFINITY) {
  const { place } = seats;
  const log = publicLines(place.log);
  const first = log.findLastIndex((line) => line.number <= by && line.reveals);
  if (first < 1) return undefined;
  const last =
    log.find((line) => line.number >= first && turnBegun(line))?.number ?? log.length - 1;
  const seenByAll = (/** @type {number} */ number) =>
    place.api.tableAt({ at: ownNumber(place, number), public: 1 });
  const [before, after, revealed, ...written] = await Promise.all([
    seenByAll(first - 1),
    seenByAll(last),
    revealedAt(seats, first),
    ...seats.writers.map(async (each) => {
      if (each !== place) await seats.read(each);
      return each.api.tableAt({ at: ownNumber(each, first) - 1 });
    }),
  ]);
  const plots = [...duePlots(written, before.turn), ...revealed];
  const reel = new Reel(before, log.slice(0, first), plots);
  reel.add(
    log.slice(first, last + 1).filter((line) => !isPaperwork(line)),
    after,
  );
  return reel;
}

/**
 * The orders of the sides that are not at this screen, which it learns only once they are revealed.
 * @param {Seats} seats
 * @param {number} number The line of the public log that revealed them, or -1.
 */
export async function revealedAt({ place, players, apart }, number) {
  return number > 0 && (apart || Object.keys(players).length) ? place.api.revealed(number) : [];
}

/**
 * @param {Place} place
 * @param {number} number Of a line in the public log.
 */
function ownNumber({ log }, number) {
  return log.filter((line) => !line.private)[number]?.number ?? 0;
}
