// Adding a kind of terrain that the legend lacks.

import { art, button, dialog, el, fill, say } from "../../dom.js";

/** @import {Shop} from "../shop.js" */
/** @import {Files, Table} from "../types.js" */

const CHART = "terrain.csv";

/** @type {Record<string, string>} Where a drawing's own name would not be understood. */
const LOOKS = {
  fill: "high ground",
  outline: "a ring in the hex",
  along: "river",
  dry: "dry watercourse",
  across: "road",
  rail: "railway",
};

/** @type {(shop: Shop, onHexsides: boolean, added: (id: string) => void) => void} */
export function addFeature(shop, onHexsides, added) {
  /** @type {(entries: string[][]) => HTMLSelectElement} */
  const select = (entries) =>
    el("select", {}, ...entries.map(([value, words]) => el("option", { value }, words)));
  const drawings = Object.keys(shop.drawings).filter(
    (draw) => (shop.drawings[draw] !== "hex") === onHexsides,
  );
  const models = Object.entries(shop.legend).filter(([, it]) => it.hexside === onHexsides);
  const name = el("input", { required: true, maxlength: 40, autocomplete: "off" });
  const look = select(drawings.map((draw) => [draw, LOOKS[draw] ?? draw]));
  const colour = el("input", { type: "color", value: onHexsides ? "#3f86bd" : "#c9b98a" });
  const like = select(models.map(([id, it]) => [id, it.name]));
  const sample = el("div", "workshop-sample");
  const objection = el("p", { class: "objection", role: "alert" });
  const entry = () => ({ name: name.value.trim(), colour: colour.value, draw: look.value });
  const form = el(
    "form",
    {},
    el("label", "field", "Name", name),
    el(
      "div",
      "desk-fields",
      el("label", "field", "Drawn as", look),
      el("label", "field", "Colour", colour),
    ),
    models.length > 0 &&
      el("label", "field", "Its row in the terrain chart starts as a copy of", like),
    sample,
    objection,
    el(
      "div",
      "buttons",
      button({}, () => box.close(), "Cancel"),
      el("button", "primary", "Add"),
    ),
  );
  const preview = async () => {
    const legend = { ...shop.legend, " ": entry() };
    const drawn = await shop.ask("swatches", { legend }).catch(() => ({}));
    fill(sample, drawn[" "] && art(drawn[" "]));
  };
  for (const field of [look, colour]) field.addEventListener("change", preview);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const id = (name.value.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("-");
    if (!id) return say(objection, "Give it a name with a letter in it.");
    if (Object.hasOwn(shop.legend, id)) return say(objection, `There is already ${id}.`);
    const game = shop.own("game.toml") ?? {};
    const legend = { ...game.legend, [id]: entry() };
    box.close();
    shop.put(`add ${id}`, { "game.toml": { ...game, legend }, ...charted(shop, id, like.value) });
    added(id);
  });
  const box = dialog(
    "workshop-dialog",
    onHexsides ? "Another hexside feature" : "Another terrain",
    form,
  );
  name.focus();
  preview();
}

/** @type {(shop: Shop, id: string, like: string) => Files} */
function charted(shop, id, like) {
  /** @type {Table | undefined} */
  const chart = shop.file(CHART);
  const at = chart?.header.indexOf(shop.tables[CHART] ?? "") ?? -1;
  const names = [like, shop.legend[like]?.name.toLowerCase()];
  const model = chart?.rows.find((row) => names.includes(row[at]?.toLowerCase()));
  // In a designer's game, a terrain exists only by its row.
  const row = model ?? (shop.isClassic && at >= 0 && chart?.header.map(() => ""));
  return chart && row ? { [CHART]: { ...chart, rows: [...chart.rows, row.with(at, id)] } } : {};
}
