// The left panel: counters to drop, terrain to paint, and the conditions of play.

import { art, button, el } from "../dom.js";
import { part, together } from "./controls.js";
import { conditionsForm, unitForm } from "./forms.js";

/** @import {Child} from "../dom.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Control} from "./controls.js" */
/** @import {Tool} from "./types.js" */

/** @type {(bench: Bench) => Control} */
export function trayPanel(bench) {
  const [form, counters] = [unitForm(bench), counterTray(bench)];
  /** @type {Record<string, Control>} */
  const pages = {
    Counters: together(el("div", {}, counters.element, form.element), [counters, form]),
    Terrain: terrainTray(bench),
    Conditions: conditionsForm(bench),
  };
  let [open, held] = ["Counters", ""];
  const turnTo = (/** @type {string} */ name) => {
    open = name;
    bench.take({ kind: "point" });
  };
  const tabs = part(
    el("div", { class: "desk-tabs", role: "group", "aria-label": "Set up" }),
    () => open,
    () =>
      Object.keys(pages).map((name) =>
        button({ "aria-pressed": `${name === open}`, "data-key": name }, () => turnTo(name), name),
      ),
  );
  const body = el("div", "desk-page", ...Object.values(pages).map(({ element }) => element));
  const sync = () => {
    const picked = bench.held && bench.held !== held;
    if (picked) open = "Counters";
    held = bench.held;
    tabs.sync();
    for (const [name, page] of Object.entries(pages)) {
      page.element.hidden = name !== open;
      page.sync();
    }
  };
  const panel = { class: "desk-tray", "aria-label": "The position" };
  return { element: el("section", panel, tabs.element, body), sync };
}

/**
 * A button that takes up a tool, or puts it down.
 * @type {(bench: Bench, tool: Tool, name: string, face?: Child) => HTMLElement}
 */
function toolButton(bench, tool, name, face) {
  const inHand = JSON.stringify(bench.tool) === JSON.stringify(tool);
  const attributes = { "aria-pressed": `${inHand}`, "data-key": `${tool.kind} ${name}` };
  const press = () => bench.take(inHand ? { kind: "point" } : tool);
  return button(attributes, press, face, el("span", {}, name));
}

/** @type {(bench: Bench) => Control} */
function counterTray(bench) {
  const { desk } = bench;
  let wanted = "";
  const sides = () => bench.position?.stated.sides ?? desk.sides;
  const side = () => (sides().includes(wanted) ? wanted : (sides()[0] ?? ""));
  const sideButton = (/** @type {string} */ each) => {
    const press = () => {
      wanted = each;
      bench.take({ kind: "point" });
    };
    const attributes = { "aria-pressed": `${each === side()}`, "data-key": each };
    return button(attributes, press, bench.sideName(each));
  };
  const counters = () => {
    const faces = bench.tray[side()] ?? {};
    // The drawings come late, and never for a side that has no place on the blank map.
    const undrawn = !Object.keys(faces).length;
    const own = desk.counters.filter(({ name, fields }) =>
      undrawn ? (fields.side ?? side()) === side() : faces[name],
    );
    return own.map((counter) => {
      /** @type {Tool} */
      const tool = { kind: "counter", counter, side: side() };
      const face = faces[counter.name];
      const element = toolButton(bench, tool, counter.name, face && art(face));
      element.draggable = true;
      // Redrawing the tray now would end the drag.
      element.addEventListener("dragstart", () => Object.assign(bench, { tool }));
      element.addEventListener("dragend", () => bench.take({ kind: "point" }));
      return element;
    });
  };
  return part(
    el("div"),
    () => [bench.tool, sides(), side(), Object.keys(bench.tray)],
    () => [
      el(
        "div",
        { class: "desk-sides", role: "group", "aria-label": "Side" },
        ...sides().map(sideButton),
      ),
      el("div", { class: "desk-swatches", role: "group", "aria-label": "Counters" }, ...counters()),
    ],
  );
}

/** @type {(bench: Bench) => Control} */
function terrainTray(bench) {
  const { terrain, areas } = bench.desk;
  /** @type {(title: string, kind: string, buttons: HTMLElement[]) => Child[]} */
  const group = (title, kind, buttons) =>
    buttons.length
      ? [
          el("h3", {}, title),
          el("div", { class: kind, role: "group", "aria-label": title }, ...buttons),
        ]
      : [];
  const swatches = (/** @type {boolean} */ hexside) =>
    terrain
      .filter((swatch) => swatch.hexside === hexside)
      .map((swatch) =>
        toolButton(bench, { kind: "terrain", swatch }, swatch.name, art(swatch.art)),
      );
  const regions = () =>
    areas.map((area) => toolButton(bench, { kind: "area", ...area }, area.label));
  return part(
    el("div"),
    () => bench.tool,
    () => [
      ...group("Hexes", "desk-swatches", swatches(false)),
      ...group("Hexsides", "desk-swatches", swatches(true)),
      ...group("Areas", "desk-chips", regions()),
    ],
  );
}
