// The log. Lines are added as they come, and the oldest are drawn only on request.
// Each points at the map, and leads to the position after it.

import { button, el } from "../dom.js";
import { hexesIn, struckIn } from "./lines.js";
import { noteLine } from "./widgets.js";

/** @import {Line} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

const PAGE = 200;

export class Log {
  #context;
  #list = el("ol", "log");
  #earlier = button("small", () => this.#showEarlier(), "Show earlier lines");
  /** @type {Line[]} */
  #lines = [];
  /** The number of the first line that is drawn. */
  #first = 0;
  #viewer = "";
  element = el("div", {}, this.#earlier, this.#list);

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { past } = this.#context.session;
    const [log, viewer] = [past?.log ?? scene.log, scene.board.secret_orders ? scene.viewer : ""];
    let drawn = this.#lines.length;
    // With secret orders, each seat has a log of its own.
    if (viewer !== this.#viewer || log.length < drawn || log.length - drawn > PAGE) {
      this.#viewer = viewer;
      this.#first = drawn = Math.max(0, log.length - PAGE);
      this.#list.replaceChildren();
    }
    this.#lines = log;
    this.#list.append(...this.#rows(log.slice(drawn)));
    this.#finish();
    const was = this.#list.querySelector("[aria-current]");
    was?.removeAttribute("aria-current");
    if (past) this.#mark(past.line.number);
    else if (was || drawn < log.length) this.toEnd();
  }

  toEnd() {
    // Measuring now would lay out the page before the other parts have changed it.
    requestAnimationFrame(() => {
      if (!this.#context.session.past) this.element.scrollTop = this.element.scrollHeight;
    });
  }

  /** @param {number} number The line that is being looked back at. */
  #mark(number) {
    while (number < this.#first) this.#showEarlier();
    const row = this.#list.querySelector(`[data-line="${number}"]`);
    row?.setAttribute("aria-current", "true");
    row?.scrollIntoView({ block: "nearest" });
  }

  #showEarlier() {
    const first = Math.max(0, this.#first - PAGE);
    const fromEnd = this.element.scrollHeight - this.element.scrollTop;
    this.#list.prepend(...this.#rows(this.#lines.slice(first, this.#first)));
    this.#first = first;
    this.#finish();
    this.element.scrollTop = this.element.scrollHeight - fromEnd;
  }

  #finish() {
    this.#earlier.hidden = this.#first === 0;
    for (const number of struckIn(this.#lines)) {
      if (number < this.#first) continue;
      this.#list.querySelector(`[data-line="${number}"]`)?.classList.add("undone");
    }
  }

  /**
   * An undo has no row of its own: it strikes out the line that it takes back.
   * @param {Line[]} lines
   */
  #rows(lines) {
    return lines
      .filter(({ selection, undoes }) => !selection && undoes === null)
      .map((line) => this.#row(line));
  }

  /** @param {Line} line */
  #row(line) {
    const { number, side, override, standing, notes, events } = line;
    const { session, rulebook, map } = this.#context;
    const said = (/** @type {Line["notes"]} */ each) =>
      each.map((note) => {
        const words = noteLine(note, rulebook);
        const hexes = () => hexesIn([note], session.scene);
        if (!hexes().length) return words;
        words.classList.add("placed");
        words.addEventListener("pointerenter", () => map.light(hexes()));
        words.addEventListener("pointerleave", () => map.light([]));
        words.addEventListener("click", ({ target }) => {
          if (target instanceof Element && !target.closest(".cites, details")) map.present(hexes());
        });
        return words;
      });
    /** @type {(face: string, name: string, press: () => void) => HTMLElement} */
    const tool = (face, name, press) => button({ title: name, "aria-label": name }, press, face);
    const all = () => hexesIn([...notes, ...events], session.scene);
    const tools = el(
      "span",
      "line-tools",
      all().length > 0 && tool("◎", "Show where", () => map.present(all())),
      !line.private && tool("↶", "Show the map then", () => session.lookAt(number)),
    );
    return el(
      "li",
      { class: override ? "override" : standing && "by-order", "data-line": number },
      tools,
      notes.length > 0 && el("div", { class: "act", "data-side": side }, ...said(notes)),
      events.length > 0 && el("div", "events", ...said(events)),
    );
  }
}
