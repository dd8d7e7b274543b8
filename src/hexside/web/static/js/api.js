// The server's routes.

/** @import {Sketch} from "./map/plots.js" */
/** @import {Players} from "./players.js" */
/** @import {Action, Board, Game, Note, Plot, Ruling, Setup, Shade, Table} from "./types.js" */
/** @import {Luck} from "./table/luck.js" */

/**
 * @typedef {object} Played
 * @property {number} played How many of the actions were carried out.
 * @property {Ruling | null} refusal Of the next one.
 * @property {{action: string, step: string, label: string}[]} taken The forced steps that followed.
 * @property {boolean} forced Whether the step now reached leaves no choice.
 * @property {Table} table
 * @property {Players} players
 * @property {Deed[]} [deeds] What the computer did, if it was asked to play.
 *
 * @typedef {{side: string, actions: string[], arrows: Sketch[], fallback: boolean}} Deed
 *
 * @typedef {object} Advice
 * @property {string[]} actions
 * @property {Pick<Action, "label" | "unit" | "hex" | "words">[]} steps The same, to be put in words.
 * @property {Note[]} notes
 * @property {Note | null} preview
 * @property {Sketch[]} arrows
 */

/** @typedef {{at: number, public?: 1}} Moment `public` leaves out the seat's own secrets. */

const PATIENCE_MS = 30_000;
const REFUSED_BY_THE_RULES = 409;
/** So many keys leave room in a request's body. */
const MOST_HELD = 700;

/** @returns {Promise<Game[]>} */
export function listGames() {
  return request("games");
}

/**
 * @param {Setup & {players?: Players}} setup
 * @returns {Promise<{id: string, seats: Record<string, string>}>}
 */
export function createMatch(setup) {
  return request("matches", "", setup);
}

/** @type {Map<string, Promise<Board>>} */
const boardsAhead = new Map();

/** One side's place at a match. */
export class Seat {
  #path;
  #token;
  /** @type {Map<string, string>} The drawings in the last table, which need not be sent again. */
  #art = new Map();

  /**
   * @param {string} match
   * @param {string} token
   */
  constructor(match, token) {
    this.#path = `matches/${encodeURIComponent(match)}`;
    this.#token = token;
  }

  /** @returns {Promise<Board>} */
  board() {
    const asked = boardsAhead.get(this.#path);
    boardsAhead.delete(this.#path);
    return asked ?? request(`${this.#path}/board`, this.#token);
  }

  /** Have the server draw the map while the table's code is still on its way. */
  askAhead() {
    const asked = this.board();
    boardsAhead.set(this.#path, asked);
    asked.catch(() => {}); // The table reports the failure, when it comes for the board.
  }

  /** @returns {Promise<{playable: boolean}>} */
  summary() {
    return request(`${this.#path}/summary`, this.#token);
  }

  /**
   * Play any actions, as far as the first refusal, and get the table that they lead to.
   * @param {string[]} actions
   * @param {number} since The first line of the log that is wanted.
   * @param {boolean} forced Whether to go on through the steps that leave no choice.
   * @returns {Promise<Played>}
   */
  play(actions, since, forced) {
    return this.#table("play", { actions, since, forced });
  }

  /**
   * Let the computer play, and get the table as `play` does.
   * @param {number} deeds At most.
   * @param {number} since
   * @param {boolean} forced
   */
  advance(deeds, since, forced) {
    return this.#table("computer", { deeds, since, forced });
  }

  /** @param {string | null} player The computer's. Null gives the side to a person. */
  handTo(player) {
    return request(`${this.#path}/player`, this.#token, { player });
  }

  /** @returns {Promise<Advice>} */
  hint() {
    return request(`${this.#path}/hint`, this.#token);
  }

  /**
   * The computer's orders that a line of the public log revealed.
   * @param {number} at
   * @returns {Promise<Plot[]>}
   */
  revealed(at) {
    return request(`${this.#path}/revealed?${query({ at })}`, this.#token);
  }

  /**
   * @param {string} route
   * @param {object} asked
   * @returns {Promise<Played>}
   */
  async #table(route, asked) {
    const held = this.#art;
    const body = { ...asked, held: [...held.keys()].slice(0, MOST_HELD) };
    const answer = await request(`${this.#path}/${route}`, this.#token, body);
    const { units, off_map, markers } = answer.table;
    this.#art = new Map();
    for (const piece of [...units, ...off_map, ...markers]) {
      const key = piece.art;
      piece.art = held.get(key) ?? answer.art[key];
      this.#art.set(key, piece.art);
    }
    return answer;
  }

  /**
   * The position after a line of this seat's log.
   * @param {Moment} moment
   * @returns {Promise<Table>}
   */
  tableAt(moment) {
    return request(`${this.#path}/table?${query(moment)}`, this.#token);
  }

  /** @returns {Promise<Luck[]>} */
  luck() {
    return request(`${this.#path}/luck`, this.#token);
  }

  /** @param {Record<string, string>} seats The whole record takes every seat's token. */
  async record(seats) {
    const response = await send(`${this.#path}/record`, this.#token, { seats });
    if (response.ok) return response.blob();
    throw failure(response, await response.json().catch(() => null));
  }

  /**
   * @param {string} action
   * @returns {Promise<Ruling>}
   */
  act(action) {
    return request(`${this.#path}/actions`, this.#token, { action });
  }

  /**
   * @param {string} name
   * @param {string} unit
   * @param {Moment} [moment]
   * @returns {Promise<Shade[]>}
   */
  overlay(name, unit, moment) {
    return request(`${this.#path}/overlay?${query({ name, unit, ...moment })}`, this.#token);
  }

  /**
   * The ruling that an action would get. Nothing changes.
   * @param {string} action
   * @returns {Promise<Ruling>}
   */
  check(action) {
    return request(`${this.#path}/checks`, this.#token, { action });
  }
}

/**
 * Throws an error whose message is fit to show.
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body]
 */
export async function request(path, token, body) {
  const response = await send(path, token, body);
  const answer = await response.json().catch(() => null);
  if (answer && (response.ok || response.status === REFUSED_BY_THE_RULES)) return answer;
  throw failure(response, answer);
}

/**
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body]
 */
function send(path, token, body) {
  return fetch(`/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch((cause) => {
    throw new Error("The server cannot be reached. Is Hexside still running?", { cause });
  });
}

/**
 * @param {Response} response
 * @param {{error?: string} | null} answer
 */
function failure({ status }, answer) {
  return new Error(answer?.error ?? `The server failed to answer (HTTP ${status}).`);
}

/** @param {Record<string, string | number>} fields */
function query(fields) {
  return new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, `${value}`]));
}
