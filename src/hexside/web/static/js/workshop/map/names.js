// The tray's page for the names of places and regions.

import { part } from "../../desk/controls.js";
import { button, el, fill, say } from "../../dom.js";
import { distinct } from "../../lists.js";
import { choice } from "./palette.js";
import { noChanges } from "./terrain.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {MapTab} from "./tab.js" */

const REGIONS = "A region is the country or province that a hex lies in. Only some rules use them.";

/** @type {(tab: MapTab) => Control} */
export function namesPage(tab) {
  const { painter, survey, board } = tab;
  const plots = () => [...(survey.terrain?.hexes ?? [])];
  const heading = el("span");
  const place = el("input", { autocomplete: "off", maxlength: 60 });
  place.addEventListener("input", () => {
    const [hex, plot, changes] = [tab.chosen, painter.plot(tab.chosen), noChanges()];
    if (plot) changes.hexes.set(hex, { ...plot, place: place.value.trim() });
    painter.apply(`name ${hex}`, changes, `place ${hex}`);
  });
  place.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === "Escape") board.focus();
  });
  tab.named = () => {
    place.focus();
    place.select();
  };

  const places = () => plots().flatMap(([hex, plot]) => (plot.place ? [[plot.place, hex]] : []));
  /** @param {string} hex */
  const visit = (hex) => {
    tab.chosen = hex;
    tab.take("place");
    board.goTo(hex);
  };
  const list = part(el("div", "desk-chips"), places, () =>
    places()
      .sort()
      .map(([name, hex = ""]) =>
        button({ class: "small", "data-key": hex }, () => visit(hex), name),
      ),
  );

  const region = el("input", { autocomplete: "off", maxlength: 60 });
  region.addEventListener("input", () => {
    const name = region.value.trim();
    tab.take(name ? "region" : "place", name);
  });
  const regions = () => distinct(plots().map(([, plot]) => plot.region)).sort();
  /** @type {(name: string, id: string) => HTMLElement} */
  const brush = (name, id) => {
    const held = painter.tool.kind === "region" && painter.tool.id === id;
    return choice(name, held, () => tab.take(held ? "place" : "region", held ? "" : id));
  };
  const brushes = part(
    el("div", "desk-chips"),
    () => [regions(), painter.tool],
    () => [
      ...regions().map((name) => brush(name, name)),
      regions().length > 0 && brush("None", ""),
    ],
  );

  const element = fill(
    el("div", "workshop-names"),
    el("h3", {}, "Places"),
    el("label", "field", heading, place),
    list.element,
    el("h3", {}, "Regions"),
    el("p", "empty", REGIONS),
    el("label", "field", "Type a region’s name, then paint it", region),
    brushes.element,
  );
  const sync = () => {
    const plot = painter.plot(tab.chosen);
    say(heading, plot ? `Name of hex ${tab.chosen}` : "Click a hex to name it");
    place.disabled = !plot;
    if (place.value.trim() !== (plot?.place ?? "")) place.value = plot?.place ?? "";
    list.sync();
    brushes.sync();
  };
  return { element, sync };
}
