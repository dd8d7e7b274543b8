// The answer. Its headline is how far the sheet stands behind it, and never our own yes or no.

import { button, el } from "../dom.js";
import { part } from "./controls.js";
import { diceBox, setDice } from "./dice.js";
import { adoptReading } from "./forms.js";
import { citations, lineList } from "./lines.js";

/** @import {Child} from "../dom.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Control} from "./controls.js" */
/** @import {Answer, Outcome, Standing, Step} from "./types.js" */

const MOST_LINES = 6;

/** @type {Record<Standing, [sign: string, headline: string, advice: string]>} */
const HEADLINES = {
  settled: ["●", "The errata sheet settles it", ""],
  reading: [
    "◆",
    "It depends on a reading",
    "The sheet can be read in more than one way. Agree on one.",
  ],
  partly: [
    "◐",
    "The sheet settles only some lines",
    "Those marked errata. For the rest, your printed rules decide.",
  ],
  silent: ["○", "The sheet is silent", "Your printed rules decide."],
  "set-aside": ["⊘", "You have switched off errata that matter here", ""],
};

/** @type {Partial<typeof HEADLINES>} A game made from data alone has all its rules, so they settle it. */
const OF_A_DESIGN = {
  settled: ["●", "The game’s rules settle it", ""],
  "set-aside": ["⊘", "You have switched off an erratum that matters here", ""],
};

/** @type {(bench: Bench, standing: Standing) => string[]} */
const headlineOf = ({ desk }, standing) =>
  (desk.designed && OF_A_DESIGN[standing]) || HEADLINES[standing];

/** @type {(bench: Bench) => Control} */
export function answerView(bench) {
  const element = el("div", { class: "desk-answer", role: "region", "aria-label": "Answer" });
  const spoken = el("p", { class: "desk-spoken", role: "status" });
  const body = part(
    el("div"),
    () => [bench.answer, bench.problem],
    () => {
      const first = bench.answer?.steps[0];
      spoken.textContent = first ? `${headlineOf(bench, first.standing)[1]}.` : "";
      if (bench.problem) return [problem(bench)];
      return bench.answer ? rulings(bench, bench.answer) : [welcome(bench)];
    },
  );
  element.append(spoken, body.element);
  let thrown = bench.work.dice.length;
  const sync = () => {
    element.setAttribute("aria-busy", `${bench.busy}`);
    body.sync();
    if (bench.busy) return;
    if (bench.work.dice.length > thrown) element.querySelector(".desk-dice")?.scrollIntoView();
    thrown = bench.work.dice.length;
  };
  return { element, sync };
}

/** @param {Bench} bench */
function welcome({ desk }) {
  return el(
    "div",
    "desk-welcome",
    el("p", {}, "Copy the few hexes and counters in dispute from your table, then ask."),
    !desk.designed &&
      el(
        "p",
        {},
        "We have the errata sheet but not your rulebook, so each answer says whether the sheet " +
          "settles the matter or your printed rules decide.",
      ),
  );
}

/** @param {Bench} bench */
function problem(bench) {
  return el(
    "div",
    { class: "desk-problem", role: "alert" },
    el("strong", {}, "The desk cannot rule on this yet"),
    el("p", {}, bench.problem),
    el(
      "div",
      "buttons",
      button("small", () => bench.travel("undo"), "Undo the last change"),
      bench.work.dice.length > 0 && button("small", () => setDice(bench, []), "Clear the dice"),
      button("small", () => bench.refresh(), "Try again"),
    ),
  );
}

/** @type {(bench: Bench, answer: Answer) => Child[]} */
function rulings(bench, answer) {
  const { steps, case: stated } = answer;
  const caveat = caveatOf(bench, stated);
  const [first, roll] = steps;
  if (bench.question && first) {
    const rolling = first.legal && roll;
    const rolled = rolling && (bench.work.dice.length > 0 || !answer.rolls.length);
    return [
      stepView(bench, first, true),
      rolling && diceBox(bench, answer),
      rolled && roll.notes.length > 0 && stepView(bench, afterTheRoll(roll, first), false),
      caveat,
    ];
  }
  const each = steps.flatMap((step, index) => [
    el("h3", {}, `Step ${index + 1}`),
    step.do.length > 0 && el("p", {}, step.do.map((text) => inWords(bench, text)).join(" ")),
    stepView(bench, step, step.do.length > 0),
    step.failures.length > 0 &&
      el("p", "notice", `The file expects otherwise: ${step.failures.join("; ")}`),
  ]);
  return [stated.title && el("h2", {}, stated.title), ...each, caveat];
}

