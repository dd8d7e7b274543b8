// The printed values of the counter in hand, and the conditions, readings and switches.

import { button, el, fill } from "../dom.js";
import { control, part, together } from "./controls.js";
import { setAt, setUnit, valueAt } from "./edits.js";

/** @import {Reading, Rule} from "../types.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Control} from "./controls.js" */
/** @import {Field} from "./types.js" */

/** Printed values come first, since they are what is typed most. */
const ORDER = ["number", "choice", "text", "list", "flag"];

/** @type {(bench: Bench) => Control} */
export function unitForm(bench) {
  /** @type {Control[]} */
  let controls = [];
  const title = el("h2");
  const piece = () => bench.pieces.find(({ id }) => id === bench.held);
  const draw = () => {
    const id = piece()?.id;
    controls = id ? unitControls(bench, id) : [];
    if (!id) return [el("p", "empty", "Click a counter on the map to type its printed values.")];
    return [
      el(
        "header",
        {},
        title,
        button("small", () => bench.discard(id), "Remove"),
      ),
      el("div", "desk-fields", ...controls.map(({ element }) => element)),
    ];
  };
  const attributes = { class: "desk-unit", role: "group", "aria-label": "Printed values" };
  const form = part(el("div", attributes), () => piece()?.id, draw);
  const sync = () => {
    form.sync();
    // Some fields name another unit by its id.
    const { id, name } = piece() ?? {};
    fill(title, name, id !== name && el("small", {}, `id: ${id}`));
    for (const each of controls) each.sync();
  };
  return { element: form.element, sync };
}

/** @type {(bench: Bench, id: string) => Control[]} */
function unitControls(bench, id) {
  /** @type {Field[]} */
  const fields = [
    ...bench.desk.unit_fields.filter(({ name }) => name !== "hex"),
    { name: "hex", label: "Hex", kind: "text" },
  ];
  if (bench.desk.named) {
    const labels = Object.entries({ name: "Name", label: "Printed name" });
    for (const [name, label] of labels)
      if (!fields.some((field) => field.name === name)) fields.push({ name, label, kind: "text" });
  }
  return fields
    .toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    .map((field) =>
      control(
        field,
        () => [
          valueAt(bench.work.case.units?.[id], field.name),
          field.name === "hex"
            ? bench.pieces.find((piece) => piece.id === id)?.hex
            : valueAt(bench.position?.stated.units[id], field.name),
        ],
        (value) => {
          // An empty hex would take the counter off the map, and this form with it.
          const kept = field.name === "hex" ? (value ?? " ") : value;
          bench.edit((work) => setUnit(work.case, id, field.name, kept), `${id} ${field.name}`);
        },
      ),
    );
}

/** @type {(bench: Bench) => Control} */
export function conditionsForm(bench) {
  const { condition_fields, readings, switches, limits } = bench.desk;
  /** @type {(field: Field, path: string) => Control} */
  const bound = (field, path) =>
    control(
      field,
      () => [valueAt(bench.work.case, path), valueAt(bench.position?.stated, path)],
      (value) => bench.edit((work) => setAt(work.case, path, value), path),
    );
  const conditions = [
    bound({ name: "turn", label: "Turn", kind: "number", default: 1 }, "turn"),
    ...condition_fields.map((field) => bound(field, `conditions.${field.name}`)),
  ];
  const title = bound({ name: "title", label: "Title of the case", kind: "text" }, "title");
  const choices = (/** @type {boolean} */ wanted) =>
    readings.filter(({ optional }) => !optional !== wanted).map((each) => choice(bench, each));
  const groups = Object.entries({
    [bench.desk.designed ? "Choices" : "Readings of the sheet"]: choices(false),
    "Optional rules": choices(true),
    "Rules in force": switches.map((rule) => tick(bench, rule, "off")),
    "Limits that only warn": limits.map((rule) => tick(bench, rule, "warn")),
  }).filter(([, { length }]) => length);
  const elements = (/** @type {Control[]} */ all) => all.map(({ element }) => element);
  const element = el(
    "div",
    {},
    el("div", "desk-fields", ...elements(conditions)),
    title.element,
    ...groups.map(([name, all]) => el("details", {}, el("summary", {}, name), ...elements(all))),
  );
  return together(element, [...conditions, title, ...groups.flatMap(([, all]) => all)]);
}

/** @type {(bench: Bench, name: string, value: string) => void} */
export function adoptReading(bench, name, value) {
  bench.edit((work) => {
    work.case.readings = { ...work.case.readings, [name]: value };
  });
}

/** @type {(bench: Bench, reading: Reading) => Control} */
function choice(bench, { name, reason, choices, default: usual }) {
  const radios = Object.keys(choices).map((value) => el("input", { type: "radio", name, value }));
  const labels = radios.map((radio) => el("label", "desk-flag", radio, choices[radio.value]));
  const element = el("fieldset", {}, el("legend", {}, name), el("small", {}, reason), ...labels);
  for (const radio of radios)
    radio.addEventListener("change", () => adoptReading(bench, name, radio.value));
  const sync = () => {
    const chosen = bench.work.case.readings?.[name] ?? usual;
    for (const radio of radios) radio.checked = radio.value === chosen;
  };
  return { element, sync };
}

/**
 * A rule is ticked when it is not in the list `off`, or when it is in the list `warn`.
 * @type {(bench: Bench, rule: Rule, list: "off" | "warn") => Control}
 */
function tick(bench, rule, list) {
  // A file may name a clause without its prefix.
  /** @type {(name: string, rule: Rule) => boolean} */
  const names = (name, { id }) =>
    [id, id.slice(id.indexOf("-") + 1)].some((each) => each.toLowerCase() === name.toLowerCase());
  const isListed = (/** @type {Rule} */ each) =>
    (bench.work.case[list] ?? []).some((name) => names(name, each));
  const fixed = list === "warn" && Boolean(rule.warns);
  const box = control(
    { name: rule.id, label: `${rule.title} (${rule.number || rule.id})`, kind: "flag" },
    () => [list === "off" ? !isListed(rule) && !covered() : isListed(rule) || fixed],
    (ticked) =>
      bench.edit((work) => {
        const others = (work.case[list] ?? []).filter((name) => !names(name, rule));
        work.case[list] = ticked === (list === "warn") ? [...others, rule.id] : others;
      }),
  );
  const covered = () =>
    list === "off" &&
    bench.desk.switches.some(
      (each) => each !== rule && each.covers === rule.source && isListed(each),
    );
  const sync = () => {
    box.sync();
    box.element.querySelector("input")?.toggleAttribute("disabled", covered() || fixed);
  };
  return { element: box.element, sync };
}
