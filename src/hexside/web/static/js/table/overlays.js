// The overlays' buttons and their key. An overlay follows the unit pointed at, or else the selection.

import { button, el, fill } from "../dom.js";
import { swatch } from "../map/shades.js";
import { TAKEN_KEYS } from "./keys.js";

/** @import {Board, Shade} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Context} from "./screen.js" */

export class Overlays {
  #context;
  /** @type {Board["overlays"][number] | undefined} */
  #shown;
  #pointed = "";
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Map<string, Promise<Shade[]>>} What has been asked for in this position. */
  #known = new Map();
  /** @type {Promise<Shade[]> | undefined} */
  #wanted;
  legend = el("div", { class: "shade-key", role: "group", "aria-label": "Key", hidden: true });

  /**
   * @param {Pick<Context, "session" | "rulebook" | "map">} context
   * @param {Board} board
   */
  constructor(context, board) {
    this.#context = context;
    const taken = new Set(TAKEN_KEYS);
    this.switches = board.overlays.map((overlay) => {
      const { title } = overlay;
      const key = [...title.toLowerCase()].find((c) => /[a-z]/.test(c) && !taken.has(c)) ?? "";
      taken.add(key);
      const toggle = () => {
        this.#shown = this.#shown === overlay ? undefined : overlay;
        this.#update();
      };
      return { overlay, key, toggle, element: toolButton(title, key, toggle) };
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#known.clear();
    this.#wanted = undefined;
    this.#update();
  }

  /** @param {string} unit Or "". */
  follow(unit) {
    if (unit === this.#pointed) return;
    this.#pointed = unit;
    if (this.#shown) this.#update();
  }

  async #update() {
    const [scene, { session, map }] = [this.#scene, this.#context];
    for (const { overlay, element } of this.switches) {
      element.ariaPressed = String(overlay === this.#shown);
    }
    const overlay = scene?.curtain || scene?.playback ? undefined : this.#shown;
    if (!scene || !overlay) {
      this.#wanted = undefined;
      if (!this.legend.hidden) map.shade([]);
      fill(this.legend).hidden = true;
      return;
    }
    // Whoever has picked up a unit wants to see the enemy's zones, and not that unit's own.
    const meant = scene.unitsOf([this.#pointed, ...scene.chosen]);
    const unit = meant.find(
      ({ id, hex }) => hex && !(overlay.name === "zones" && scene.chosen.has(id)),
    );
    const key = `${overlay.name} ${unit?.id}`;
    const lacking = overlay.needs_unit && !unit;
    const wanted =
      this.#known.get(key) ??
      (lacking ? Promise.resolve([]) : session.overlay(overlay.name, unit?.id ?? ""));
    if (wanted === this.#wanted) return;
    this.#known.set(key, wanted);
    this.#wanted = wanted;
    const shades = await wanted.catch(() => null);
    if (!shades) this.#known.delete(key);
    if (wanted !== this.#wanted) return;
    map.shade(shades ?? []);
    const whose = unit?.name ?? (lacking ? "" : scene.sideName(scene.table.side));
    const nothing = lacking ? "Point at a unit, or select one." : "Nothing to show.";
    fill(
      this.legend,
      el("strong", {}, whose ? `${overlay.title}: ${whose}` : overlay.title),
      !shades?.length && el("small", {}, shades ? nothing : "The server did not answer."),
      ...(shades ?? []).map(({ label, cites }, index, all) =>
        el(
          "p",
          {},
          swatch(all, index),
          el("span", {}, label, " ", this.#context.rulebook.mark(cites)),
        ),
      ),
    ).hidden = false;
  }
}

/**
 * @param {string} title
 * @param {string} key
 * @param {() => void} press
 */
export function toolButton(title, key, press) {
  const attributes = { "aria-label": title, "aria-keyshortcuts": key };
  return button(attributes, press, title, key && el("kbd", {}, key));
}
