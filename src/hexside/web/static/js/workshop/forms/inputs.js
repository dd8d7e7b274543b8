// The controls for single values, and for lists that fit on a line.

import { part } from "../../desk/controls.js";
import { button, el, fill, say } from "../../dom.js";
import { choicesOf, chosen, offer } from "./choices.js";
import { inForce } from "./slots.js";
import { isYes, listOf, plainly, same } from "./values.js";

/** @import {Control} from "../../desk/controls.js" */
/** @import {Choice} from "./choices.js" */
/** @import {Deed, Form, Shape, Slot} from "./types.js" */

/** @typedef {(form: Form, shape: Shape, slot: Slot) => Control} Maker */

/** Text that may be longer than this gets several lines. */
const A_LINE = 200;
let made = 0;

export const uniqueId = () => `sheets-${++made}`;

/** @type {(form: Form, shape: Shape, slot: Slot, typing?: boolean) => Deed} */
export const deedOf = ({ file }, { label = "value" }, { path }, typing) => ({
  label: `change “${label}”`,
  merge: typing ? `${file} ${path.join(".")}` : undefined,
});

/** @type {Maker} */
export function flagField(form, shape, slot) {
  if (shape.optional) {
    const stated = () => (slot.get() === undefined ? undefined : isYes(slot.get()) ? "yes" : "no");
    /** @type {Slot["set"]} */
    const set = (value, deed) => slot.set(value && value === "yes", deed);
    return choiceField(form, { ...shape, choices: ["yes", "no"] }, { ...slot, get: stated, set });
  }
  const box = el("input", { type: "checkbox" });
  box.addEventListener("change", () => slot.set(box.checked, deedOf(form, shape, slot)));
  return framed(form, shape, slot, box, () => {
    box.checked = isYes(inForce(slot));
  });
}

/** @type {Maker} */
export function choiceField(form, shape, slot) {
  const select = el("select");
  select.addEventListener("change", () => {
    const [value] = chosen(choicesOf(form.shop, shape), select.value) ?? [];
    slot.set(value ?? (slot.usual() ? "" : undefined), deedOf(form, shape, slot));
  });
  /** @type {Choice[]} */
  const none = shape.optional || shape.usual === "" ? [["", "—"]] : [];
  return framed(form, shape, slot, select, () =>
    offer(select, [...none, ...choicesOf(form.shop, shape)], inForce(slot)),
  );
}

/** Any of several choices, each at most once. @type {Maker} */
export function ticksField(form, shape, slot) {
  const held = () => listOf(inForce(slot));
  /** @returns {Choice[]} */
  const choices = () => {
    const known = choicesOf(form.shop, shape.item ?? shape);
    const strays = held().filter((value) => !chosen(known, value));
    return [...known, ...strays.map((value) => /** @type {Choice} */ ([value, String(value)]))];
  };
  const tick = (/** @type {Choice} */ [value, label]) => {
    const others = () => held().filter((each) => plainly(each) !== plainly(value));
    const checked = others().length < held().length;
    const box = el("input", { type: "checkbox", checked, "data-key": value });
    box.addEventListener("change", () =>
      slot.set([...others(), ...(box.checked ? [value] : [])], deedOf(form, shape, slot)),
    );
    return el("label", {}, box, label);
  };
  const ticks = part(
    el("div", { class: "sheets-ticks", role: "group" }),
    () => [held(), choices()],
    () => (choices().length ? choices().map(tick) : [el("small", {}, "None to choose from yet.")]),
  );
  return framed(form, shape, slot, ticks.element, ticks.sync);
}

/** Whatever is typed goes into the draft, and the server says what is wrong with it. @type {Maker} */
export function typedField(form, shape, slot) {
  const one = shape.item ?? shape;
  const long = shape.kind === "text" && (shape.longest ?? 0) > A_LINE;
  const input = long ? el("textarea", { rows: 4 }) : el("input", attributesOf(shape));
  const list = (one.among || one.words) && el("datalist", { id: uniqueId() });
  if (list) input.setAttribute("list", list.id);
  const typed = () => {
    const value = parsed(input.value, shape);
    return value ?? (listOf(slot.usual()).length && shape.item ? [] : undefined);
  };
  const deed = (typing = true) => deedOf(form, shape, slot, typing);
  input.addEventListener("input", () => slot.set(typed(), deed()));
  const show = () => {
    const isTyping = document.activeElement === input && written(typed()) === written(slot.get());
    const value = written(inForce(slot));
    if (!isTyping && input.value !== value) input.value = value;
    input.placeholder = written(slot.usual());
    if (list) offer(list, choicesOf(form.shop, one));
  };
  input.addEventListener("blur", show);
  if (["number", "decimal"].includes(shape.kind))
    input.addEventListener("focus", () => input.select());
  const hexes = () => listOf(inForce(slot)).map(String);
  const toggle = (/** @type {string} */ hex) => {
    const others = hexes().filter((each) => each !== hex);
    const all = others.length < hexes().length ? others : [...others, hex];
    slot.set(shape.item ? all.slice(-(shape.longest ?? all.length)) : hex, deed(false));
  };
  const pick = one.kind === "hex" ? pickButton(form, shape, slot, { hexes, toggle }) : undefined;
  const sync = () => {
    show();
    pick?.sync();
  };
  return framed(form, shape, slot, input, sync, [list, pick?.element]);
}

