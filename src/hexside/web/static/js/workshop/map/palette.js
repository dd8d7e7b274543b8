// The tray's pages for painting: terrain with its proposals, and rivers and roads.

import { part, together } from "../../desk/controls.js";
import { art, button, el, svg } from "../../dom.js";
import { addFeature } from "./legend.js";
import { strokes, stylesOf, UNKNOWN } from "./styles.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Child} from "../../dom.js" */
/** @import {Kind} from "./painter.js" */
/** @import {MapTab} from "./tab.js" */

const TEACH =
  "Paint a few hexes of each kind, open ground too. The rest are then proposed from their colours.";
const KEYS = "On the map, arrows choose a hex, Enter paints it, and a digit takes a brush.";
const LINE_KEYS =
  "Clicking a hexside again takes the line off it. By keyboard, press Enter on the hexes on both " +
  "sides.";

/** @type {(tab: MapTab) => Control} */
export function terrainPage(tab) {
  const { painter } = tab;
  const parts = [
    swatches(tab, false),
    proposals(tab),
    part(
      el("div"),
      () => [painter.tool, painter.reach, painter.adding, tab.marks.shows, !tab.survey.picture],
      () => [
        el("h3", {}, "Brush"),
        el(
          "div",
          "desk-sides",
          ...["1 hex", "7 hexes", "19 hexes"].map((name, reach) =>
            choice(name, painter.reach === reach, () => set(tab, painter, { reach })),
          ),
        ),
        el(
          "div",
          "desk-sides",
          tool(tab, "unpaint", "Unpaint"),
          tool(tab, "off", "Off the map"),
          hand(tab),
        ),
        flag(tab, "Add to what is there (Shift)", painter, "adding"),
        tab.survey.picture && flag(tab, "Show the paint over the print", tab.marks.shows, "paint"),
        el("p", "empty", KEYS),
      ],
    ),
  ];
  return together(el("div", {}, ...parts.map(({ element }) => element)), parts);
}

/** @type {(tab: MapTab) => Control} */
export function linesPage(tab) {
  const { painter } = tab;
  const parts = [
    swatches(tab, true),
    part(
      el("div"),
      () => [painter.tool, painter.rubbing],
      () => [
        flag(tab, "Dragging rubs it out (Shift)", painter, "rubbing"),
        el("p", "empty", LINE_KEYS),
        hand(tab),
      ],
    ),
  ];
  return together(el("div", {}, ...parts.map(({ element }) => element)), parts);
}

/** @type {(tab: MapTab, onHexsides: boolean) => Control} */
function swatches(tab, onHexsides) {
  const { shop, painter, survey } = tab;
  const kind = onHexsides ? "line" : "terrain";
  /** @type {(id: string, at: number) => HTMLElement} */
  const swatch = (id, at) => {
    const [style, drawn] = [stylesOf(shop)[id] ?? UNKNOWN, survey.swatches[id]];
    const line = style.along ? "M-20 -32L-38 0L-20 32H20" : "M-36 20L0 0L36 -20";
    const sample = svg("svg", { class: "workshop-marks", viewBox: "-44 -40 88 80" });
    sample.append(...strokes(line, style));
    const digit = at < 10 && String((at + 1) % 10);
    const pressed = painter.tool.kind === kind && painter.tool.id === id;
    const attributes = {
      "aria-pressed": String(pressed),
      "aria-label": shop.legend[id]?.name,
      "aria-keyshortcuts": digit,
      "data-key": id,
      title: digit && `Key ${digit}`,
    };
    return button(
      attributes,
      () => tab.take(kind, id),
      onHexsides && survey.picture ? sample : drawn ? art(drawn) : svg("svg"),
      survey.picture && style.code && el("b", {}, style.code),
      el("span", {}, shop.legend[id]?.name.replace(/ \(.*/, "")),
    );
  };
  return part(
    el("div", "desk-swatches workshop-swatches"),
    () => [shop.legend, Object.keys(survey.swatches), painter.tool, !survey.picture],
    () => [
      ...Object.keys(shop.legend)
        .filter((id) => shop.legend[id]?.hexside === onHexsides)
        .map(swatch),
      button(
        { class: "quiet", "data-key": "+" },
        () => addFeature(shop, onHexsides, (id) => tab.take(kind, id)),
        el("i", { "aria-hidden": "true" }, "+"),
        el("span", {}, "Another kind"),
      ),
    ],
  );
}

/** @type {(tab: MapTab) => Control} */
function proposals(tab) {
  const { proposals, survey } = tab;
  const state = () => {
    const { open, wanted, waiting, fault } = proposals;
    const doubts = open.filter(([, { doubtful }]) => doubtful).length;
    const shown = Boolean(survey.picture) && proposals.hasWork;
    return { all: open.length, doubts, wanted, waiting, fault, shown };
  };
  /** @type {(kind: string, key: string, press: () => void, name: string) => HTMLElement} */
  const deed = (kind, key, press, name) => button({ class: kind, "data-key": key }, press, name);
  /** @returns {Child[]} */
  const draw = () => {
    const { all, doubts, wanted, waiting, fault, shown } = state();
    if (!shown) return [];
    const found = `${all} proposed, with dashed rims.${doubts ? ` ${doubts} in doubt, marked “?”.` : ""}`;
    const words = fault || (all ? `${found} Paint over any that is wrong.` : TEACH);
    const sure = all - doubts;
    return [
      el("h3", {}, "Proposals", waiting && " · looking…"),
      wanted && el("p", { role: "status" }, words),
      el(
        "div",
        "buttons",
        doubts > 0 && deed("", "next", () => tab.nextDoubt(), "Next in doubt (N)"),
        doubts > 0 &&
          sure > 0 &&
          deed("", "sure", () => proposals.accept(false), `Accept the ${sure} sure`),
        all > 0 && deed("primary", "all", () => proposals.accept(true), `Accept all ${all}`),
      ),
      flag(tab, "Propose the rest", proposals, "wanted"),
    ];
  };
  return part(
    el("section", { class: "workshop-proposals", "aria-label": "Proposals" }),
    state,
    draw,
  );
}

/** @type {(name: string, pressed: boolean, press: () => void) => HTMLElement} */
export const choice = (name, pressed, press) =>
  button({ class: "small", "aria-pressed": String(pressed), "data-key": name }, press, name);

/** @type {(tab: MapTab, kind: Kind, name: string) => HTMLElement} */
const tool = (tab, kind, name) =>
  choice(name, tab.painter.tool.kind === kind, () => tab.take(kind));

/** @param {MapTab} tab */
const hand = (tab) => tool(tab, "hand", "Move map");

/** @type {(tab: MapTab, holder: object, values: object) => void} */
function set(tab, holder, values) {
  Object.assign(holder, values);
  tab.sync();
}

/**
 * @template {string} Key
 * @param {MapTab} tab
 * @param {string} label
 * @param {Record<NoInfer<Key>, boolean>} holder
 * @param {Key} key
 */
function flag(tab, label, holder, key) {
  const box = el("input", { type: "checkbox", checked: holder[key], "data-key": key });
  box.addEventListener("change", () => set(tab, holder, { [key]: box.checked }));
  return el("label", "desk-flag", box, label);
}
