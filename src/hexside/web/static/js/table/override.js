// The form for overruling the umpire. The others' consent is then asked like any other decision.

import { dialog, el, fill } from "../dom.js";
import { distinct, grouped } from "../lists.js";
import { reasons } from "./refusal.js";

/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */
/** @import {Session} from "./session.js" */

/**
 * Each kind's fields are named `word`; their values, in order, follow it in the action.
 * @type {Record<string, {title: string, fields: (scene: Scene) => HTMLElement[]}>}
 */
const KINDS = {
  move: { title: "Move a unit", fields: (scene) => [onMap(scene), hexField(scene)] },
  flip: { title: "Flip a unit", fields: (scene) => [onMap(scene)] },
  remove: { title: "Remove a unit", fields: (scene) => [onMap(scene)] },
  add: { title: "Add a unit", fields: additionFields },
  track: { title: "Set a track", fields: trackFields },
  column: {
    title: "Set the column of this combat",
    fields: ({ prompt }) => [textField("Column", prompt.chart?.rows[0]?.slice(1) ?? [])],
  },
  result: {
    title: "Set the result of this combat",
    fields: ({ prompt }) => {
      const codes = prompt.chart?.rows.slice(1).flatMap((row) => row.slice(1)) ?? [];
      return [textField("Result", distinct(codes).sort())];
    },
  },
  skip: { title: "Skip the rest of this phase", fields: () => [] },
};

/** @param {Context} context */
export function openOverride({ session, rulebook }) {
  const { scene } = session;
  const side = sideList(session, scene.table.side);
  const kinds = Object.entries(KINDS).map(([name, { title }]) => new Option(title, name));
  const kind = el("select", { name: "word" }, ...kinds);
  const fields = el("div");
  const answer = el("div", { class: "objection", role: "alert" });
  const purpose = scene.board.designed
    ? "Apply a special rule, or put something right."
    : "Your printed rules may differ from ours.";
  const form = el(
    "form",
    {},
    el("p", {}, `${purpose} ${consentInWords(session)}`),
    side.length > 1 && field("Proposed by", side),
    field("Change", kind),
    fields,
    answer,
    el("div", "buttons", el("button", "primary", session.seats.solitary ? "Overrule" : "Propose")),
  );

  const update = () => {
    fill(fields, ...(KINDS[kind.value]?.fields(scene) ?? []));
    fill(answer);
  };
  kind.addEventListener("change", update);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const words = new FormData(form).getAll("word").join(" ");
    const ruling = await session.interrupt(side.value, `override ${words}`);
    if (ruling?.legal === false) fill(answer, ...reasons(ruling, rulebook));
    else box.close();
  });
  update();
  const box = dialog("override", "Overrule the umpire", form);
  kind.focus();
}

/**
 * The sides that are played at this screen.
 * @param {Session} session
 * @param {string} chosen
 */
export function sideList({ seats, scene }, chosen) {
  const options = seats.people.map(
    ({ side }) => new Option(scene.sideName(side), side, false, side === chosen),
  );
  return el("select", {}, ...options);
}

/** @param {Session} session */
export function consentInWords(session) {
  return session.seats.solitary
    ? "An override is marked in the log."
    : "An override needs every side's consent, and is marked in the log.";
}

/** @param {Scene} scene */
function onMap(scene) {
  const list = unitList(scene, scene.table.units);
  const [chosen] = scene.prompt.chosen;
  if (chosen) list.value = chosen;
  return field("Unit", list);
}

/** @param {Scene} scene */
function hexField({ board }) {
  return textField("Hex number", Object.keys(board.map.hexes).sort());
}

/** @param {Scene} scene */
function additionFields(scene) {
  const { units, off_map } = scene.table;
  const inPlay = new Set([...units, ...off_map].map(({ id }) => id));
  const spares = scene.board.spares.filter(({ id }) => !inPlay.has(id));
  const list = unitList(scene, [...off_map, ...spares]);
  list.append(new Option("A new unit", ""));
  const values = textField("Its values, named as in the game's table of units", []);
  values
    .querySelector("input")
    ?.setAttribute("placeholder", `side=${scene.table.side} name=Reserve`);
  // The id goes before the hex in the action, and the values after it.
  const extras = [textField("A one-word id for it", []), values].map((each) =>
    el("fieldset", {}, each),
  );
  const update = () => {
    for (const extra of extras) extra.hidden = extra.disabled = list.value !== "";
  };
  list.addEventListener("change", update);
  update();
  return [field("Unit", list), ...extras.toSpliced(1, 0, el("fieldset", {}, hexField(scene)))];
}

/** @param {Scene} scene */
function trackFields({ table }) {
  const names = table.dials.map(({ name }) => new Option(name));
  const track = el("select", { name: "word" }, ...names);
  const value = el("select", { name: "word" });
  const update = () => {
    const dial = table.dials[track.selectedIndex];
    fill(value, ...(dial?.choices ?? []).map((choice) => new Option(choice)));
    value.value = dial?.value ?? "";
  };
  track.addEventListener("change", update);
  update();
  return [field("Track", track), field("Value", value)];
}

/**
 * @param {Scene} scene
 * @param {{id: string, side: string, name: string, hex?: string | null}[]} units
 */
function unitList(scene, units) {
  const sorted = units.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const groups = [...grouped(sorted, ({ side }) => side)].map(([side, own]) =>
    el(
      "optgroup",
      { label: scene.sideName(side) },
      ...own.map(({ id, name, hex }) => new Option(hex ? `${name} (${hex})` : name, id)),
    ),
  );
  return el("select", { name: "word" }, ...groups);
}

/**
 * @param {string} label
 * @param {string[]} suggestions
 */
function textField(label, suggestions) {
  const id = `suggest-${label.replace(/\W/g, "")}`;
  const input = el("input", { name: "word", list: id, required: true, autocomplete: "off" });
  const list = el("datalist", { id }, ...suggestions.map((value) => el("option", { value })));
  return el("div", {}, field(label, input), list);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.ariaLabel = label;
  return el("label", "field", label, control);
}
