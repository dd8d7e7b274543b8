// The games that this browser has seats in, and how each stands on the server.

import { request } from "../api.js";
import { button, dialog, el, fill } from "../dom.js";
import { downloadRecord } from "../files.js";
import { listed } from "../lists.js";
import { forget, savedGames } from "../saved.js";
import { showTrouble, wordsOf } from "../trouble.js";

/** @import {Saved} from "../saved.js" */
/** @import {Summary} from "../types.js" */

/** The server replays a game to sum it up, so older ones wait until they are asked for. */
const SHOWN_AT_FIRST = 4;

/** @param {AbortSignal} signal */
export function inProgress(signal) {
  const list = el("ul");
  const section = el("section", { class: "card saved", "aria-label": "Your games" });
  const add = async (/** @type {Saved[]} */ saved) => {
    const rows = saved.map((game) => savedRow(game, changed));
    list.append(...rows.map(({ element }) => element));
    for (const { update } of rows) if (!signal.aborted) await update();
  };
  const changed = () => {
    section.hidden = !savedGames().length;
  };
  const all = savedGames();
  const older = all.slice(SHOWN_AT_FIRST);
  const showOlder = () => {
    add(older);
    more.remove();
    list.children[list.children.length - older.length]?.querySelector("a")?.focus();
  };
  const more = button("quiet", showOlder, `Show ${older.length} older`);
  add(all.slice(0, SHOWN_AT_FIRST));
  changed();
  return fill(section, el("h2", {}, "Your games"), list, older.length > 0 && more);
}

/**
 * @param {Saved} game
 * @param {() => void} changed
 */
function savedRow(game, changed) {
  const when = new Date(game.played).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const state = el("span", "saved-state", game.progress);
  const resume = el("a", { class: "button primary", href: `#match/${game.id}` }, "Resume");
  const forgotten = () => {
    element.remove();
    changed();
  };
  const name = game.title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-");
  const way = game.apart ? `By ${game.apart} · ` : game.guided && "Guided · ";
  const element = el(
    "li",
    { "aria-label": game.title },
    el("div", {}, el("strong", {}, game.title), state, el("small", {}, way, `Last open ${when}`)),
    resume,
    button({}, () => downloadRecord(game, name).catch(showTrouble), "Download"),
    button({}, () => askToForget(game, forgotten), "Forget"),
  );
  const update = async () => {
    try {
      const path = `matches/${encodeURIComponent(game.id)}/summary`;
      /** @type {Summary} */
      const summary = await request(path, Object.values(game.seats)[0]);
      const call = game.apart && callFor(summary, Object.keys(game.seats)[0] ?? "");
      fill(state, call && el("b", "call", call), standing(summary));
      if (summary.result || !summary.playable) resume.textContent = "Review";
    } catch (error) {
      state.textContent = wordsOf(error);
    }
  };
  return { element, update };
}

/**
 * What a player who is apart from the others has to do, if anything.
 * @param {Summary} summary
 * @param {string} side
 */
function callFor({ mail, to_act, players }, side) {
  if (mail?.ready) return "Turn file due";
  return (mail ? mail.holder === side : to_act.includes(side) && !players[side]) && "Your move";
}

/** @param {Summary} summary */
function standing({ turn, turns, to_act, result, playable, players, mail, sides }) {
  if (result) {
    const winner = result.winner && (sides[result.winner]?.name ?? result.winner);
    return `Finished · ${winner ? `${winner} victory` : "a draw"}`;
  }
  if (mail?.side) {
    const holder = sides[mail.holder ?? ""]?.name ?? mail.holder;
    const waiting = ` · waiting for file ${mail.files + 1} from ${holder}`;
    return `Turn ${turn} of ${turns}${mail.holder === mail.side ? "" : waiting}`;
  }
  const due = to_act
    .filter((side) => side in sides)
    .map((side) => `${sides[side]?.name}${players[side] ? " (computer)" : ""}`);
  const next = due.length ? `${listed(due)} to act` : "dice to enter";
  return `Turn ${turn} of ${turns} · ${playable ? next : "one side’s copy, which cannot be played on"}`;
}

/**
 * @param {Saved} game
 * @param {() => void} forgotten
 */
function askToForget(game, forgotten) {
  const confirm = () => {
    forget(game.id);
    box.close();
    forgotten();
  };
  const box = dialog(
    "question",
    "Forget this game?",
    el(
      "p",
      {},
      game.apart === "link"
        ? `${game.title} goes on without you. You will need your link to come back to it.`
        : `This browser holds the only keys to ${game.title}. It cannot be resumed after, unless ` +
            "you download its record first.",
    ),
    el(
      "div",
      "buttons",
      button({}, () => box.close(), "Keep it"),
      button("danger", confirm, "Forget it"),
    ),
  );
}
