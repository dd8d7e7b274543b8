// The server's routes.

/** @import {Board, Game, Ruling, Setup, Shade, Table} from "./types.js" */

const PATIENCE_MS = 30_000;
const REFUSED_BY_THE_RULES = 409;

/** @returns {Promise<Game[]>} */
export function listGames() {
  return request("games");
}

/**
 * @param {Setup} setup
 * @returns {Promise<{id: string, seats: Record<string, string>}>}
 */
export function createMatch(setup) {
  return request("matches", "", setup);
}

/** One side's place at a match. */
export class Seat {
  #path;
  #token;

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
    return request(`${this.#path}/board`, this.#token);
  }

  /**
   * @param {number} since The first line of the log that is wanted.
   * @returns {Promise<Table>}
   */
  table(since) {
    return request(`${this.#path}/table?since=${since}`, this.#token);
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
   * @returns {Promise<Shade[]>}
   */
  overlay(name, unit) {
    return request(`${this.#path}/overlay?${new URLSearchParams({ name, unit })}`, this.#token);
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
  const response = await fetch(`/api/v1/${path}`, {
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
  const answer = await response.json().catch(() => null);
  if (answer && (response.ok || response.status === REFUSED_BY_THE_RULES)) return answer;
  throw new Error(answer?.error ?? `The server failed to answer (HTTP ${response.status}).`);
}
