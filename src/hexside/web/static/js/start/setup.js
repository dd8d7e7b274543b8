// The form that begins a match: scenario, dice and the choices among the rules.

import { createMatch } from "../api.js";
import { button, el, fill, paragraphs } from "../dom.js";
import { playersIn } from "../players.js";
import { remember } from "../saved.js";
import { showTrouble } from "../trouble.js";
import { openByLink, openByMail } from "./apart.js";
import { option } from "./fields.js";
import { Seating } from "./seating.js";

/** @import {Child} from "../dom.js" */
/** @import {Players} from "../players.js" */
/** @import {Game, Reading, Scenario, Setup} from "../types.js" */

const MOST_BY_LENGTH = 6;
const EXPLANATION =
  "The defaults suit a first game, and what you choose stays fixed once it begins. A reading is a " +
  "place where the errata sheet can be understood in more than one way. An optional rule is one " +
  "that the game itself leaves to the players. A switch takes a rule out.";
const OF_A_DESIGN =
  "The defaults suit a first game, and what you choose stays fixed once it begins. A switch " +
  "takes a rule out.";

/**
 * @param {Game} game
 * @param {HTMLElement} picture
 * @param {(scenario: Scenario) => void} show Told which scenario is chosen.
 */
export function setupForm(game, picture, show) {
  const briefing = el("div", "briefing");
  const begin = el("button", "primary");
  const seating = new Seating(game, (seat) => start(seat));
  const changes = el("small");
  const seed = el("input", { name: "seed", maxlength: 100, placeholder: "Any, if left empty" });
  /** @type {(name: string, about: string, open: typeof openByLink) => HTMLElement} */
  const way = (name, about, open) => {
    const press = () => {
      const { scenario, setup } = chosen();
      if (scenario) open(game, scenario, setup);
    };
    return button({ title: about }, press, name);
  };
  const elsewhere = el(
    "div",
    { class: "solo", role: "group", "aria-label": "With someone elsewhere" },
    el("strong", {}, "With someone elsewhere"),
    way("Play by link", "Live or at leisure, on this server", openByLink),
    way("Play by mail", "By sending each other turn files, with no shared server", openByMail),
  );
  const form = el(
    "form",
    {},
    picture,
    el(
      "div",
      "choosing",
      el("h3", {}, game.scenarios.length > 1 ? `${game.scenarios.length} scenarios` : "Scenario"),
      el(
        "div",
        { class: "scenarios", role: "radiogroup", "aria-label": "Scenario" },
        ...inOrder(game).map(scenarioCard),
      ),
      seating.solo,
      elsewhere,
      el("h3", {}, "Briefing and victory conditions"),
      briefing,
    ),
    el("details", "options", el("summary", {}, "Dice and rule options"), options(game, seed)),
    seating.fields,
    el("div", "begin", begin, changes),
  );

  const chosen = () => {
    const data = new FormData(form);
    const setup = { ...read(game, data), players: playersIn(data) };
    return { setup, scenario: game.scenarios.find(({ id }) => id === setup.scenario) };
  };
  const update = () => {
    const { setup, scenario } = chosen();
    fill(briefing, ...paragraphs(scenario?.briefing || "This scenario has no briefing."));
    if (scenario) show(scenario);
    seating.show(scenario, setup.players);
    changes.textContent = seating.inWords(chosen().setup.players) + departures(game, setup);
    begin.textContent = `Play ${scenario?.title}`;
    seed.disabled = setup.dice === "typed";
  };
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "on") cover(game, form, target);
    if (target !== seed) update();
  });
  const start = async (seat = (/** @type {Players} */ players) => players) => {
    if (begin.disabled) return;
    begin.disabled = true;
    try {
      const { setup, scenario } = chosen();
      const { id, seats } = await createMatch({ ...setup, players: seat(setup.players) });
      remember({ id, seats, title: `${game.title}: ${scenario?.title}`, progress: "Not begun" });
      location.hash = `match/${id}`;
    } catch (error) {
      showTrouble(error);
      begin.disabled = false;
    }
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  update();
  return form;
}

/**
 * @param {Game} game
 * @param {FormData} data
 * @returns {Setup}
 */
function read(game, data) {
  const text = (/** @type {string} */ name) => String(data.get(name) ?? "").trim();
  return {
    game: game.id,
    scenario: text("scenario"),
    dice: text("dice"),
    seed: text("seed") || null,
    off: game.switches.map(({ id }) => id).filter((id) => !data.getAll("on").includes(id)),
    warn: data.getAll("warn").map(String),
    readings: Object.fromEntries(game.readings.map(({ name }) => [name, text(`reading ${name}`)])),
  };
}

/**
 * What has been changed, to be seen with the options folded away.
 * @param {Game} game
 * @param {Setup} setup
 */
function departures(game, { dice, off, warn, readings }) {
  const reread = game.readings.filter((each) => readings[each.name] !== each.default);
  const changes = [
    ...(dice === "typed" ? ["your own dice"] : []),
    ...(off.length ? [`${off.length} switched off`] : []),
    ...(warn.length ? [`${warn.length} set to warn`] : []),
    ...reread.map(({ name }) => `${name}: ${readings[name]}`),
  ];
  return changes.length ? ` Changed: ${changes.join(", ")}.` : "";
}

