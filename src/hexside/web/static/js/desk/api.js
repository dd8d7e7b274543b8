// The desk's routes.

import { request } from "../api.js";
import { savedGame } from "../saved.js";

/** @import {RuleInForce} from "../types.js" */
/** @import {Answer, Case, Desk, Ground, Position, Tray, Work} from "./types.js" */

/** @typedef {{rules: RuleInForce[], cases: Record<string, string>}} Book */

const part = encodeURIComponent;

/** @type {(game: string) => Promise<[Desk, Book]>} */
export const gameAtDesk = (game) =>
  Promise.all([request(`games/${part(game)}/desk`), request(`games/${part(game)}/book`)]);

/** @type {(game: string) => Promise<Tray>} */
export const trayOf = (game) => request("desk/tray", "", { game });

/** @type {(game: string, name: string) => Promise<Case>} */
export const bookCase = (game, name) => request(`games/${part(game)}/cases/${part(name)}`);

/** @type {(game: string, id: string, side: string, line?: string) => Promise<Case>} */
export async function matchCase(game, id, side, line) {
  const token = savedGame(id)?.seats[side];
  if (!token) throw new Error("This browser has no seat in that game.");
  const path = `matches/${part(id)}/case${line ? `?at=${part(line)}` : ""}`;
  // The case names the game, and not which copy of it.
  return { ...(await request(path, token)), game };
}

/** @type {(stated: Case) => Promise<Ground>} */
export const groundOf = (stated) => request("desk/map", "", stated);

/** @type {(stated: Case) => Promise<Position>} */
export const positionOf = (stated) => request("desk/position", "", stated);

/** @type {(work: Work) => Promise<Answer>} */
export const answerTo = (work) =>
  work.question ? request("desk/ask", "", work) : request("desk/judge", "", work.case);

/** @type {(file: Blob, desk: string) => Promise<Case>} */
export const readCase = async (file, desk) => (await post(`read?desk=${part(desk)}`, file)).json();

/** @type {(stated: Case) => Promise<Blob>} */
export const writeCase = async (stated) => (await post("write", JSON.stringify(stated))).blob();

/**
 * For the routes that take or give a file, and not JSON.
 * @param {string} route
 * @param {BodyInit} body
 */
async function post(route, body) {
  const response = await fetch(`/api/v1/desk/${route}`, { method: "POST", body }).catch((cause) => {
    throw new Error("The server cannot be reached. Is Hexside still running?", { cause });
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new Error(answer?.error ?? `The server failed to answer (HTTP ${response.status}).`);
}
