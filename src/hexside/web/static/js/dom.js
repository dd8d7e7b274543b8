// Building elements. Strings always become text; only the server's own art is parsed.

/** @import {Art} from "./types.js" */

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes | string} [attributes] A string gives the class alone.
 * @param {Child[]} children
 */
export function el(name, attributes = {}, ...children) {
  return adopt(dress(document.createElement(name), attributes), children);
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes | string} [attributes]
 * @param {Child[]} children
 */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  return adopt(dress(element, attributes), children);
}

/**
 * Replace an element's children, leaving out the empty ones.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * A button that takes a double click as one click. By the time of the second, the server has
 * usually answered, and some other button lies under the pointer.
 * @param {Attributes | string} attributes
 * @param {() => void} press
 * @param {Child[]} children
 */
export function button(attributes, press, ...children) {
  const element = el("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", (event) => event.detail < 2 && press());
  return element;
}

/**
 * Show a modal dialog, which leaves the document when it closes.
 * @param {string} kind Its class.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(kind, title, ...children) {
  const box = el("dialog", { class: kind, "aria-label": title });
  const close = button({ class: "quiet close", "aria-label": "Close" }, () => box.close(), "×");
  fill(box, el("header", {}, el("h2", {}, title), close), el("div", "dialog-body", ...children));
  box.addEventListener("close", () => box.remove());
  // A press on the backdrop has the dialog itself as its target.
  box.addEventListener("mousedown", (event) => {
    if (event.target === box && event.detail < 2) box.close();
  });
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Ask before something that cannot be undone. The keyboard starts away from the deed.
 * @param {string} title
 * @param {Child[]} words
 * @param {string} deed
 * @param {() => unknown} confirmed
 */
export function question(title, words, deed, confirmed, kind = "danger") {
  const go = () => {
    box.close();
    confirmed();
  };
  const buttons = [button({}, () => box.close(), "Cancel"), button(kind, go, deed)];
  const box = dialog("question", title, ...words, el("div", "buttons", ...buttons));
  return box;
}

/**
 * Change an element's text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} words
 */
export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** @type {Map<Art, Element>} */
const parsed = new Map();

/** @param {Art} source */
export function art(source) {
  const drawing = parsed.get(source) ?? parseArt(source);
  parsed.set(source, drawing);
  return drawing.cloneNode(true);
}

/**
 * A counter without its lettering and symbol, which the server draws last.
 * @param {Art} source
 */
export function blank(source) {
  const drawing = /** @type {Element} */ (art(source));
  drawing.lastElementChild?.remove();
  return drawing;
}

/** @param {Art} source */
export function parseArt(source) {
  // Several times quicker than a DOMParser, which makes a document for each drawing.
  const holder = document.createElement("div");
  holder.innerHTML = source;
  const drawing = /** @type {Element} */ (holder.firstElementChild);
  drawing.remove();
  drawing.setAttribute("aria-hidden", "true");
  return drawing;
}

/** Whether the player has asked for less motion. */
export function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {string} text */
export function paragraphs(text) {
  return text.split(/\n\s*\n/).map((words) => el("p", {}, words));
}

const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];

/**
 * A style rule for values that are known only in play, since the page has no inline styles.
 * @param {string} selector
 */
export function styleOf(selector) {
  const rules = /** @type {CSSStyleRule[]} */ ([...sheet.cssRules]);
  const rule =
    rules.find((each) => each.selectorText === selector) ??
    sheet.cssRules[sheet.insertRule(`${selector} {}`, rules.length)];
  return /** @type {CSSStyleRule} */ (rule).style;
}

/**
 * Give each side's colour to whatever is marked with that side.
 * @param {Record<string, {colour: string}>} sides
 */
export function colourSides(sides) {
  for (const [side, { colour }] of Object.entries(sides)) {
    // It comes from somebody's folder, and might be anything.
    const safe =
      CSS.supports("color", colour) && !/[\\(]/.test(colour.replace(/^(rgb|hsl)a?\(/, ""));
    styleOf(`[data-side="${CSS.escape(side)}"]`).setProperty("--side", safe ? colour : "#999");
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
function adopt(element, children) {
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | string} attributes
 */
function dress(element, attributes) {
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  return element;
}
