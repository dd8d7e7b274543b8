// A game's map, counters and charts, to be printed at true size: `#print/GAME`.

import { partsOf, routeOf } from "../addresses.js";
import { transfer } from "../api.js";
import { chartOnPaper } from "../book/aid.js";
import { fetchBook, topBar } from "../book/shared.js";
import { art, button, el, fill } from "../dom.js";
import { showTrouble } from "../trouble.js";
import { counterPages } from "./counters.js";
import { INCH, looseRuler } from "./leaf.js";
import { mapPages } from "./map.js";

/** @import {Book} from "../book/types.js" */
/** @import {Paper, Printable} from "./types.js" */

/** @typedef {{pages: Element[], words: string, shared?: Element}} Job */

/** @type {Record<"a4" | "letter", Paper>} */
const PAPERS = { a4: { width: 210, height: 297 }, letter: { width: 215.9, height: 279.4 } };
const LETTER_LANDS = /-(US|CA|MX|PH)$/;
const ADVICE =
  "In the print dialog choose 100% or Actual size, and not Fit to page. Then lay a ruler on the " +
  "one at the foot of the first page.";

/**
 * @param {HTMLElement} root
 * @param {string} path
 * @param {AbortSignal} signal
 */
export async function printScreen(root, path, signal) {
  const [key = ""] = partsOf(path);
  /** @type {(scenario: string) => Promise<Printable>} */
  const fetchParts = async (scenario) =>
    (await transfer(`${routeOf(key, "print")}?${new URLSearchParams({ scenario })}`)).json();
  const [book, whole] = await Promise.all([fetchBook(key), fetchParts("")]);
  signal.throwIfAborted();
  document.title = `${whole.title}: map and counters`;

  const fields = fieldsFor(whole);
  const form = el("form", "paper-choices", ...Object.values(fields));
  const summary = el("p", { role: "status" });
  const pages = el("main", "paper-pages");
  const go = button("primary", () => print(), "Print");
  const side = el("div", "paper-side", form, summary, el("p", "notice", ADVICE), go);
  const screen = el("div", "paper", topBar(whole, "print"), side, pages);
  const known = new Map([["", Promise.resolve(whole)]]);
  let round = 0;

  const lay = async () => {
    const data = new FormData(form);
    const chosen = (/** @type {string} */ name) => String(data.get(name));
    const [scenario, own] = [chosen("scenario"), ++round];
    go.disabled = true;
    fields.hex.hidden = chosen("part") !== "map";
    fields.side.hidden = chosen("part") !== "counters";
    const asked = known.get(scenario) ?? fetchParts(scenario);
    const parts = await asked;
    known.set(scenario, asked);
    if (own !== round) return;
    const job = jobOf(parts, book, chosen);
    screen.dataset.paper = chosen("paper");
    screen.dataset.part = chosen("part");
    summary.textContent = job.words;
    fill(pages, job.shared, ...job.pages);
    // A picture that has not come would print as a gap.
    await Promise.all([...pages.querySelectorAll("image")].map(loaded));
    if (own === round) go.disabled = !job.pages.length;
  };
  form.addEventListener("change", () => lay().catch(showTrouble));
  fill(root, screen);
  await lay();
}

/** @param {Printable} game */
function fieldsFor({ scenarios, printed, counters }) {
  const hasArt = printed || counters.some(({ front }) => front.printed);
  const parts = scenarios.map(({ id, title }) => /** @type {const} */ ([id, title]));
  const fields = {
    part: choice("part", "Print", [
      ["map", "The map"],
      ["counters", "The counters"],
      ["charts", "The charts"],
    ]),
    scenario: choice("scenario", "For", [["", "The whole game"], ...parts]),
    paper: choice(
      "paper",
      "Paper",
      [
        ["a4", "A4"],
        ["letter", "Letter"],
      ],
      LETTER_LANDS.test(navigator.language) ? "letter" : "a4",
    ),
    hex: choice("hex", "Hexes, from side to side", [
      ["16", "16 mm, for ½ inch counters"],
      ["19", "19 mm, for ⅝ inch counters"],
      ["25", "25 mm, with room to spare"],
    ]),
    side: choice("side", "Counters", [
      ["0.5", "½ inch (12.7 mm)"],
      ["0.625", "⅝ inch (15.9 mm)"],
    ]),
    art: choice("art", "Art", [
      ["owners", "The folder’s pictures"],
      ["ours", "Our drawing"],
    ]),
  };
  fields.art.hidden = !hasArt;
  return fields;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(readonly [value: string, words: string])[]} options
 * @param {string} [first]
 */
function choice(name, label, options, first) {
  const all = options.map(([value, words]) => new Option(words, value, false, value === first));
  return el("label", "field", label, el("select", { name, "aria-label": label }, ...all));
}

/**
 * @param {Printable} game
 * @param {Book} book
 * @param {(name: string) => string} chosen
 * @returns {Job}
 */
function jobOf(game, book, chosen) {
  const paper = chosen("paper") === "a4" ? PAPERS.a4 : PAPERS.letter;
  const [job, owners] = [{ title: game.title, paper }, chosen("art") === "owners"];
  if (chosen("part") === "map") {
    return mapPages((owners && game.printed) || game.map, { ...job, hex: Number(chosen("hex")) });
  }
  if (chosen("part") === "counters") {
    return counterPages(game.counters, { ...job, side: INCH * Number(chosen("side")), owners });
  }
  const terrain = game.legend.map((each) => el("li", {}, art(each.art), each.name));
  const page = el(
    "div",
    "aid-page paper-charts",
    el("header", {}, el("h1", {}, game.title), el("p", "kicker", "Charts")),
    el("div", "aid-charts", ...game.charts.map((panel) => chartOnPaper(panel, book))),
    !(owners && game.printed) &&
      el("section", {}, el("h2", {}, "Terrain key"), el("ul", "paper-key", ...terrain)),
    looseRuler(),
    el("footer", {}, `${game.notice} ${game.credits}`),
  );
  return { pages: [page], words: "The charts run on to as many pages as they need." };
}

/** @param {SVGImageElement} image */
function loaded(image) {
  return new Promise((done) => {
    image.addEventListener("load", done);
    image.addEventListener("error", done);
  });
}
