// A form for any typed shape: groups, lists and mappings, down to their single values.

import { part, together } from "../../desk/controls.js";
import { button, el } from "../../dom.js";
import { choicesOf, chosen, offer } from "./choices.js";
import {
  choiceField,
  deedOf,
  flagField,
  pickButton,
  ticksField,
  typedField,
  uniqueId,
} from "./inputs.js";
import { factsOf, headingsOf, tableOf } from "./rows.js";
import { inForce, inside, itemOf } from "./slots.js";
import { at, isTable, listOf, overlay, plainly, titled, withValue } from "./values.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Child} from "../../dom.js" */
/** @import {Choice} from "./choices.js" */
/** @import {Maker} from "./inputs.js" */
/** @import {Form, Path, Shape, Slot} from "./types.js" */

/** A mapping with no more possible keys than this has a field for each. */
const FEW_KEYS = 6;

/** @type {Maker} */
export function field(form, shape, slot) {
  const { kind, item } = shape;
  if (kind === "flag") return flagField(form, shape, slot);
  if (kind === "choice") return choiceField(form, shape, slot);
  if (kind === "group") return boxed(shape, slot, fieldsOf(form, shape.fields ?? [], slot));
  if (kind === "map") return mapField(form, shape, slot);
  if (kind === "changes") return changesField(form, shape, slot);
  if (item?.kind === "choice" && (shape.unordered || item.among))
    return ticksField(form, shape, slot);
  if (item && (isRich(item) || item.kind === "choice")) return listField(form, shape, slot);
  return typedField(form, shape, slot);
}

/** @type {(form: Form, shapes: Shape[], slot: Slot) => Control} */
export function fieldsOf(form, shapes, slot) {
  const all = shapes.map((each) => field(form, each, inside(slot, each.name ?? "", each)));
  all[shapes.findIndex(({ aside }) => aside)]?.element.classList.add("aside");
  return together(el("div", "sheets-fields", ...all.map(({ element }) => element)), all);
}

/**
 * A part of a form that is made again when its outline changes, and otherwise only refreshed.
 * @type {(element: HTMLElement, outline: () => unknown, make: () => Control[]) => Control}
 */
export function remade(element, outline, make) {
  /** @type {Control[]} */
  let controls = [];
  const frame = part(element, outline, () => {
    controls = make();
    // Drawn now, so that the keyboard finds its place in them.
    for (const each of controls) each.sync();
    return controls.map((each) => each.element);
  });
  const sync = () => {
    frame.sync();
    for (const each of controls) each.sync();
  };
  return { element, sync };
}

/** @type {(element: HTMLElement) => Control} */
export const fixed = (element) => ({ element, sync() {} });

/** @param {Shape} shape */
const isRich = ({ kind }) => ["group", "map", "list", "changes"].includes(kind);

/** @param {string} label */
const singular = (label) => label.replace(/^Errata$/, "Erratum").replace(/(?<=[^su])s$/, "");

/** What an item is before anything is said of it. @type {(form: Form, shape: Shape) => unknown} */
function blank(form, shape) {
  if (shape.kind === "list") return [];
  if (shape.kind === "choice") return choicesOf(form.shop, shape)[0]?.[0] ?? "";
  if (shape.kind === "flag") return false;
  if (shape.kind === "colour") return "#b9b3a0";
  if (["number", "decimal"].includes(shape.kind)) return Math.min(1, shape.most ?? 1);
  const needed = (shape.fields ?? []).filter((each) => !each.optional && !("usual" in each));
  const stated = needed.map((each) => [each.name, blank(form, each)]);
  return isRich(shape) ? Object.fromEntries(stated) : "";
}

/** @type {(shape: Shape, slot: Slot, ...parts: (Control | undefined)[]) => Control} */
function boxed({ label, help }, { path }, ...parts) {
  const all = parts.flatMap((each) => each ?? []);
  const element = el(
    "fieldset",
    { class: "sheets-box", "data-path": path.join(".") },
    label && el("legend", {}, label),
    help && !repeats(help, label) && el("small", {}, help),
    ...all.map((each) => each.element),
  );
  return together(element, all);
}

/** @type {(help: string, label?: string) => boolean} */
const repeats = (help, label = "") => plainly(help.replace(/^The |\.$/g, "")) === plainly(label);

/** @type {(control: Control, ...tools: Child[]) => Control} */
function entry(control, ...tools) {
  const rich = control.element.matches("fieldset") ? " rich" : "";
  const element = el("div", `sheets-entry${rich}`, control.element, el("div", "tools", ...tools));
  return { element, sync: control.sync };
}

