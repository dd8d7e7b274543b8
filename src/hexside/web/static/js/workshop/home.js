// The workshop's door: the ways to start a folder, and the folders that there are.

import { Failure, request } from "../api.js";
import { button, el, fill } from "../dom.js";
import { filePicker, watchDrops } from "../files.js";
import { save } from "./saving.js";
import { megabytes, startFromFile, startPlainly } from "./start.js";

/** @import {Shop} from "./shop.js" */

/**
 * @typedef {{id: string, title: string, classic: boolean}} Ruleset
 *
 * @typedef {object} Home
 * @property {{key: string, title: string, rules: string, path: string}[]} folders
 * @property {Ruleset[]} rulesets
 * @property {string} home Where new folders are made.
 * @property {number} upload_limit In bytes.
 * @property {number} picture_limit
 */

const PURPOSE =
  "Play your own copy of a game under the umpire, or make a new game. What you make here is " +
  "a folder of plain files, which stays on this computer.";
const FORBIDDEN = 403;

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function homeScreen(root, signal) {
  /** @type {Home | Failure} */
  const home = await request("workshop").catch((error) => {
    if (error instanceof Failure && error.status === FORBIDDEN) return error;
    throw error;
  });
  if (signal.aborted) return;
  document.title = "Workshop";
  const heading = el(
    "header",
    {},
    el("div", {}, el("h1", {}, "The workshop"), el("p", {}, PURPOSE)),
    el("a", { class: "button", href: "#" }, "Back to the games"),
  );
  const body =
    home instanceof Failure ? [el("p", "notice", home.message)] : [...folders(home), ...ways(home)];
  fill(root, el("main", "workshop-home", heading, ...body));
  if (!(home instanceof Failure)) watchDrops((file) => startFromFile(home, file), signal);
}

/**
 * For a folder whose game.toml does not say which rules it is for.
 * @type {(root: HTMLElement, shop: Shop) => Promise<void>}
 */
export async function askRuleset(root, shop) {
  /** @type {Home} */
  const { rulesets } = await request("workshop");
  const fault = shop.unreadable["game.toml"];
  const choose = async (/** @type {string} */ ruleset) => {
    shop.put("choose the rules", { "game.toml": { ...shop.own("game.toml"), ruleset } });
    if (await save(shop)) dispatchEvent(new Event("hashchange"));
  };
  const choices = rulesets.map(({ id, title }) => button({}, () => choose(id), title));
  fill(
    root,
    el(
      "main",
      "workshop-home",
      el("h1", {}, `Which rules is ${shop.title} for?`),
      fault ? el("p", "notice", fault) : el("div", "workshop-ways", ...choices),
      el("a", { href: "#workshop" }, "Back to the workshop"),
    ),
  );
}

/** @param {Home} home */
function ways(home) {
  const module = filePicker("VASSAL module", async (file) => startFromFile(home, file));
  const scan = filePicker("Scan of a map", async (file) => startFromFile(home, file));
  module.accept = ".vmod,.zip";
  scan.accept = "image/*";
  /** @type {(name: string, words: string, press: () => void) => HTMLElement} */
  const way = (name, words, press) =>
    button({}, press, el("strong", {}, name), el("small", {}, words));
  const canDesign = home.rulesets.some(({ classic }) => classic);
  return [
    el("h2", {}, "Bring your own copy"),
    el(
      "div",
      "workshop-ways",
      way("From a VASSAL module", "Its map, grid, counters and set-ups.", () => module.click()),
      way("From a scan of the map", "Click three hexes, and the grid fits.", () => scan.click()),
      way("From our stand-ins", "Change a table, a counter or a rule.", () =>
        startPlainly(home, "stand-ins"),
      ),
      module,
      scan,
    ),
    canDesign && el("h2", {}, "Make a new game"),
    canDesign &&
      el(
        "div",
        "workshop-ways",
        way("From a small example", "It plays at once. Change what you like.", () =>
          startPlainly(home, "example"),
        ),
        way("From a blank map", "Paint it, and add your own counters.", () =>
          startPlainly(home, "blank"),
        ),
      ),
    el(
      "p",
      "empty",
      `You can also drop a file here: a module of up to ${megabytes(home.upload_limit)}, or a scan `,
      `of up to ${megabytes(home.picture_limit)}. Folders go in ${home.home}.`,
    ),
  ];
}

/** @param {Home} home */
function folders(home) {
  const links = home.folders.map(({ key, title, rules, path }) =>
    el(
      "a",
      { class: "button", href: `#workshop/${encodeURIComponent(key)}`, title: path },
      el("strong", {}, title),
      el("small", {}, `${key} · ${rules}`),
    ),
  );
  return links.length ? [el("h2", {}, "Your folders"), el("div", "workshop-ways", ...links)] : [];
}