/** @type {(bench: Bench, stated: Answer["case"]) => Child} */
function caveatOf(bench, { scenario }) {
  const { folder, special_rules } = bench.desk;
  if (special_rules.length > 0) {
    const words = "The answer leaves out the special rules that players apply themselves: ";
    return el("p", "empty", words, citations(bench, special_rules));
  }
  const ours = "This map and its counters are our stand-ins. Check them against yours.";
  return scenario && !folder && el("p", "empty", ours);
}

/**
 * An action of a case file as a short sentence, with names in place of ids.
 * @type {(bench: Bench, action: string) => string}
 */
function inWords({ pieces }, action) {
  const [verb = "", ...rest] = action.replace(/^\S+: /, "").split(/\s+/);
  const names = rest.map((word) => pieces.find(({ id }) => id === word)?.name ?? word);
  const asks = verb === "ask" && `Ask about ${names.shift()}:`;
  const deed = asks || verb.charAt(0).toUpperCase() + verb.slice(1).replaceAll("-", " ");
  return `${deed} ${names.join(", ")}`.trim().concat(".");
}

/**
 * A roll repeats the reckoning that led to it, which is already on show.
 * @type {(roll: Step, first: Step) => Step}
 */
function afterTheRoll(roll, first) {
  const shown = first.notes.map(({ items }) => JSON.stringify(items));
  const notes = roll.notes.map((line) =>
    shown.includes(JSON.stringify(line.items)) ? { ...line, items: [] } : line,
  );
  return { ...roll, notes };
}

/**
 * @param {Bench} bench
 * @param {Step} step
 * @param {boolean} asks Whether it has a yes or a no, which what merely follows has not.
 */
function stepView(bench, step, asks) {
  const [sign, headline, advice] = headlineOf(bench, step.standing);
  /** @type {(title: Child, outcome: Outcome, last?: Child) => HTMLElement} */
  const column = (title, outcome, last) =>
    el("div", {}, el("h4", {}, title), el("div", {}, last), outcomeView(bench, outcome, asks));
  const readings = step.readings.flatMap(({ name, reason, choices }) => [
    el("p", "desk-reason", reason),
    el(
      "div",
      "desk-both",
      ...choices.map((choice) => {
        const attributes = { class: "small", "aria-pressed": `${choice.chosen}` };
        const adopt = button(
          { ...attributes, "data-key": `${name} ${choice.value}` },
          () => adoptReading(bench, name, choice.value),
          choice.chosen ? "In use" : "Use this reading",
        );
        return column(choice.text, choice, adopt);
      }),
    ),
  ]);
  const own = { ...step, standing: step.as_chosen };
  const switched =
    step.with_errata &&
    el(
      "div",
      "desk-both",
      column(bench.desk.designed ? "With it" : "With the errata", step.with_errata),
      column("Without", own),
    );
  return el(
    "article",
    { class: "desk-step", "data-standing": step.standing },
    el(
      "header",
      {},
      el("h2", {}, el("span", { "aria-hidden": "true" }, `${sign} `), headline),
      advice && el("p", {}, advice),
    ),
    switched,
    ...readings,
    !switched && !readings.length && outcomeView(bench, own, asks),
    step.opening.length > 0 &&
      el("details", {}, el("summary", {}, "Before the question"), lineList(bench, step.opening)),
  );
}

/** @type {(bench: Bench, outcome: Outcome, asks: boolean) => HTMLElement} */
function outcomeView(bench, { legal, notes, glosses, standing }, asks) {
  // An action can set off a whole phase of bookkeeping. Errata and results are never folded away.
  const telling = notes.findLastIndex(
    (line) =>
      line.from_table || [line, ...line.items].some(({ source }) => /errata|mixed/.test(source)),
  );
  const shown = notes.length > MOST_LINES ? Math.max(telling + 1, MOST_LINES - 2) : notes.length;
  const word = legal ? "yes" : "no";
  const opinion =
    standing === "silent"
      ? `Not a ruling: our stand-in rules would say ${word}.`
      : `With our stand-in rules for the rest, it would be ${word}.`;
  const verdict =
    standing === "settled"
      ? el("p", "desk-verdict", legal ? "Yes." : "No.")
      : el("p", "desk-opinion", opinion);
  const small = glosses.map(({ clause, text }) => el("p", {}, citations(bench, [clause]), text));
  return el(
    "div",
    `desk-outcome is-${standing}`,
    (asks || !legal) && verdict,
    lineList(bench, notes.slice(0, shown)),
    shown < notes.length &&
      el("details", {}, el("summary", {}, "What follows"), lineList(bench, notes.slice(shown))),
    small.length > 0 &&
      el(
        "details",
        { open: standing === "settled" },
        el("summary", {}, "Smaller doubts, which we read our own way"),
        ...small,
      ),
  );
}
