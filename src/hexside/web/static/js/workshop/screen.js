// The workshop: `#workshop` lists the folders, and `#workshop/KEY[/TAB]` edits one.

import { el, fill, say } from "../dom.js";
import { openFolder } from "./api.js";
import { toolbar } from "./bar.js";
import { countersTab } from "./counters/tab.js";
import { guidePanel } from "./guide.js";
import { askRuleset, homeScreen } from "./home.js";
import { mapTab } from "./map/tab.js";
import { rulesTab } from "./rules/tab.js";
import { guardLeaving, leftUnsaved, save } from "./saving.js";
import { setupTab } from "./setup/tab.js";
import { Shop } from "./shop.js";
import { tablesTab } from "./tables/tab.js";

/** @import {Tab} from "./types.js" */

/** @type {Record<string, [name: string, build: (shop: Shop) => Tab]>} */
const TABS = {
  map: ["Map", mapTab],
  counters: ["Counters", countersTab],
  tables: ["Tables", tablesTab],
  setup: ["Set-up", setupTab],
  rules: ["Rules", rulesTab],
};
const MESSAGE_MS = 5000;

/** @type {(root: HTMLElement, path: string, signal: AbortSignal) => Promise<void>} */
export async function workshopScreen(root, path, signal) {
  const [key, first = "map"] = path.split("/").map(decodeURIComponent);
  if (!key) return homeScreen(root, signal);
  const shop = leftUnsaved(key) ?? new Shop(await openFolder(key));
  if (signal.aborted) return;
  if (!shop.ruleset) return askRuleset(root, shop);

  const page = el("div", { class: "workshop-page", role: "tabpanel" });
  const message = el("p", { class: "workshop-message", role: "status" });
  const guide = guidePanel(shop);
  const names = Object.fromEntries(Object.entries(TABS).map(([id, [name]]) => [id, name]));
  const bar = toolbar(shop, names, guide.element);
  fill(root, el("main", "workshop", bar.element, page, guide.element, message));

  /** @type {Map<string, Tab>} */
  const built = new Map();
  let [current, timer] = ["", 0];
  shop.changed = () => {
    if (signal.aborted) return;
    document.title = `${shop.isSaved ? "" : "• "}Workshop: ${shop.title}`;
    bar.sync(current);
    guide.sync();
    built.get(current)?.sync();
  };
  shop.say = (words) => {
    say(message, words);
    clearTimeout(timer);
    timer = setTimeout(() => say(message, ""), MESSAGE_MS);
  };
  shop.go = (id, place) => {
    const [name, build] = (Object.hasOwn(TABS, id) && TABS[id]) || [];
    if (!name || !build) return shop.go("map");
    const tab = built.get(id) ?? build(shop);
    built.set(id, tab);
    if (id !== current) fill(page, tab.element).setAttribute("aria-label", name);
    current = id;
    history.replaceState(null, "", `#workshop/${encodeURIComponent(key)}/${id}`);
    shop.changed();
    if (place) tab.show?.(place);
  };
  addEventListener("keydown", (event) => shortcut(shop, event), { signal });
  // The owner may have been away in a spreadsheet. If this fails, saving still notices.
  addEventListener("focus", () => shop.refresh().catch(() => {}), { signal });
  guardLeaving(shop, signal);
  shop.recover();
  shop.go(first);
  shop.check();
}

/** @type {(shop: Shop, event: KeyboardEvent) => void} */
function shortcut(shop, event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["s", "y", "z"].includes(key)) return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "s") save(shop);
  else shop.travel(key === "y" || event.shiftKey ? 1 : -1);
}
