// The right panel: the question, its units and hex, and beneath them the answer.

import { art, button, el } from "../dom.js";
import { answerView } from "./answer.js";
import { control, part, together } from "./controls.js";

/** @import {Bench} from "./bench.js" */
/** @import {Control} from "./controls.js" */
/** @import {Piece} from "./types.js" */

/** With more counters than this, only those near at hand are listed. */
const MOST_LISTED = 6;

/** @type {(bench: Bench) => Control} */
export function askingPanel(bench) {
  const parts = [questionPicker(bench), unitPicker(bench), hexPicker(bench), answerView(bench)];
  const attributes = { class: "desk-asking", "aria-label": "The question" };
  return together(el("section", attributes, ...parts.map(({ element }) => element)), parts);
}

/** @type {(bench: Bench) => Control} */
function questionPicker(bench) {
  const own = new Option("The case’s own steps", "");
  const options = bench.desk.questions.map(({ id, label }) => el("option", { value: id }, label));
  const select = el("select", { "aria-label": "Question" }, own, ...options);
  select.addEventListener("change", () => {
    bench.tool = { kind: "point" };
    // A unit left over from the last question would be dropped by the click meant to choose it.
    const afresh = { question: select.value, units: [], hex: "", dice: [] };
    bench.edit((work) => Object.assign(work, afresh));
  });
  const sync = () => {
    own.hidden = own.disabled = !bench.work.case.steps?.length;
    select.value = bench.work.question;
  };
  return { element: el("label", "field desk-question", "Question", select), sync };
}

/** @type {(bench: Bench) => Control} */
function unitPicker(bench) {
  const isChosen = (/** @type {Piece} */ { id }) => bench.work.units.includes(id);
  const listed = () => {
    const { pieces, held } = bench;
    const near = pieces.filter((each) => isChosen(each) || each.id === held).map(({ hex }) => hex);
    return pieces.filter(({ hex }) => pieces.length <= MOST_LISTED || near.includes(hex));
  };
  const chip = (/** @type {Piece} */ piece) => {
    const label = `${piece.name}, ${bench.sideName(piece.side)}, at ${piece.hex}`;
    const press = () => {
      bench.held = piece.id;
      bench.choose(piece);
    };
    const attributes = { "aria-pressed": `${isChosen(piece)}`, "aria-label": label, title: label };
    return button({ ...attributes, "data-key": piece.id }, press, piece.art ? art(piece.art) : "?");
  };
  return part(
    el("div", { class: "desk-who", role: "group", "aria-label": "Units asked about" }),
    () => [bench.work.question, bench.work.units, listed()],
    () => {
      if (!bench.question) return [];
      const chips = listed().map(chip);
      return [
        el(
          "small",
          {},
          bench.question.many ? "Which units? One or more, of one side." : "Which unit?",
        ),
        ...(chips.length ? chips : [el("p", "empty", "Click a counter on the map.")]),
      ];
    },
  );
}

/** @type {(bench: Bench) => Control} */
function hexPicker(bench) {
  const caption = el("span");
  const typed = control(
    { name: "hex", label: "", kind: "text" },
    () => [bench.work.hex || undefined],
    (hex) => bench.edit((work) => Object.assign(work, { hex: hex ?? "", dice: [] }), "hex"),
  );
  typed.element.prepend(caption);
  const pick = button({}, () => bench.take({ kind: "hex" }), "Pick on the map");
  const element = el("div", "desk-where", typed.element, pick);
  const sync = () => {
    const role = bench.question?.hex ?? "";
    element.hidden = !role;
    caption.textContent = role.charAt(0).toUpperCase() + role.slice(1);
    pick.setAttribute("aria-pressed", `${bench.tool.kind === "hex"}`);
    typed.sync();
  };
  return { element, sync };
}