/**
 * @param {Form} form
 * @param {Shape} shape
 * @param {Slot} slot
 * @param {{hexes: () => string[], toggle: (hex: string) => void}} taker
 * @returns {Control | undefined}
 */
export function pickButton({ picker }, { label = "" }, { path }, taker) {
  if (!picker) return undefined;
  const id = path.join(".");
  const attributes = { class: "small", "aria-label": `Pick on the map: ${label}` };
  const element = button(attributes, () => picker.toggle({ id, label, ...taker }), "Pick");
  return { element, sync: () => element.setAttribute("aria-pressed", `${picker.id() === id}`) };
}

/** @param {Shape} shape */
function attributesOf({ kind, least = -1 }) {
  // A tablet's pad of digits has no minus sign.
  const inputmode = least >= 0 && (kind === "number" ? "numeric" : kind === "decimal" && kind);
  const type = kind === "colour" ? "color" : kind === "date" && kind;
  return {
    "data-kind": kind,
    type,
    inputmode,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
}

/** @type {(text: string, shape: Shape) => unknown} */
function parsed(text, { kind, item }) {
  const words = text.trim();
  if (!words) return undefined;
  if (item) {
    // The name of a place may have a space in it, but a number or a hex has not.
    const split = (/** @type {string} */ piece) =>
      item.kind !== "text" && piece.split(/\s+/).every((word) => /\d/.test(word))
        ? piece.split(/\s+/)
        : [piece];
    const pieces = words.split(/[,;]/).flatMap((piece) => split(piece.trim()));
    return pieces.filter(Boolean).map((piece) => parsed(piece, item));
  }
  if (kind === "number" && /^[-+]?\d{1,9}$/.test(words)) return Number(words);
  if (kind !== "decimal") return words;
  const [, above, below] = words.match(/^(\d+)\/([1-9]\d*)$/) ?? [];
  if (below) return Number(above) / Number(below);
  return /^[-+]?(\d{1,9}[.,]?|\d*[.,]\d+)$/.test(words) ? Number(words.replace(",", ".")) : words;
}

/** @type {(value: unknown) => string} */
const written = (value) =>
  listOf(value)
    .map((each) => (typeof each === "object" ? JSON.stringify(each) : each))
    .join(", ");

/** What is plain without asking the server. @type {(value: unknown, shape: Shape) => string} */
function objection(value, { kind, least, most, words = [] }) {
  if (!["number", "decimal"].includes(kind) || value === undefined) return "";
  if (words.includes(plainly(value))) return "";
  const number = value === "" ? Number.NaN : Number(value);
  const fits = number >= (least ?? number) && number <= (most ?? number);
  if (fits && (kind === "decimal" || Number.isInteger(number))) return "";
  const range = [least !== undefined && ` from ${least}`, most !== undefined && ` up to ${most}`];
  return `Give a ${kind === "number" ? "whole " : ""}number${range.filter(Boolean).join("")}.`;
}

/**
 * A control with its label, its help, the usual value if it differs, and room for a problem.
 * @param {Form} form
 * @param {Shape} shape
 * @param {Slot} slot
 * @param {HTMLElement} control
 * @param {() => void} show
 * @param {(HTMLElement | "" | undefined)[]} [tools]
 * @returns {Control}
 */
function framed(form, shape, slot, control, show, tools = []) {
  const [label, notes] = [el("label", { id: uniqueId() }, shape.label), el("div", "sheets-notes")];
  control.id = uniqueId();
  notes.id = uniqueId();
  label.htmlFor = control.id;
  control.setAttribute("aria-labelledby", label.id);
  control.setAttribute("aria-describedby", notes.id);
  const restore = () => {
    slot.set(undefined, deedOf(form, shape, slot));
    control.focus();
  };
  const [usual, wrong] = [button("sheets-usual", restore), el("small", "sheets-wrong")];
  fill(notes, wrong, usual, shape.help && el("small", "sheets-help", shape.help));
  const isFlag = control.matches("[type=checkbox]");
  const wide = shape.item || control.matches("textarea");
  const element = el(
    "div",
    {
      class: `sheets-field${isFlag ? " flag" : ""}${wide ? " wide" : ""}`,
      "data-path": slot.path.join("."),
    },
    isFlag ? control : label,
    isFlag ? label : el("div", "sheets-line", control, ...tools),
    notes,
  );
  const sync = () => {
    show();
    const [stated, ours] = [slot.get(), slot.usual()];
    usual.hidden = !form.ours || stated === undefined || ours === undefined || same(stated, ours);
    const value = isFlag ? (ours ? "yes" : "no") : written(ours) || "none";
    say(usual, usual.hidden ? "" : `↺ ${form.ours}: ${value}`);
    say(wrong, objection(stated, shape));
    control.setAttribute("aria-invalid", `${Boolean(wrong.textContent)}`);
  };
  return { element, sync };
}
