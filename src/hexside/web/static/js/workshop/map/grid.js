// The tray's page for the grid: its place on the printed map, or the size of a drawn one.

import { part } from "../../desk/controls.js";
import { button, el, say } from "../../dom.js";
import { filePicker } from "../../files.js";
import { showTrouble, wordsOf } from "../../trouble.js";
import { Lattice } from "./lattice.js";
import { mapPictures } from "./pictures.js";
import { noChanges, regridded } from "./terrain.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Child} from "../../dom.js" */
/** @import {Picture} from "./lattice.js" */
/** @import {MapTab} from "./tab.js" */

/** @type {[face: string, name: string, field: "origin" | "column" | "row", axis: 0 | 1, pixels: number][]} */
const NUDGES = [
  ["←", "Move the grid left", "origin", 0, -1],
  ["→", "Move the grid right", "origin", 0, 1],
  ["↑", "Move the grid up", "origin", 1, -1],
  ["↓", "Move the grid down", "origin", 1, 1],
  ["Narrower", "Narrower", "column", 0, -1],
  ["Wider", "Wider", "column", 0, 1],
  ["Shorter", "Shorter", "row", 1, -1],
  ["Taller", "Taller", "row", 1, 1],
];

/** @type {(tab: MapTab) => Control} */
export function gridPage(tab) {
  const { shop, survey } = tab;
  const scan = filePicker("Scan of a map", async (file) => {
    shop.say("Sending the picture…");
    await shop.upload(file).then((name) => tab.fit(name), showTrouble);
  });
  scan.accept = "image/*";
  const draw = () => {
    const { picture } = survey;
    return [
      ...(picture ? placed(tab, picture) : size(tab)),
      el("h3", {}, "The printed map"),
      el(
        "div",
        "buttons",
        mapPictures(shop).length > 0 &&
          button(
            "small",
            () => tab.fit(),
            picture ? "Fit the grid again" : "Lay the grid on a picture",
          ),
        button("small", () => scan.click(), picture ? "Use another scan…" : "Use a scan…"),
        picture &&
          button(
            "small",
            () => shop.edit("draw the map", "map.toml", (map) => delete map.picture),
            "Draw it instead",
          ),
      ),
      scan,
    ];
  };
  const shows = () => [shop.file("map.toml")?.grid, survey.picture?.file, mapPictures(shop).length];
  return part(el("div", "workshop-grid"), shows, draw);
}

/** @type {(tab: MapTab, picture: Picture) => Child[]} */
function placed(tab, picture) {
  const { shop } = tab;
  const { columns, rows } = shop.file("map.toml").grid ?? {};
  const buttons = NUDGES.map(([face, name, field, axis, pixels]) => {
    const element = el("button", { class: "small", "aria-label": name, title: name }, face);
    // Stretching moves the far edge, and that by as much as a nudge moves the whole.
    const share = { origin: 1, column: columns, row: rows }[field];
    element.addEventListener("click", ({ shiftKey }) => {
      /** @param {{picture: Picture}} map */
      const nudge = ({ picture }) => {
        const moved = picture[field][axis] + (pixels * (shiftKey ? 10 : 1)) / share;
        picture[field][axis] = Number(moved.toFixed(4));
      };
      shop.edit("adjust the grid", "map.toml", nudge, { merge: "nudge" });
    });
    return element;
  });
  return [
    el("h3", {}, "The grid"),
    el("p", {}, `${columns} columns and ${rows} rows, on ${picture.file}.`),
    el("p", "empty", "If it is a little out, move it by a pixel, or by ten with Shift."),
    el("div", "workshop-nudges", ...buttons),
    margins(tab),
    el(
      "div",
      "buttons",
      button("primary", () => tab.turnTo("terrain"), "It fits: paint the terrain"),
    ),
  ];
}

/**
 * A grid covers the whole picture, with its borders and the charts printed on it.
 * @param {MapTab} tab
 */
function margins({ survey, painter }) {
  const fields = [1, 2].map(() => el("input", { required: true, autocomplete: "off" }));
  const objection = el("p", { class: "objection", role: "alert" });
  const form = el(
    "form",
    {},
    el("h3", {}, "The margins"),
    el(
      "div",
      "desk-fields",
      el("label", "field", "Top left hex", fields[0]),
      el("label", "field", "Bottom right hex", fields[1]),
    ),
    el("div", "buttons", el("button", {}, "Take off all outside them")),
    objection,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { lattice, terrain } = survey;
    const corners = fields.map(({ value }) => lattice?.all.get(lattice.known(value) ?? ""));
    const [a, b] = corners;
    const wrong = fields[corners.indexOf(undefined)];
    say(objection, wrong ? `The grid has no hex ${wrong.value}.` : "");
    if (!a || !b || !lattice) return;
    const changes = noChanges();
    for (const [hex, { column, row }] of lattice.all) {
      const beyond =
        (column - a.column) * (column - b.column) > 0 || (row - a.row) * (row - b.row) > 0;
      if (beyond && terrain?.hexes.has(hex)) changes.hexes.set(hex, null);
    }
    painter.apply("take off the margins", changes);
  });
  return form;
}

/** @type {(tab: MapTab) => Child[]} */
function size({ shop, survey }) {
  const { grid = {} } = shop.file("map.toml") ?? {};
  /** @type {(name: string, value: number) => HTMLElement} */
  const count = (name, value) =>
    el("input", { name, value, type: "number", min: 1, max: 400, required: true });
  /** @type {(name: string, options: Record<string, string>) => HTMLElement} */
  const select = (name, options) =>
    el(
      "select",
      { name },
      ...Object.entries(options).map(([value, words]) =>
        el("option", { value, selected: value === grid[name] }, words),
      ),
    );
  const objection = el("p", { class: "objection", role: "alert" });
  const form = el(
    "form",
    {},
    el(
      "div",
      "desk-fields",
      el("label", "field", "Columns", count("columns", grid.columns ?? 20)),
      el("label", "field", "Rows", count("rows", grid.rows ?? 16)),
      el(
        "label",
        "field",
        "Hexes have",
        select("top", { flat: "flat tops", pointy: "pointed tops" }),
      ),
      el(
        "label",
        "field",
        "Lines set in",
        select("shifted", { even: "even ones", odd: "odd ones" }),
      ),
    ),
    el("p", "empty", "Hexes keep their numbers and their terrain."),
    el("button", { "data-key": "resize" }, "Resize the map"),
    objection,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { columns, rows, ...shape } = Object.fromEntries(new FormData(form));
    const map = { ...shop.file("map.toml") };
    map.grid = { ...grid, ...shape, columns: Number(columns), rows: Number(rows) };
    try {
      const sent = await shop.ask("grid", { grid: map.grid, numbering: map.numbering });
      const lattice = new Lattice(sent);
      const added = [...lattice.all.keys()].filter((hex) => !survey.lattice?.has(hex));
      const hexes = [...(survey.terrain?.hexes.keys() ?? []), ...added];
      shop.put("resize the map", regridded(map, lattice, hexes, survey.terrain));
    } catch (error) {
      say(objection, wordsOf(error));
    }
  });
  return [el("h3", {}, "The grid"), form];
}
