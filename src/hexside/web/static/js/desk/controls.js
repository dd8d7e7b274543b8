// Fields bound to the draft, and redrawing a panel without losing the keyboard's place.

import { el, fill } from "../dom.js";

/** @import {Child} from "../dom.js" */
/** @import {Field} from "./types.js" */

/** @typedef {{element: HTMLElement, sync: () => void}} Control */

/**
 * Whatever is typed goes into the draft as it is, and the server says what is wrong with it.
 * @param {Field} field
 * @param {() => [stated: unknown, inForce?: unknown]} read
 * @param {(value: unknown) => void} write Given `undefined` for a field left empty.
 * @returns {Control}
 */
export function control({ label, kind, choices, default: plainest }, read, write) {
  const values = () => {
    const [stated, inForce] = read();
    return [stated, inForce ?? plainest];
  };
  if (kind === "flag") {
    const box = el("input", { type: "checkbox" });
    box.addEventListener("change", () => write(box.checked));
    const sync = () => {
      const [stated, otherwise] = values();
      box.checked = Boolean(stated ?? otherwise);
    };
    return { element: el("label", "desk-flag", box, label), sync };
  }
  if (kind === "choice") {
    const options = (choices ?? []).map((value) => el("option", {}, String(value)));
    const select = el("select", { "aria-label": label }, !plainest && el("option"), ...options);
    select.addEventListener("change", () => write(choices?.find((c) => `${c}` === select.value)));
    const sync = () => {
      const [stated, otherwise] = values();
      select.value = shown(stated ?? otherwise);
    };
    return { element: el("label", "field", label, select), sync };
  }
  const input = el("input", { inputmode: kind === "number" && "numeric", autocomplete: "off" });
  input.addEventListener("input", () => write(parsed(input.value.trim(), kind)));
  input.addEventListener("focus", () => input.select());
  const sync = () => {
    const [stated, otherwise] = values();
    input.placeholder = shown(otherwise);
    if (shown(parsed(input.value.trim(), kind)) !== shown(stated).trim())
      input.value = shown(stated);
  };
  return { element: el("label", "field", label, input), sync };
}

/** @type {(text: string, kind: Field["kind"]) => unknown} */
function parsed(text, kind) {
  if (!text) return undefined;
  if (kind === "list") return text.split(/[\s,]+/).filter(Boolean);
  return kind === "number" && /^-?\d{1,9}$/.test(text) ? Number(text) : text;
}

/** @param {unknown} value */
const shown = (value) => (Array.isArray(value) ? value.join(" ") : String(value ?? ""));

/**
 * Refill a panel. The focus goes to whatever now has the same `data-key`.
 * @param {HTMLElement} panel
 * @param {Child[]} children
 */
function redraw(panel, ...children) {
  const active = document.activeElement;
  const key = panel.contains(active) && active?.getAttribute("data-key");
  fill(panel, ...children);
  const twin = key && panel.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * A part of the page that is drawn again only when what it shows has changed.
 * @param {HTMLElement} element
 * @param {() => unknown} shows
 * @param {() => Child[]} draw
 * @returns {Control}
 */
export function part(element, shows, draw) {
  let last = "";
  const sync = () => {
    const now = JSON.stringify([shows()]);
    if (now !== last) redraw(element, ...draw());
    last = now;
  };
  return { element, sync };
}

/** @type {(element: HTMLElement, parts: Control[]) => Control} */
export const together = (element, parts) => ({
  element,
  sync: () => {
    for (const each of parts) each.sync();
  },
});
