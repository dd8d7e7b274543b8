// The games in the host's folders: owners' copies, designers' games, and those that need mending.

import { addressOf } from "../addresses.js";
import { el } from "../dom.js";

/** @import {Game} from "../types.js" */

/** @typedef {{workshop: boolean, unplayable: {id: string, problem: string}[]}} Shelf */

/**
 * What kind of game it is, if it is not simply one of ours.
 * @param {Game} game
 */
export function kindOf({ id, folder, designed }) {
  return folder && `${designed ? "From the folder" : "Owner’s copy"} · ${id}`;
}

/**
 * @param {Shelf} shelf
 * @param {HTMLElement[]} covers Of the folders that can be played.
 */
export function folderShelf({ workshop, unplayable }, covers) {
  const all = [...covers, ...unplayable.map((folder) => unplayableCover(folder, workshop))];
  if (!all.length) return null;
  const more =
    workshop &&
    el(
      "a",
      { class: "cover another", href: "#workshop" },
      el("strong", {}, "+ Add another"),
      el("span", "cover-subject", "From a module, a scan or a blank map"),
    );
  return el(
    "nav",
    { class: "folders", "aria-label": "Folders" },
    el("h2", {}, "Own copies and own games"),
    el("div", "shelf", ...all, more),
  );
}

/**
 * @param {Shelf["unplayable"][number]} folder
 * @param {boolean} workshop
 */
function unplayableCover({ id, problem }, workshop) {
  return el(
    "div",
    { class: "cover unplayable", role: "group", "aria-label": id },
    el("strong", {}, id),
    el("b", "cover-kind", "Cannot be played yet"),
    el("span", { class: "cover-subject", title: problem }, problem),
    workshop
      ? el("a", { class: "button", href: addressOf("workshop", id) }, "See its problems")
      : el("small", {}, "Its host can list every problem with ", el("code", {}, "hexside check")),
  );
}