/** @type {(face: string, name: string, press: () => void) => HTMLElement} */
export const tool = (face, name, press) =>
  button({ class: "quiet small", title: name, "aria-label": name, "data-key": name }, press, face);

/** @type {(box: HTMLElement) => void} */
function focusLast(box) {
  const last = [...box.children].at(-1)?.querySelector("input, select, textarea");
  if (last instanceof HTMLElement) last.focus();
}

/** @type {Maker} */
function listField(form, shape, slot) {
  const { item = shape, fewest = 0, longest = Number.POSITIVE_INFINITY } = shape;
  const items = () => listOf(inForce(slot));
  const state = (/** @type {unknown[]} */ list) =>
    slot.set(list.length || slot.usual()?.length ? list : undefined, deedOf(form, shape, slot));
  const one = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const label = `${isRich(item) ? `${singular(`${shape.label}`)} ` : ""}${index + 1}`;
    const emptied = item.kind === "group" ? {} : blank(form, item);
    const raise = () => state(items().toSpliced(index - 1, 2, items()[index], items()[index - 1]));
    const remove = () => state(items().toSpliced(index, 1));
    return entry(
      field(form, { ...item, label, help: "" }, itemOf(slot, index, emptied)),
      index > 0 && fewest < longest && tool("↑", `Move up: ${label}`, raise),
      items().length > fewest && tool("×", `Remove: ${label}`, remove),
    );
  };
  const list = remade(
    el("div", "sheets-fields"),
    () => items().length,
    () => items().map(one),
  );
  const more = () => {
    state([...items(), blank(form, item)]);
    focusLast(list.element);
  };
  const add = button({ class: "small", "aria-label": `Add to: ${shape.label}` }, more, "Add");
  const sync = () => {
    add.hidden = items().length >= longest;
  };
  return boxed({ ...shape, help: shape.help || item.help }, slot, list, { element: add, sync });
}

/** @type {Maker} */
function mapField(form, shape, slot) {
  const { key = shape, item = shape } = shape;
  const choices = () => choicesOf(form.shop, key);
  const isClosed = () =>
    key.kind === "choice" &&
    choices().length <= FEW_KEYS &&
    !item.fields &&
    item.kind !== "changes";
  const stated = () => Object.keys(overlay(slot.usual() ?? {}, slot.get()) ?? {});
  const keys = () => {
    const strays = stated().filter((name) => !chosen(choices(), name));
    return isClosed() ? [...choices().map(([name]) => String(name)), ...strays] : stated();
  };
  /** @type {(name: string, value: unknown) => void} */
  const state = (name, value) =>
    slot.set(withValue(slot.get(), [name], value), deedOf(form, shape, slot));
  const one = (/** @type {string} */ name) => {
    const known = chosen(choices(), name);
    const label = known?.[1] ?? name;
    const always = Boolean(known) && isClosed();
    const emptied = always ? undefined : item.kind === "list" ? [] : isRich(item) ? {} : "";
    const labelled = { ...item, label, help: "", optional: always && item.kind === "choice" };
    const control = field(form, labelled, inside(slot, name, item, emptied));
    if (always || at(slot.usual(), name) !== undefined) return control;
    return entry(
      control,
      tool("×", `Remove: ${label}`, () => state(name, undefined)),
    );
  };
  const list = remade(el("div", "sheets-fields"), keys, () => keys().map(one));
  const has = (/** @type {string} */ name) => at(slot.get(), name) !== undefined;
  const add = (/** @type {string} */ name) => {
    if (!has(name)) state(name, at(shape.seeds, name) ?? blank(form, item));
    const added = list.element.children[keys().indexOf(name)]?.querySelector("input, select");
    if (added instanceof HTMLElement) added.focus();
  };
  const toggle = (/** @type {string} */ hex) =>
    state(hex, has(hex) ? undefined : blank(form, item));
  const pick =
    key.kind === "hex" ? pickButton(form, shape, slot, { hexes: keys, toggle }) : undefined;
  const unused = () => choices().filter(([name]) => !has(String(name)));
  const adder =
    key.kind === "choice"
      ? chooserOf(`Add to: ${shape.label}`, "Add…", () => (isClosed() ? [] : unused()), add)
      : namerOf(shape, unused, add, pick);
  return boxed(shape, slot, list, adder);
}

