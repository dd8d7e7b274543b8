// The bar over the workshop: its tabs, undo, save and play.

import { button, el, say } from "../dom.js";
import { addressOf } from "./api.js";
import { errorsOf } from "./problems.js";
import { play, save } from "./saving.js";

/** @import {Shop} from "./shop.js" */

/**
 * @param {Shop} shop
 * @param {Record<string, string>} names Of the tabs.
 * @param {HTMLElement} guide
 */
export function toolbar(shop, names, guide) {
  const title = el("span");
  const ids = Object.keys(names);
  const tabs = ids.map((id) => button({ role: "tab" }, () => shop.go(id), names[id]));
  const strip = el("div", { class: "workshop-tabs", role: "tablist" }, ...tabs);
  strip.addEventListener("keydown", ({ key, target }) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const at = tabs.indexOf(/** @type {HTMLButtonElement} */ (target));
    const next = way && tabs.at((at + way) % tabs.length);
    if (!next) return;
    next.click();
    next.focus();
  });
  const [undo, redo] = [el("button", {}, "Undo"), el("button", {}, "Redo")];
  undo.addEventListener("click", () => shop.travel(-1));
  redo.addEventListener("click", () => shop.travel(1));
  const saving = button({ class: "workshop-save", title: "Ctrl-S" }, () => save(shop));
  const toggle = button({ "aria-expanded": "true" }, () => {
    guide.hidden = !guide.hidden;
    toggle.setAttribute("aria-expanded", String(!guide.hidden));
  });
  /** @type {(name: string, hint: string, address: string) => HTMLElement} */
  const onceSaved = (name, hint, address) =>
    button({ title: hint }, async () => (await save(shop)) && location.assign(address), name);

  const element = el(
    "header",
    "desk-bar",
    el("h1", {}, el("a", { href: "#workshop", title: "All your folders" }, "Workshop"), title),
    strip,
    el(
      "nav",
      { "aria-label": "The folder" },
      undo,
      redo,
      saving,
      onceSaved("Print", "The map, counters and charts", `#print/${encodeURIComponent(shop.key)}`),
      onceSaved("Zip", "Download the whole folder", addressOf(shop.key, "zip")),
      toggle,
      button("workshop-play", () => play(shop), "Play"),
    ),
  );
  /** @param {string} current */
  const sync = (current) => {
    const { behind, ahead } = shop.history;
    const errors = errorsOf(shop).length;
    say(title, shop.title);
    say(saving, shop.isSaved ? "Saved" : "Save");
    say(toggle, errors ? `To do (${errors})` : "To do");
    saving.classList.toggle("unsaved", !shop.isSaved);
    Object.assign(undo, { disabled: !behind, title: behind && `Undo: ${behind} (Ctrl-Z)` });
    Object.assign(redo, { disabled: !ahead, title: ahead && `Redo: ${ahead} (Ctrl-Y)` });
    tabs.forEach((tab, at) => {
      tab.setAttribute("aria-selected", String(ids[at] === current));
      tab.tabIndex = ids[at] === current ? 0 : -1;
    });
  };
  return { element, sync };
}
