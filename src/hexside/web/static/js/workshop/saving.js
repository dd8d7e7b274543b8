// Saving, and never losing work: to a file that changed on disk, or by leaving the page.

import { button, dialog, el } from "../dom.js";
import { listed } from "../lists.js";
import { clearTrouble, showTrouble } from "../trouble.js";
import { errorsOf, problemList } from "./problems.js";

/** @import {Shop} from "./shop.js" */

/** @type {Map<string, Shop>} Those that are open, or were left with changes unsaved. */
const shops = new Map();
/** One save follows another, so that the second knows what the first wrote. */
let queue = Promise.resolve(true);

addEventListener("beforeunload", (event) => {
  for (const shop of shops.values()) shop.keep();
  if ([...shops.values()].some((shop) => !shop.isSaved)) event.preventDefault();
});

/** @param {string} key */
export const leftUnsaved = (key) => shops.get(key);

/**
 * Says whether the disk now has the draft.
 * @type {(shop: Shop, overrule?: string[]) => Promise<boolean>}
 */
export function save(shop, overrule) {
  queue = queue.then(async () => {
    if (shop.isSaved) return true;
    try {
      const conflicts = await shop.save(overrule);
      clearTrouble();
      if (conflicts.length) settle(shop, conflicts);
      return !conflicts.length;
    } catch (error) {
      showTrouble(error, () => save(shop));
      return false;
    }
  });
  return queue;
}

/** @param {Shop} shop */
export async function play(shop) {
  if (!(await save(shop))) return;
  await shop.check();
  const errors = errorsOf(shop);
  if (!errors.length) return location.assign(`#play/${encodeURIComponent(shop.key)}`);
  const words = el("p", {}, "The umpire needs these put right first. Click one to go to it.");
  const list = problemList(shop, errors);
  const box = dialog("workshop-dialog", "Not ready to play", words, list);
  list.addEventListener("click", () => box.close(), { capture: true });
}

/**
 * The browser's Back button cannot be refused, so the question comes after any way of leaving.
 * @type {(shop: Shop, signal: AbortSignal) => void}
 */
export function guardLeaving(shop, signal) {
  const { key } = shop;
  const address = `#workshop/${encodeURIComponent(key)}`;
  shops.set(key, shop);
  const ask = () => {
    if (`${location.hash}/`.startsWith(`${address}/`)) return;
    const drop = () => {
      shop.discard();
      return shops.delete(key);
    };
    const box = choice("Unsaved changes", `Your changes to ${shop.title} have not been saved.`, [
      ["", "Go back to them", () => location.assign(address)],
      ["danger", "Discard them", drop],
      ["primary", "Save them", async () => (await save(shop)) && drop() && reroute()],
    ]);
    box.addEventListener("cancel", () => location.assign(address));
  };
  signal.addEventListener("abort", () => (shop.isSaved ? shops.delete(key) : setTimeout(ask)));
}

/** The screen that was gone to may show what has just been saved. */
const reroute = () => dispatchEvent(new Event("hashchange"));

/** @type {(shop: Shop, names: string[]) => void} */
function settle(shop, names) {
  const words =
    `Another program has changed ${listed(names)} since the workshop read the folder, so nothing ` +
    "was saved. If you save yours, the other version is kept in the folder’s replaced/.";
  const theirs = () => shop.refresh(names).then(() => save(shop), showTrouble);
  choice("Changed on disk", words, [
    ["", "Cancel", () => {}],
    ["", "Drop mine and use the disk’s", theirs],
    ["primary", "Save mine", () => save(shop, names)],
  ]);
}

/**
 * @param {string} title
 * @param {string} words
 * @param {[kind: string, name: string, chosen: () => unknown][]} answers
 */
function choice(title, words, answers) {
  const buttons = answers.map(([kind, name, chosen]) => {
    const press = () => {
      box.close();
      chosen();
    };
    return button(kind, press, name);
  });
  const box = dialog("question", title, el("p", {}, words), el("div", "buttons", ...buttons));
  return box;
}
