// Files to and from the player's own disk.

import { Seat } from "./api.js";
import { el, question } from "./dom.js";
import { showTrouble } from "./trouble.js";

/** @import {Saved} from "./saved.js" */

const SECRETS =
  "This record holds your own secrets: your orders, and the key to your share of any sealed " +
  "dice. Keep it as a backup, and never send it to another player. They get your turn files.";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The whole record takes every seat's token. A player who is apart has only their own copy.
 * @param {Saved} game
 * @param {string} name Without its suffix.
 */
export async function downloadRecord({ id, seats, apart }, name) {
  const seat = new Seat(id, Object.values(seats)[0] ?? "");
  const save = async () => {
    const answer = await seat.transfer("record", apart ? undefined : { seats });
    saveFile(await answer.blob(), `${name}.hexgame`);
  };
  if (apart !== "mail") return save();
  const confirmed = () => save().catch(showTrouble);
  question("Keep this file to yourself", [el("p", {}, SECRETS)], "Download", confirmed, "primary");
}

/**
 * A hidden field that is clicked to choose a file.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} chosen
 */
export function filePicker(label, chosen) {
  const input = el("input", { type: "file", hidden: true, "aria-label": label });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) await chosen(file);
    // Or choosing the same file again would be no change.
    input.value = "";
  });
  return input;
}

/**
 * Take a file that is dropped anywhere on the page.
 * @param {(file: File) => unknown} dropped
 * @param {AbortSignal} signal
 */
export function watchDrops(dropped, signal) {
  const light = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  /** @param {DragEvent} event */
  const over = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(true);
  };
  /** @param {DragEvent} event */
  const drop = (event) => {
    const file = event.dataTransfer?.files[0];
    light(false);
    if (!file) return;
    event.preventDefault();
    dropped(file);
  };
  addEventListener("dragover", over, { signal });
  addEventListener("dragleave", () => light(false), { signal });
  addEventListener("drop", drop, { signal });
}
