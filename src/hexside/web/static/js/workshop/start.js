// Starting a folder: sending a module or a scan, and the few choices that follow.

import { button, dialog, el, fill, say } from "../dom.js";
import { wordsOf } from "../trouble.js";
import { askPatiently, uploadSource } from "./api.js";
import { dropDraft } from "./drafts.js";

/** @import {Child} from "../dom.js" */
/** @import {Home, Ruleset} from "./home.js" */

/**
 * @typedef {object} Upload
 * @property {string} upload
 * @property {"module" | "scan"} source
 * @property {string} title
 * @property {{id: string, name: string, image: string, hexes: number, chosen: boolean}[]} boards
 * @property {number} pieces
 * @property {number} setups
 * @property {string[]} warnings
 */

const TITLES = {
  "stand-ins": "Start from our stand-ins",
  example: "A new game from the example",
  blank: "A new game on a blank map",
};

/** @type {(home: Home, source: keyof typeof TITLES) => void} */
export function startPlainly(home, source) {
  const rulesets = home.rulesets.filter(({ classic }) => classic === (source !== "stand-ins"));
  /** @type {(label: string, name: string, value: number) => HTMLElement} */
  const size = (label, name, value) =>
    el("label", "field", label, el("input", { name, value, type: "number", min: 2, max: 99 }));
  const grid =
    source === "blank" &&
    el("div", "desk-fields", size("Columns", "columns", 20), size("Rows", "rows", 16));
  const form = choices({ source }, "", rulesets, grid);
  dialog("workshop-dialog", TITLES[source], form);
  form.querySelector("input")?.focus();
}

/** @type {(home: Home, file: File) => Promise<void>} */
export async function startFromFile(home, file) {
  const progress = el("progress", { value: 0, "aria-label": "Progress" });
  const doing = el("p", { role: "status" }, `Sending ${megabytes(file.size)}…`);
  const body = el("div", {}, doing, progress);
  const box = dialog("workshop-dialog", file.name, body);
  const sending = new AbortController();
  box.addEventListener("close", () => sending.abort());
  const progressed = (/** @type {number} */ share) => {
    progress.value = share;
    if (share < 1) return;
    progress.removeAttribute("value");
    say(doing, "Reading it. A large module takes a minute.");
  };
  try {
    if (file.size > home.upload_limit) {
      throw new Error(`The file is over the limit of ${megabytes(home.upload_limit)}.`);
    }
    /** @type {Upload} */
    const found = await uploadSource(file, progressed, sending.signal);
    const { upload, source, title } = found;
    // A closed dialog leaves no hundreds of megabytes behind. Once used, they are gone already.
    box.addEventListener("close", () => askPatiently(`uploads/${upload}/drop`, {}).catch(() => {}));
    const more = source === "module" ? contents(found) : [];
    const form = choices({ source, upload }, title, home.rulesets, ...more);
    fill(body, form);
    form.querySelector("input")?.select();
  } catch (error) {
    fill(body, el("p", { class: "objection", role: "alert" }, wordsOf(error)));
  }
}

/** @type {(found: Upload) => Child[]} */
function contents({ upload, boards, pieces, setups, warnings }) {
  const options = boards.map(({ id, name, image, hexes, chosen }) => {
    const src = `/api/v1/workshop/uploads/${upload}/image?file=${encodeURIComponent(image)}`;
    return el(
      "label",
      {},
      image ? el("img", { src, alt: "", loading: "lazy" }) : el("span", "empty", "No image"),
      el(
        "span",
        {},
        el("input", { type: "radio", name: "board", value: id, checked: chosen }),
        name,
      ),
      el("small", {}, hexes ? `About ${hexes} hexes` : "No hex grid"),
    );
  });
  const notes = warnings.map((words) => el("li", {}, words));
  return [
    options.length > 0 &&
      el(
        "fieldset",
        "workshop-boards",
        el("legend", {}, options.length > 1 ? "Which board is the map?" : "The map"),
        el("div", {}, ...options),
      ),
    el("p", {}, `Counters: ${pieces}. Set-ups: ${setups}.`),
    notes.length > 0 &&
      el(
        "details",
        { class: "workshop-notes", open: notes.length < 4 },
        el("summary", {}, `Notes from the import (${notes.length})`),
        el("ul", {}, ...notes),
      ),
  ];
}

/**
 * @param {object} fixed What is already known of the new folder.
 * @param {string} title
 * @param {Ruleset[]} rulesets
 * @param {Child[]} more
 */
function choices(fixed, title, rulesets, ...more) {
  const name = el("input", { name: "title", value: title, maxlength: 80, autocomplete: "off" });
  const likely = rulesets.find((each) => title.toLowerCase().includes(each.title.toLowerCase()));
  const options = rulesets.map((each) =>
    el("option", { value: each.id, selected: each === likely }, each.title),
  );
  const unchosen = options.length > 1 && el("option", {}, "");
  const rules = el("select", { name: "ruleset", required: true }, unchosen, ...options);
  const objection = el("p", { class: "objection", role: "alert" });
  const begin = el("button", "primary", "Open in the workshop");
  const form = el(
    "form",
    {},
    el("label", "field", "Title", name),
    el("label", { class: "field", hidden: options.length < 2 }, "Played by the rules of", rules),
    ...more,
    objection,
    el(
      "div",
      "buttons",
      button({}, () => form.closest("dialog")?.close(), "Cancel"),
      begin,
    ),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    begin.disabled = true;
    try {
      const asked = { ...fixed, ...Object.fromEntries(new FormData(form)) };
      const { key } = await askPatiently("folders", asked);
      dropDraft(key); // A folder of this name may have been deleted.
      location.assign(`#workshop/${encodeURIComponent(key)}`);
    } catch (error) {
      say(objection, wordsOf(error));
      begin.disabled = false;
    }
  });
  return form;
}

/** @param {number} bytes */
export const megabytes = (bytes) =>
  `${Math.max(1, Math.round(bytes / 2 ** 20)).toLocaleString("en")} MB`;
