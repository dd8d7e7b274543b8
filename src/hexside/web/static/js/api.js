// The server's routes.

/** @import {Sketch} from "./map/plots.js" */
/** @import {Players} from "./players.js" */
/** @import {Action, Board, Game, Note, Plot, Ruling, Setup, Shade, Summary, Table} from "./types.js" */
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

/** @typedef {(path: string, token: string, body: object) => ReturnType<typeof request>} Courier */

/** @typedef {{at: number, public?: 1}} Moment `public` leaves out the seat's own secrets. */

const PATIENCE_MS = 30_000;
const FILE_PATIENCE_MS = 300_000;
const REFUSED_BY_THE_RULES = 409;
/** So many keys leave room in a request's body. */
const MOST_HELD = 700;

/** A request that failed. Its message is fit to show. */
export class Failure extends Error {
  /** Or 0, if there was no answer. */
  status = 0;
  /** How many seconds the server asks to be left alone. */
  wait = 0;
  /** A turn file was ruled on by another version of the rules, whose ruling can be accepted. */
  acceptable = false;
}

/** @returns {Promise<Game[]>} */
export function listGames() {
  return request("games");
}

/**
 * @param {Setup & {players?: Players, distance?: boolean}} setup
 * @returns {Promise<{id: string, seats: Record<string, string>, spectator: string,
 *   links: Record<string, string>, spectator_link: string}>}
 */
export function createMatch(setup) {
  return request("matches", "", setup);
}

/** @type {Map<string, Promise<Board>>} */
const boardsAhead = new Map();

/** One side's place at a match. */
export class Seat {
  #path;
  /** @type {Courier} What carries the seat's actions. */
  courier = request;
  /** @type {Map<string, string>} The drawings in the last table, which need not be sent again. */
  #art = new Map();

  /**
   * @param {string} match
   * @param {string} token
   */
  constructor(match, token) {
    this.#path = `matches/${encodeURIComponent(match)}`;
    this.token = token;
  }

  /**
   * Any of the match's routes.
   * @param {string} route
   * @param {object} [body]
   */
  ask(route, body) {
    return request(`${this.#path}/${route}`, this.token, body);
  }

  /**
   * One whose body or answer is a file.
   * @param {string} route
   * @param {object} [body]
   */
  transfer(route, body) {
    return transfer(`${this.#path}/${route}`, this.token, body);
  }

  /** @returns {Promise<Board>} */
  board() {
    const asked = boardsAhead.get(this.#path);
    boardsAhead.delete(this.#path);
    return asked ?? this.ask("board");
  }

  /** Have the server draw the map while the table's code is still on its way. */
  askAhead() {
    const asked = this.board();
    boardsAhead.set(this.#path, asked);
    asked.catch(() => {}); // The table reports the failure, when it comes for the board.
  }

  /** @returns {Promise<Summary>} */
  summary() {
    return this.ask("summary");
  }

  /**
   * Play any actions, as far as the first refusal, and get the table that they lead to.
   * @param {string[]} actions
   * @param {number} since The first line of the log that is wanted.
   * @param {boolean} forced Whether to go on through the steps that leave no choice.
   * @param {number} [version] Of the position in which the actions were chosen.
   * @returns {Promise<Played>}
   */
  play(actions, since, forced, version) {
    return this.#table("play", { actions, since, forced, version });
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
    return this.ask("player", { player });
  }

  /** @returns {Promise<Advice>} */
  hint() {
    return this.ask("hint");
  }

  /**
   * The orders that a line of the public log revealed. At one screen, only the computer's.
   * @param {number} at
   * @returns {Promise<Plot[]>}
   */
  revealed(at) {
    return this.ask(`revealed?${query({ at })}`);
  }

  /**
   * @param {string} route
   * @param {object} asked
   * @returns {Promise<Played>}
   */
  async #table(route, asked) {
    const held = this.#art;
    const body = { ...asked, held: [...held.keys()].slice(0, MOST_HELD) };
    const answer = await this.courier(`${this.#path}/${route}`, this.token, body);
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
    return this.ask(`table?${query(moment)}`);
  }

  /** @returns {Promise<Luck[]>} */
  luck() {
    return this.ask("luck");
  }

  /**
   * @param {string} action
   * @param {number} [version]
   * @returns {Promise<Ruling>}
   */
  act(action, version) {
    return this.courier(`${this.#path}/actions`, this.token, { action, version });
  }

  /**
   * @param {string} name
   * @param {string} unit
   * @param {Moment} [moment]
   * @returns {Promise<Shade[]>}
   */
  overlay(name, unit, moment) {
    return this.ask(`overlay?${query({ name, unit, ...moment })}`);
  }

  /**
   * The ruling that an action would get. Nothing changes.
   * @param {string} action
   * @returns {Promise<Ruling>}
   */
  check(action) {
    return this.ask("checks", { action });
  }
}

/**
 * Throws a Failure.
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 */
export async function request(path, token, body, headers) {
  const response = await send(path, token, body, headers);
  const answer = await response.json().catch(() => null);
  if (answer && (response.ok || response.status === REFUSED_BY_THE_RULES)) return answer;
  throw failure(response, answer);
}

/**
 * As `request`, where the body or the answer is a file.
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body]
 */
export async function transfer(path, token, body) {
  const response = await send(path, token, body, {}, FILE_PATIENCE_MS);
  if (response.ok) return response;
  throw failure(response, await response.json().catch(() => null));
}

/**
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 */
function send(path, token, body, headers, patience = PATIENCE_MS) {
  const isFile = body instanceof Blob;
  return fetch(`/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && !isFile && { "Content-Type": "application/json" }),
      ...headers,
    },
    body: isFile ? body : body && JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  }).catch((cause) => {
    throw new Failure("The server cannot be reached. Is Hexside still running?", { cause });
  });
}

/**
 * @param {Response} response
 * @param {{error?: string, can_accept?: boolean} | null} answer
 */
function failure({ status, headers }, answer) {
  const words = answer?.error ?? `The server failed to answer (HTTP ${status}).`;
  const wait = Number(headers.get("Retry-After")) || 0;
  return Object.assign(new Failure(words), { status, wait, acceptable: !!answer?.can_accept });
}

/** @param {Record<string, string | number>} fields */
function query(fields) {
  return new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, `${value}`]));
}
