// The right-hand panel: the log, the game's own panels, the forces and the legend.

import { art, button, dialog, el, fill, paragraphs } from "../dom.js";
import { grouped } from "../lists.js";
import { inUse } from "./charts.js";
import { ledgerTable } from "./ledger.js";
import { Log } from "./log.js";
import { lastCombats } from "./news.js";
import { chartTable, cited, itemList } from "./widgets.js";

/** @import {Child} from "../dom.js" */
/** @import {Art, Panel, Track} from "../types.js" */
/** @import {Rulebook} from "./rulebook.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

/** Below this width the panel starts closed, to leave room for the map. */
const ROOMY = "(min-width: 1180px)";
const NARROW = "(width < 760px)";

/** @type {Record<string, (scene: Scene, context: Context) => Child[]>} */
const PAGES = {
  Status: (scene, context) => panels(scene, "status", context),
  Forces: forces,
  Legend: legend,
  Briefing: briefing,
};

export class Reference {
  #context;
  #log;
  #open = "Status";
  #page = el("div", { class: "page", role: "tabpanel" });
  #tabs = el("div", { role: "tablist" });
  /** The decision for which a tab was last opened. */
  #asked = "";
  /** @type {{open: string, hidden: boolean} | null} How the player had the panel before that. */
  #left = null;
  /** What the open page was drawn from. Most actions leave it as it is. */
  #drawn = "";

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#log = new Log(context);
    this.element = el(
      "aside",
      { class: "reference", hidden: !matchMedia(ROOMY).matches },
      this.#tabs,
      this.#page,
      el(
        "section",
        { class: "journal", "aria-label": "Log" },
        el("h3", {}, "Log"),
        this.#log.element,
      ),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#follow(scene);
    const own = scene.table.panels.filter(({ place }) => place === "own");
    const panel = own.find(({ title }) => title === this.#open);
    if (!panel && !(this.#open in PAGES)) this.#open = "Status";
    this.#showTabs([...Object.keys(PAGES), ...own.map(({ title }) => title)], scene);
    if (this.element.classList.contains("own") !== Boolean(panel)) {
      this.element.classList.toggle("own");
      this.#log.toEnd();
    }
    this.#log.show(scene);

    const source = JSON.stringify([this.#open, sourceOf(this.#open, scene)]);
    if (source === this.#drawn) return;
    this.#drawn = source;
    const focused = this.#page.querySelector(":focus")?.getAttribute("data-action");
    const page = panel
      ? contents(panel, scene, this.#context)
      : PAGES[this.#open]?.(scene, this.#context);
    fill(this.#page, ...(page ?? []));
    // So that the keyboard can press the same button again.
    const again = focused && this.#page.querySelector(`[data-action="${CSS.escape(focused)}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  /** @param {Panel} panel */
  open(panel) {
    this.element.hidden = false;
    this.#turnTo(tabOf(panel));
  }

  toggle() {
    this.element.hidden = !this.element.hidden;
    this.#log.toEnd();
  }

  /** Charts are too wide for the panel. */
  openCharts() {
    const { scene } = this.#context.session;
    const last = lastCombats(scene).at(-1);
    const watched = Object.assign({}, ...scene.cues());
    const facts = scene.table.preview?.facts ?? { ...last?.odds, ...last?.facts, ...watched };
    const charts = inUse(scene.table, facts).map((panel) =>
      section(panel.title, ...contents(panel, scene, this.#context)),
    );
    const caveat = scene.board.folder
      ? "These are the tables of this copy, and our stand-ins for any that it lacks."
      : "These tables are our stand-ins, not the publisher’s. Your printed ones may differ.";
    dialog("charts", "Charts", !scene.board.designed && el("p", "notice", caveat), ...charts)
      .querySelector(".lit")
      ?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Open the panel in which a decision is made, and afterwards put things back.
   * @param {Scene} scene
   */
  #follow({ prompt, table }) {
    const panel = table.panels.find(({ title }) => title === prompt.panel);
    const asked = panel ? [panel.title, table.side, table.turn].join() : "";
    if (asked === this.#asked) return;
    this.#asked = asked;
    const left = this.#left ?? { open: this.#open, hidden: Boolean(this.element.hidden) };
    this.#left = panel ? left : null;
    this.#open = panel ? tabOf(panel) : left.open;
    // On a phone the panel would cover the decision.
    this.element.hidden = panel && !matchMedia(NARROW).matches ? false : left.hidden;
    this.#page.scrollTop = 0;
  }

  /**
   * @param {string[]} names
   * @param {Scene} scene
   */
  #showTabs(names, scene) {
    if (names.join("") !== this.#tabs.textContent) {
      const tab = (/** @type {string} */ name) =>
        button({ role: "tab", class: !(name in PAGES) && "own" }, () => this.#turnTo(name), name);
      fill(this.#tabs, ...names.map(tab));
    }
    const busy = scene.busyPanels().map(tabOf);
    for (const tab of this.#tabs.children) {
      tab.ariaSelected = String(tab.textContent === this.#open);
      tab.classList.toggle("busy", busy.includes(tab.textContent));
    }
  }

  /** @param {string} name */
  #turnTo(name) {
    this.#open = name;
    this.show(this.#context.session.scene);
    this.#page.scrollTop = 0;
  }
}

/**
 * All that a page shows, of what can change.
 * @param {string} page
 * @param {Scene} scene
 */
function sourceOf(page, { table, inLedgers }) {
  if (page === "Briefing") return null;
  if (page === "Forces") return table.off_map;
  if (page === "Legend") return [table.units, table.markers];
  const shown = table.panels.filter((panel) => panel.place !== "charts" && tabOf(panel) === page);
  return [shown, [...inLedgers.values()]];
}

/**
 * @param {Scene} scene
 * @param {Panel["place"]} place
 * @param {Context} context
 */
function panels(scene, place, context) {
  return scene.table.panels
    .filter((panel) => panel.place === place)
    .map((panel) => section(panel.title, ...contents(panel, scene, context)));
}

/**
 * @param {Panel} panel
 * @param {Scene} scene
 * @param {Context} context
 */
function contents({ items, tracks, chart, ledgers }, scene, context) {
  const { rulebook } = context;
  return [
    chart && chartTable(chart),
    itemList(items, (cites) => rulebook.mark(cites)),
    ...tracks.map((each) => track(each, rulebook)),
    ...ledgers.map((each) => ledgerTable(each, scene, context)),
  ];
}

/** @param {Panel} panel */
function tabOf({ place, title }) {
  return place === "own" ? title : "Status";
}

/**
 * @param {Track} track
 * @param {Rulebook} rulebook
 */
function track({ label, boxes, at, cites }, rulebook) {
  const cells = boxes.map((box, index) =>
    el("li", { "aria-current": index === at && "true" }, box),
  );
  return el("div", "track", label, " ", rulebook.mark(cites), el("ol", {}, ...cells));
}

/**
 * The units off the map, under what the game says of them: when they come, or that they are lost.
 * @param {Scene} scene
 * @param {Context} context
 */
function forces({ table }, { rulebook }) {
  const groups = [...grouped(table.off_map, ({ details }) => details[0] ?? "Off the map")];
  if (!groups.length) return [el("p", "empty", "Every unit is on the map.")];
  return groups
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([title, units]) => {
      const counters = units.map((unit) =>
        el("span", { role: "img", title: unit.name, "aria-label": unit.name }, art(unit.art)),
      );
      return section(cited(title, rulebook), el("div", "counters", ...counters));
    });
}

const DRAWN_KEY =
  "This is the key to our drawing, which shows what the umpire takes each hex to be. Art, on the " +
  "map, switches to it.";

/** @param {Scene} scene */
function legend({ board, table }) {
  /** @type {(picture: Art, words: string) => HTMLElement} */
  const entry = (picture, words) => el("li", {}, art(picture), words);
  const markers = new Map(table.markers.map((marker) => [marker.text, marker.art]));
  const samples = new Map(
    table.units.flatMap((unit) => {
      const factors = `Factors: ${unit.factors.map(({ name }) => name).join(", ")}`;
      const badges = unit.badges.map(({ mark, text }) => `${mark}: ${text}`);
      const shown = [
        factors,
        ...(unit.reduced ? [board.map.printed_counters ? "Reduced" : "White band: reduced"] : []),
        ...badges,
      ];
      return shown.map((words) => /** @type {const} */ ([words, unit.art]));
    }),
  );
  /** @type {(title: string, kind: string, entries: HTMLElement[]) => Child} */
  const key = (title, kind, entries) =>
    entries.length > 0 && section(title, el("ul", `key ${kind}`, ...entries));
  return [
    board.map.printed && el("small", {}, DRAWN_KEY),
    key(
      "Terrain",
      "terrain",
      board.map.legend.map((each) => entry(each.art, each.name)),
    ),
    key(
      "Counters",
      "",
      [...samples].map(([words, picture]) => entry(picture, words)),
    ),
    el("small", {}, "A stripe shows the formation. A gold edge: can act now. Dimmed: has acted."),
    key(
      "Markers",
      "flags",
      [...markers].map(([words, picture]) => entry(picture, words)),
    ),
  ];
}

/** @param {Scene} scene */
function briefing({ board }) {
  return [
    section(board.scenario, el("div", "briefing", ...paragraphs(board.briefing))),
    el("p", "notice", board.notice),
    el("p", "credits", board.credits),
  ];
}

/**
 * @param {Child} title
 * @param {Child[]} children
 */
function section(title, ...children) {
  return el("section", {}, el("h3", {}, title), ...children);
}
