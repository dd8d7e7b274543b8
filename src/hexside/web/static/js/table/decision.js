// The left-hand panel: whose turn it is, what is asked, and the ways to answer.

import { button, el, fill } from "../dom.js";
import { flag, icon } from "../map/flags.js";
import { groupRoll, partyRoll, portions } from "./group.js";
import { nextUnit } from "./keys.js";
import { areResultsBrief, combatResult, recentEvents, victory } from "./news.js";
import { mapOffers, plainOffers, wordOffers } from "./offers.js";
import { openOverride } from "./override.js";
import { replayButton } from "./playback.js";
import { combatPreview } from "./preview.js";
import { CHANCE, isAmount } from "./scene.js";
import { unitSummary } from "./widgets.js";

/** @import {Reference} from "./reference.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

const STACK_IN_HAND =
  "The stack is selected. Choose a hex that all can reach: they go one after another.";

export class DecisionPanel {
  #context;
  #reference;
  #heading = el("header", { "aria-live": "polite" });
  #tally = el("div", "yet");
  #body = el("div", "decision-body");
  #footer = el("footer");

  /**
   * @param {Context} context
   * @param {Reference} reference
   */
  constructor(context, reference) {
    this.#reference = reference;
    this.#context = context;
    const attributes = { class: "decision", "aria-label": "Decision", tabindex: -1 };
    this.element = el("section", attributes, this.#heading, this.#tally, this.#body, this.#footer);
  }

  /** @param {Scene} scene */
  show(scene) {
    const context = this.#context;
    const { rulebook } = context;
    const { prompt, table } = scene;
    const { past } = context.session;
    this.element.hidden = Boolean(past || scene.playback || scene.computer || scene.awaited);
    if (this.element.hidden || scene.curtain) {
      for (const part of this.element.children) fill(part);
      return;
    }
    const before = this.#heading.textContent;
    const focused = this.element.querySelector(":focus-visible")?.ariaLabel;
    const grouped = scene.grouping && this.#body.querySelector(".group");
    const side = table.result
      ? table.result.winner
      : table.to_act.includes(table.side) && table.side;
    this.element.dataset.side = side || "";
    fill(this.#heading, this.#who(scene), el("h2", {}, prompt.title));

    const result = combatResult(scene, rulebook);
    const brief = areResultsBrief(scene);
    fill(
      this.#body,
      table.result && victory(scene, rulebook),
      brief && result,
      ...this.#reminders(scene),
      prompt.text &&
        el(
          "p",
          "asked",
          scene.party ? STACK_IN_HAND : prompt.text,
          " ",
          rulebook.mark([prompt.rule]),
        ),
      ...scene
        .unitsOf(scene.selecting && !scene.grouping && !scene.party ? scene.chosen : [])
        .map((unit) => unitSummary(unit, scene, rulebook)),
      scene.party && partyRoll(scene.party, scene, context),
      ...wordOffers(scene, context),
      this.#signposts(scene),
      scene.grouping && groupRoll(scene, context),
      ...(!scene.grouping && scene.byUnit.some(isAmount) ? portions : mapOffers)(scene, context),
      table.preview && combatPreview(table.preview, rulebook),
      !brief && result,
      !result && !table.result && recentEvents(scene, rulebook),
      !scene.selecting && replayButton(scene, context.session),
    );
    const others = scene.plain.filter(({ words }) => !words.length);
    fill(this.#footer, ...plainOffers(others, scene, context));
    const fresh = result || before !== this.#heading.textContent || (scene.selecting && !grouped);
    // Scrolling now would lay out the page before the other parts have changed it.
    if (fresh) requestAnimationFrame(() => this.#body.scrollTo(0, 0));
    this.#count(scene);
    if (focused !== undefined && !this.element.querySelector(":focus")) this.#refocus(focused);
  }

  /** @param {Scene} scene */
  #reminders({ prompt }) {
    const context = this.#context;
    return prompt.reminders.map(({ rule, title, text }) =>
      el(
        "div",
        { class: "notice reminder", role: "note", "aria-label": "Special rule" },
        el("b", {}, title ? `Remember: ${title}` : "Remember"),
        el("p", {}, text, " ", context.rulebook.mark([rule])),
        button("small", () => openOverride(context), "Apply it by override…"),
      ),
    );
  }

  /**
   * The buttons are made afresh, and the keyboard must not lose its place among them.
   * @param {string | null} label
   */
  #refocus(label) {
    const controls = [...this.element.querySelectorAll("button, input")];
    const same = label && controls.find(({ ariaLabel }) => ariaLabel === label);
    (same instanceof HTMLElement ? same : this.element).focus();
  }

  /** @param {Scene} scene */
  #count(scene) {
    const { size } = scene.unmoved;
    if (!size || scene.prompt.target) return void fill(this.#tally);
    const step = () => nextUnit(scene, this.#context.map, 1);
    const attributes = { class: "small", "aria-label": "Next unit", "aria-keyshortcuts": "n" };
    const next = el("button", attributes, "Next", el("kbd", {}, "n"));
    next.addEventListener("click", step);
    const words = `${size} ${size > 1 ? "units have" : "unit has"} yet to act`;
    fill(this.#tally, icon(flag("ready")), el("span", {}, words), next);
  }

  /**
   * The way to each panel that has buttons of its own.
   * @param {Scene} scene
   */
  #signposts(scene) {
    const signs = scene
      .busyPanels()
      .map((panel) => button("small", () => this.#reference.open(panel), `Open ${panel.title} ›`));
    return signs.length > 0 && el("div", "buttons", ...signs);
  }

  /** @param {Scene} scene */
  #who(scene) {
    const { result, side, to_act } = scene.table;
    if (result) return null;
    if (to_act.includes(CHANCE)) return el("p", "who", "Enter what you rolled or drew");
    const others = to_act
      .filter((other) => other !== side && this.#context.session.seats.isOwn(other))
      .map((other) =>
        button("small", () => this.#context.session.sit(other), `Play ${scene.sideName(other)}`),
      );
    return el("p", "who", scene.sideName(side), ...others);
  }
}
