// The left-hand panel: whose turn it is, what is asked, and the ways to answer.

import { button, el, fill } from "../dom.js";
import { groupRoll, portions } from "./group.js";
import { combatResult, recentEvents, victory } from "./news.js";
import { mapOffers, plainOffers, wordOffers } from "./offers.js";
import { replayButton } from "./playback.js";
import { combatPreview } from "./preview.js";
import { CHANCE, isAmount } from "./scene.js";
import { unitSummary } from "./widgets.js";

/** @import {Reference} from "./reference.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

export class DecisionPanel {
  #context;
  #reference;
  #heading = el("header", { "aria-live": "polite" });
  #body = el("div", "decision-body");
  #footer = el("footer");

  /**
   * @param {Context} context
   * @param {Reference} reference
   */
  constructor(context, reference) {
    this.#reference = reference;
    this.#context = context;
    const attributes = { class: "decision", "aria-label": "Decision" };
    this.element = el("section", attributes, this.#heading, this.#body, this.#footer);
  }

  /** @param {Scene} scene */
  show(scene) {
    const context = this.#context;
    const { rulebook } = context;
    const { prompt, table } = scene;
    this.element.hidden = Boolean(scene.playback);
    if (scene.playback || scene.curtain) {
      for (const part of this.element.children) fill(part);
      return;
    }
    const before = this.#heading.textContent;
    const grouped = scene.grouping && this.#body.querySelector(".group");
    const side = table.result
      ? table.result.winner
      : table.to_act.includes(table.side) && table.side;
    this.element.dataset.side = side || "";
    fill(this.#heading, this.#who(scene), el("h2", {}, prompt.title));

    const result = combatResult(scene, rulebook);
    fill(
      this.#body,
      result,
      table.result && victory(scene, rulebook),
      prompt.text && el("p", "asked", prompt.text, " ", rulebook.mark([prompt.rule])),
      ...scene
        .unitsOf(scene.selecting && !scene.grouping ? scene.chosen : [])
        .map((unit) => unitSummary(unit, scene, rulebook)),
      ...wordOffers(scene, context),
      this.#signposts(scene),
      scene.grouping && groupRoll(scene, context),
      ...(!scene.grouping && scene.byUnit.some(isAmount) ? portions : mapOffers)(scene, context),
      table.preview && combatPreview(table.preview, rulebook),
      !result && !table.result && recentEvents(scene, rulebook),
      !scene.selecting && replayButton(scene, context.session),
    );
    const others = scene.plain.filter(({ words }) => !words.length);
    fill(this.#footer, ...plainOffers(others, scene, context));
    if (result || before !== this.#heading.textContent || (scene.selecting && !grouped))
      this.#body.scrollTop = 0;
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
      .filter((other) => other !== side)
      .map((other) =>
        button("small", () => this.#context.session.sit(other), `Play ${scene.sideName(other)}`),
      );
    return el("p", "who", `${scene.sideName(side)} to act`, ...others);
  }
}
