// Shows the screen that the address asks for, such as `#match/ID`, or else the start.

import { Seat } from "./api.js";
import { savedGame } from "./saved.js";
import { clearTrouble, showTrouble } from "./trouble.js";

/** @typedef {(root: HTMLElement, path: string, signal: AbortSignal) => Promise<void>} Screen */

/** @type {Record<string, () => Promise<Screen>>} Each is loaded when first wanted. */
const SCREENS = {
  match: async () => (await import("./table/screen.js")).tableScreen,
  link: async () => (await import("./link/screen.js")).linkScreen,
  mail: async () => (await import("./mail/screen.js")).mailScreen,
  join: async () => (await import("./link/join.js")).joinScreen,
  desk: async () => (await import("./desk/screen.js")).deskScreen,
  book: async () => (await import("./book/screen.js")).bookScreen,
  aid: async () => (await import("./book/aid.js")).aidScreen,
  print: async () => (await import("./print/screen.js")).printScreen,
  workshop: async () => (await import("./workshop/screen.js")).workshopScreen,
};

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, asked = "", path = ""] = location.hash.match(/^#(\w+)\/?(.*)/) ?? [];
  for (const open of document.querySelectorAll("dialog")) open.close();
  root.replaceChildren();
  clearTrouble();
  try {
    const saved = asked === "match" ? savedGame(path) : null;
    // A game by link or by mail has more to its table, which no other game need load.
    const name = saved?.apart ?? asked;
    const [token] = Object.values(saved?.seats ?? {});
    if (token) new Seat(path, token).askAhead();
    const screen = Object.hasOwn(SCREENS, name) && (await SCREENS[name]?.());
    if (signal.aborted) return;
    if (screen) await screen(root, path, signal);
    else await (await import("./start/screen.js")).startScreen(root, signal);
    // The table loads while the player chooses a game.
    if (!screen) SCREENS.match?.().catch(() => {});
  } catch (error) {
    if (!signal.aborted) showTrouble(error, route);
  }
}

addEventListener("hashchange", route);
route();
