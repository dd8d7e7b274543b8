// The legal actions as buttons. With the map, these reach every action that a game can list.

import { art, button, el } from "../dom.js";
import { distinct, grouped } from "../lists.js";
import { change, go, labelOf, together } from "./clicks.js";
import { endPhase } from "./ending.js";
import { CHANCE, ERASE, SELECT, SEND } from "./scene.js";
import { die } from "./widgets.js";

/** @import {Child} from "../dom.js" */
/** @import {Action, Hex, Unit} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

/** More hexes than this are left to the map, as are any that it shows with a cost. */
const MOST_HEX_BUTTONS = 12;

/**
 * Actions with no unit and no hex, such as ending a phase or entering a roll.
 * @param {Action[]} actions
 * @param {Scene} scene
 * @param {Context} context
 */
export function plainOffers(actions, scene, context) {
  // A button that only ends a phase should not beckon while there is still something to do.
  const leading =
    scene.table.preview ||
    scene.plain.length === scene.table.actions.length ||
    (scene.writing && actions[0]?.verb === SEND);
  const onward = actions.filter(({ text }) => text !== scene.prompt.cancel);
  // Before a roll, any options are listed ahead of the action that goes on.
  const lead = scene.table.preview ? onward.at(-1) : !scene.prompt.cancel && onward[0];
  const isDie = actions.length <= 6;
  return actions.map((action) => {
    const word = action.words.join(" ");
    const unit = scene.units.get(word);
    const picture = unit ? art(unit.art) : isDie && /^[1-6]$/.test(word) && die(Number(word));
    const primary = leading && action === lead && !word;
    const name = unit ? `${action.label} ${unit.name}` : labelOf(action);
    return offer(action, picture ? "picture" : primary ? "primary" : "", name, context, picture);
  });
}

/**
 * Actions with words alone: the outcomes of a roll or draw, or the forms that an order can take.
 * @param {Scene} scene
 * @param {Context} context
 */