/**
 * A switch that covers others takes them with it. Ticking one of those brings it back alone.
 * @param {Game} game
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} changed
 */
function cover({ switches }, form, changed) {
  const rule = switches.find(({ id }) => id === changed.value);
  for (const box of form.querySelectorAll("input")) {
    const other = box.name === "on" && switches.find(({ id }) => id === box.value);
    if (!rule || !other) continue;
    if (other.source === rule.covers) box.checked = changed.checked;
    else if (other.covers === rule.source && changed.checked) box.checked = true;
  }
}

/**
 * @param {Scenario} scenario
 * @param {number} index
 */
function scenarioCard({ id, title, turns, hexes, units }, index) {
  const input = { type: "radio", name: "scenario", value: id, checked: index === 0 };
  return option(
    input,
    title,
    `${turns} ${turns === 1 ? "turn" : "turns"} · ${units} counters · ${hexes} hexes`,
  );
}

/**
 * @param {Game} game
 * @param {HTMLInputElement} seed
 */
function options(game, seed) {
  const dice = { type: "radio", name: "dice" };
  const on = { type: "checkbox", name: "on", checked: true };
  const switches = game.switches.toSorted((a, b) => Number(!a.covers) - Number(!b.covers));
  return el(
    "div",
    "option-groups",
    el("p", "options-key", game.designed ? OF_A_DESIGN : EXPLANATION),
    group("Dice", "", [
      option({ ...dice, value: "seeded", checked: true }, "The umpire rolls", ""),
      option({ ...dice, value: "typed" }, "We roll our own dice", "Enter each roll and draw."),
      el("label", "field", "Seed", seed, el("small", {}, "The same seed gives the same dice.")),
    ]),
    ...game.readings
      .filter(({ optional }) => optional)
      .map(game.designed ? optionGroup : readingGroup),
    ...game.readings.filter(({ optional }) => !optional).map(readingGroup),
    group(
      game.designed ? "Errata and house rules" : "Switches",
      "Untick a rule to play without it.",
      switches.map(({ id, number, title, text, off }) =>
        option(
          { ...on, value: id },
          `${title} (${number || id})`,
          game.designed ? text : `${text} When off: ${off}`,
        ),
      ),
    ),
    group(
      "Limits that only warn",
      `${game.designed ? "" : "These limits are our own. "}Tick one to be warned, and not refused, when you break it.`,
      limitFields(game),
    ),
  );
}

/** @param {Game} game */
function limitFields({ limits }) {
  const fields = limits.map(({ id, number, title, text, waived, warns }) =>
    option(
      { type: "checkbox", name: "warn", value: id, checked: warns, disabled: warns },
      `${number ?? ""} ${title}`.trim(),
      (waived || text) + (warns ? " The game’s folder sets this." : ""),
    ),
  );
  /** @type {(field: HTMLElement) => HTMLInputElement[]} */
  const boxIn = (field) => [...field.querySelectorAll("input")].filter((box) => !box.disabled);
  const [boxes, all] = [fields.flatMap(boxIn), option({ type: "checkbox" }, "All of them", "")];
  const [every] = boxIn(all);
  if (!every || boxes.length < 2) return fields;
  every.addEventListener("change", () => {
    for (const box of boxes) box.checked = every.checked;
  });
  for (const box of boxes) {
    box.addEventListener("change", () => {
      every.checked = boxes.every(({ checked }) => checked);
    });
  }
  return [all, ...fields];
}

/** @param {Reading} reading */
function readingGroup(reading) {
  const input = { type: "radio", name: `reading ${reading.name}` };
  return group(
    `${reading.optional ? "Optional rule" : "Reading"}: ${reading.name} (${reading.clauses.join(", ")})`,
    reading.reason,
    Object.entries(reading.choices).map(([value, words]) =>
      option(
        { ...input, value, checked: value === reading.default },
        words,
        value === reading.default ? "The default" : "",
      ),
    ),
  );
}

/**
 * A designer's optional rule is on or off, and has a title in place of a reason.
 * @param {Reading} reading
 */
function optionGroup({ name, reason, choices, default: usual }) {
  const input = { type: "radio", name: `reading ${name}` };
  return group(`Optional rule: ${reason}`, "", [
    option({ ...input, value: "off", checked: usual === "off" }, "Play without it", "The default"),
    option({ ...input, value: "on", checked: usual === "on" }, "Play with it", choices.on ?? ""),
  ]);
}

/**
 * @param {string} title
 * @param {string} about
 * @param {Child[]} fields
 */
function group(title, about, fields) {
  if (!fields.length) return null;
  return el("fieldset", {}, el("legend", {}, title), about && el("small", {}, about), ...fields);
}

/**
 * The shortest scenario leads. A long list is then put by title, so that variants lie together.
 * @param {Game} game
 */
function inOrder({ scenarios }) {
  if (scenarios.length <= MOST_BY_LENGTH) return scenarios;
  // A variant's year counts before its season: late 1941 comes ahead of early 1942.
  const dated = (/** @type {string} */ title) => title.replace(/, (.+) (\d{4})$/, ", $2 $1");
  const rest = scenarios
    .slice(1)
    .sort((a, b) => dated(a.title).localeCompare(dated(b.title), "en"));
  return [...scenarios.slice(0, 1), ...rest];
}