/** @type {(label: string, face: string, choices: () => Choice[], add: (name: string) => void) => Control} */
function chooserOf(label, face, choices, add) {
  const select = el("select", { "aria-label": label });
  // The arrow keys change a closed list at once, so choosing is not yet adding.
  const go = button("small", () => select.value && add(select.value), "Add");
  go.setAttribute("aria-label", `${label}: add it`);
  const element = el("div", "sheets-adder", select, go);
  const sync = () => {
    element.hidden = !choices().length;
    offer(select, [["", face], ...choices()], chosen(choices(), select.value)?.[0]);
  };
  return { element, sync };
}

/** @type {(shape: Shape, choices: () => Choice[], add: (name: string) => void, pick?: Control) => Control} */
function namerOf({ label, key }, choices, add, pick) {
  const list = el("datalist", { id: uniqueId() });
  const placeholder = key?.kind === "hex" ? "Hex" : "Name";
  const input = el("input", { placeholder, "aria-label": `${placeholder} to add to: ${label}` });
  input.setAttribute("list", list.id);
  input.addEventListener("focus", () => offer(list, choices()));
  const go = () => {
    const name = input.value.trim();
    input.value = "";
    if (name) add(name);
    else input.focus();
  };
  input.addEventListener("keydown", (event) => event.key === "Enter" && go());
  const more = button({ class: "small", "aria-label": `Add to: ${label}` }, go, "Add");
  return together(el("div", "sheets-adder", input, list, more, pick?.element), pick ? [pick] : []);
}

/** Some of another shape's fields, which the user chooses. @type {Maker} */
function changesField(form, shape, slot) {
  const isRow = shape.of !== "settings";
  const fields = isRow
    ? cellsOf(form, `${shape.of}`, slot)
    : (factsOf(form.shop).settings.fields ?? []);
  const all = leaves(fields.filter((each) => !holdsChanges(each)));
  const isStated = (/** @type {Path} */ path) => at(slot.get(), ...path) !== undefined;
  /** @type {(path: Path, value: unknown) => void} */
  const state = (path, value) =>
    slot.set(withValue(slot.get(), path, value), deedOf(form, shape, slot));
  const one = (/** @type {[Path, Shape]} */ [path, leaf]) => {
    const emptied = leaf.kind === "list" ? [] : isRich(leaf) ? {} : "";
    const outer = path.slice(0, -1).reduce((each, name) => inside(each, name), slot);
    const control = field(form, leaf, inside(outer, path.at(-1) ?? "", undefined, emptied));
    return entry(
      control,
      tool("×", `Remove: ${leaf.label}`, () => state(path, undefined)),
    );
  };
  const shown = () => all.filter(([path]) => isStated(path));
  const list = remade(
    el("div", "sheets-fields"),
    () => shown().map(([path]) => path),
    () => shown().map(one),
  );
  const add = (/** @type {string} */ name) => {
    const [path, leaf] = all.find(([each]) => each.join(".") === name) ?? [];
    if (!path || !leaf) return;
    const now = isRow ? undefined : at(form.shop.own("game.toml"), ...path);
    state(path, (isTable(now) ? {} : now) ?? leaf.usual ?? blank(form, leaf));
  };
  /** @returns {Choice[]} */
  const unused = () =>
    all
      .filter(([path]) => !isStated(path))
      .map(([path, leaf]) => [path.join("."), `${leaf.label}`]);
  return boxed(shape, slot, list, chooserOf(`Change in: ${shape.label}`, "Choose…", unused, add));
}

/**
 * The columns of a row that may be changed: the usual ones, and any that the folder has added.
 * @type {(form: Form, table: string, slot: Slot) => Shape[]}
 */
function cellsOf({ shop }, table, slot) {
  const usual = factsOf(shop).columns[table] ?? [];
  const named = [
    ...headingsOf(shop, tableOf(shop, `${table}.csv`)),
    ...Object.keys(slot.get() ?? {}),
  ];
  const added = [...new Set(named)]
    .filter((name) => name !== "notes" && !usual.some((each) => each.name === name))
    .map((name) => /** @type {Shape} */ ({ name, label: titled(name), kind: "text" }));
  return [...usual.slice(1), ...added];
}

/** @type {(shape: Shape) => boolean} */
const holdsChanges = ({ kind, item, fields = [] }) =>
  kind === "changes" || [...fields, ...(item ? [item] : [])].some(holdsChanges);

/** @type {(fields: Shape[], path?: Path, heading?: string) => [Path, Shape][]} */
function leaves(fields, path = [], heading = "") {
  return fields.flatMap((each) => {
    const [here, label] = [[...path, each.name ?? ""], `${heading}${each.label}`];
    if (each.fields) return leaves(each.fields, here, `${label}: `);
    return each.aside ? [] : [[here, { ...each, label }]];
  });
}