export function wordOffers(scene, context) {
  const actions = scene.plain.filter(({ words }) => words.length);
  if (!actions.length) return [];
  if (scene.table.to_act.includes(CHANCE) || scene.units.has(actions[0]?.words[0] ?? "")) {
    return [el("div", "outcomes", ...plainOffers(actions, scene, context))];
  }
  return [...grouped(actions, ({ label }) => label)].map(([label, each]) =>
    tray(
      label.replace(/:$/, ""),
      each.map((action) => offer(action, "hex", labelOf(action), context, action.words.join(" "))),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Context} context
 */
function hexOffers(scene, context) {
  const { picked } = scene;
  const destinations = scene.destinations.filter(({ text }) => !scene.inLedgers.has(text));
  const few = [...grouped(destinations, labelOf)].filter(
    ([, actions]) => actions.length <= MOST_HEX_BUTTONS && !actions.some(({ hint }) => hint),
  );
  const whose = picked ? `: ${scene.units.get(picked)?.name}` : "";
  return few.map(([label, actions]) =>
    tray(
      label + whose,
      actions.map((action) => {
        const name = scene.hexName(action.hex ?? "");
        const choice = offer(action, "hex", `${label} ${name}`, context, name);
        return pointing(choice, action.hex, context);
      }),
    ),
  );
}

/**
 * Actions with a unit, a hex or both.
 * @param {Scene} scene
 * @param {Context} context
 * @returns {Child[]}
 */
export function mapOffers(scene, context) {
  if (scene.writing) return orderRows(scene, context);
  const { hex_click, target } = scene.prompt;
  // Where the decision is made on the map, counters will do; elsewhere each needs its words.
  if (scene.grouping) return hexOffers(scene, context);
  const inTrays = scene.gathering.length ? stackTrays : counterTrays;
  const onMap = hex_click || target || scene.gathering.length;
  const listed = onMap ? inTrays(scene, context) : unitRows(scene, context);
  const placing = [pickTray(scene, context), ...hexOffers(scene, context)];
  if (scene.byHex.length) placing.reverse();
  return [...listed, ...placing, alternatives(scene, context)];
}

/**
 * @param {Scene} scene
 * @param {Context} context
 */
function unitRows(scene, context) {
  const labels = distinct(scene.byUnit.map(labelOf));
  const offered = grouped(scene.byUnit, ({ unit }) => scene.units.get(unit ?? ""));
  return byPlace(distinct([...offered.keys()]), (unit) => {
    const buttons = labels.map((label) => {
      const action = offered.get(unit)?.find((each) => labelOf(each) === label);
      if (action) return offer(action, "small", `${label}: ${unit.name}`, context, label);
      // A closed choice keeps its place, so that the others do not slide under the pointer.
      return !scene.prompt.unit_click && el("button", { class: "small", disabled: true }, label);
    });
    return unitRow(unit, scene, context, el("div", "buttons", ...buttons));
  });
}

/**
 * The side's units, each with the order that it has been given so far.
 * @param {Scene} scene
 * @param {Context} context
 */
function orderRows(scene, context) {
  const units = [...scene.units.values()].filter(
    ({ id }) => scene.ready.has(id) || scene.plots.has(id),
  );
  const ordered = units.filter(({ id }) => scene.plots.has(id)).length;
  const rows = byPlace(units, (unit) => {
    const actions = scene.byUnit.filter((action) => action.unit === unit.id);
    const written = actions.some(({ verb }) => verb === ERASE);
    const buttons = actions.toReversed().map((action) => {
      const selects = action.verb === scene.prompt.unit_click;
      const other = action.verb === ERASE ? "Erase" : labelOf(action);
      const label = selects ? (written ? "Change" : "Order") : other;
      return offer(action, "small", `${label}: ${unit.name}`, context, label);
    });
    const plots = scene.plots.get(unit.id)?.map(({ text }) => el("small", "order", text));
    const row = unitRow(unit, scene, context, ...(plots ?? [el("small", {}, "No order")]));
    row.append(el("div", "buttons beside", ...buttons));
    return row;
  });
  return [el("p", "tally", `Units with orders: ${ordered} of ${units.length}`), ...rows];
}

/**
 * Units off the map come first, since the map cannot show them.
 * @param {Unit[]} units
 * @param {(unit: Unit) => HTMLElement} row
 */
function byPlace(units, row) {
  const away = units.filter(({ hex }) => !hex).map(row);
  return [
    away.length > 0 && el("section", "off-map", el("h3", {}, "Off the map"), ...away),
    ...units.filter(({ hex }) => hex).map(row),
  ];
}

/**
 * @param {Unit} unit
 * @param {Scene} scene
 * @param {Context} context
 * @param {Child[]} under What goes under its name.
 */
function unitRow(unit, scene, context, ...under) {
  const show = () => context.map.reveal(scene.hexesOf([unit.id]));
  const picture = unit.hex
    ? button({ class: "picture", title: "Show on the map" }, show, art(unit.art))
    : el("span", { class: "picture", title: unit.details.join(". ") }, art(unit.art));
  const words = el(
    "div",
    {},
    el("strong", {}, unit.name),
    hasTwin(unit, scene) && ` ${scene.hexName(unit.hex ?? "")}`,
    ...under,
  );
  return pointing(el("div", "unit-row", picture, words), unit.hex, context);
}

/**
 * Whether another unit has the same name, so that only its hex tells them apart.
 * @param {Unit} unit
 * @param {Scene} scene
 */
function hasTwin(unit, { table }) {
  return table.units.some(({ id, name }) => name === unit.name && id !== unit.id);
}

/**
 * Where units move in groups, those that can move are listed stack by stack.
 * @param {Scene} scene
 * @param {Context} context
 */
function stackTrays(scene, context) {
  const selects = scene.byUnit.filter(({ verb }) => verb === SELECT);
  const stacks = grouped(selects, ({ unit }) => scene.units.get(unit ?? "")?.hex ?? "");
  const trays = [...stacks].map(([hex, actions]) => {
    const name = hex ? scene.hexName(hex) : "Off the map";
    const all = actions.length > 1 && scene.gathering.find((action) => action.hex === hex);
    const counters = actions.map((action) => counterFor(action, scene, context));
    const whole = all && offer(all, "small", `${all.label}: ${name}`, context, "All");
    return pointing(tray(name, counters, whole), hex, context);
  });
  const others = scene.byUnit.filter(({ verb }) => verb !== SELECT);
  return [...counterTrays(scene, context, others), el("div", "stacks", ...trays)];
}

/**
 * @param {Action} action
 * @param {Scene} scene
 * @param {Context} context
 */
function counterFor(action, scene, context) {
  const unit = scene.units.get(action.unit ?? "");
  const play = () => context.session.play(action.text);
  const face = unit && counter(unit, labelOf(action), scene, context, play, action.text);
  if (action.hint) face?.append(el("b", {}, action.hint));
  return face;
}

/**
 * @param {Scene} scene
 * @param {Context} context
 * @param {Action[]} [offered]
 */
function counterTrays(scene, context, offered = scene.byUnit) {
  const titleOf = (/** @type {Action} */ action) =>
    labelOf(action) + (scene.units.get(action.unit ?? "")?.hex ? "" : ", from off the map");
  return [...grouped(offered, titleOf)].map(([title, actions]) => {
    const counters = actions.map((action) => counterFor(action, scene, context));
    const units = distinct(actions.map(({ unit }) => scene.units.get(unit ?? "")));
    const all = actions[0]?.verb === scene.prompt.unit_click ? together(scene, units) : [];
    const shortcuts = all.map(({ label, take }) =>
      button("small", () => take(context.session), label),
    );
    return tray(title, counters, ...shortcuts);
  });
}

/**
 * The units that can be taken in hand and given a hex. Some may be off the map.
 * @param {Scene} scene
 * @param {Context} context
 */
function pickTray(scene, context) {
  const units = distinct(scene.byBoth.map(({ unit }) => scene.units.get(unit ?? "")));
  const counters = units.map((unit) => {
    const pick = () => context.session.pick(unit.id === scene.picked ? null : unit.id);
    return counter(unit, "Choose", scene, context, pick);
  });
  if (scene.byHex.length) return units.length > 1 && tray("Or one unit at a time", counters);
  return units.length > 0 && tray("Choose a unit, then its hex", counters);
}

/**
 * The units that could be selected instead.
 * @param {Scene} scene
 * @param {Context} context
 */
function alternatives(scene, context) {
  if (!scene.selecting) return null;
  const others = scene
    .unitsOf(scene.waiting ? scene.selectable : [])
    .filter(({ id }) => !scene.chosen.has(id))
    .map((unit) => counter(unit, "Select", scene, context, () => change(context.session, unit.id)));
  return others.length > 0 && tray("Or select another", others);
}

/**
 * @param {Action} action
 * @param {string} kind
 * @param {string} name What a screen reader says.
 * @param {Context} context
 * @param {Child} [face] What it shows, if not its name.
 */
export function offer(action, kind, name, context, face) {
  const title = action.hint ? `${name} (${action.hint})` : Boolean(face) && name;
  const attributes = {
    class: kind,
    title,
    "aria-label": name,
    "data-action": action.text,
    "data-ends": action.ends_phase,
  };
  const { session } = context;
  const press = () =>
    action.ends_phase ? endPhase(action, context) : go(session, session.scene, action);
  return button(attributes, press, face || name);
}

/**
 * @param {Unit} unit
 * @param {string} label
 * @param {Scene} scene
 * @param {Context} context
 * @param {() => void} press
 * @param {string} [action]
 */
function counter(unit, label, scene, context, press, action) {
  const name = `${label}: ${unit.name}`;
  const attributes = {
    class: "picture",
    title: name,
    "aria-label": name,
    "aria-pressed": String(scene.chosen.has(unit.id)),
    "data-action": action,
  };
  return pointing(button(attributes, press, art(unit.art)), unit.hex, context);
}

/**
 * @param {string} title
 * @param {Child[]} things
 * @param {Child[]} shortcuts
 */
function tray(title, things, ...shortcuts) {
  const heading = el("header", {}, el("h3", {}, title), ...shortcuts);
  return el("section", "tray", heading, el("div", {}, ...things));
}

/**
 * Light a hex on the map while the pointer is over an element.
 * @param {HTMLElement} element
 * @param {Hex | null} hex
 * @param {Context} context
 */
function pointing(element, hex, { map }) {
  element.addEventListener("pointerenter", () => map.outline(hex));
  element.addEventListener("pointerleave", () => map.outline(null));
  return element;
}
