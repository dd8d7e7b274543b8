// The folder's map in its frame: the owner's image or our drawing, the pointer and the keyboard.

import { el, fill, say, svg } from "../../dom.js";
import { Camera } from "../../map/camera.js";
import { watchGestures } from "../../map/gestures.js";
import { Ground } from "../../map/ground.js";
import { Sight } from "../../map/sight.js";
import { ARROWS, follow, slide, zoomButtons, zoomByKey } from "./handling.js";
import { surveyOf } from "./survey.js";

/** @import {Box, Hex, Point, Sheet} from "../../types.js" */
/** @import {Shop} from "../shop.js" */
/** @import {Lattice} from "./lattice.js" */

/**
 * @typedef {object} Listener
 * @property {(hex: Hex, event: MouseEvent | KeyboardEvent) => void} clicked
 * @property {(hex: Hex, event: PointerEvent) => boolean} [grabbed] True takes the press from the map.
 * @property {(hex: Hex | null, event: PointerEvent) => void} [dragged]
 * @property {(hex: Hex | null, event: PointerEvent) => void} [released]
 * @property {(hex: Hex, event: KeyboardEvent) => boolean} [pressed] True if it took the key.
 * @property {(hex: Hex) => string} [describe] More for the caption.
 * @property {(hex: Hex, point: Point | null) => string | null} [outline] The cursor's path data.
 * @property {() => void} [ready] The geometry is new.
 * @property {() => void} [looked] Another part of the map has come into `sight`.
 * @property {boolean} [everywhere] Hexes that are off the map can be pointed at too.
 */

const LABEL = "Map. The arrow keys choose a hex, and Enter clicks it.";
/** A map that fits the frame only at a smaller scale than this opens at its middle instead. */
const SMALLEST_OPENING = 0.27;
const LEGIBLE = 0.7;

export class Board {
  /** @type {Lattice | null} */
  geometry = null;
  layer = svg("g");
  sight = new Sight(0, () => this.#look());
  #shop;
  #survey;
  #listener;
  /** @type {Camera | undefined} */
  #camera;
  /** @type {Ground | undefined} */
  #ground;
  #under = svg("g");
  #cursor = svg("path", "workshop-cursor");
  #holder = el("div", "workshop-frame");
  #waiting = el("p", { class: "workshop-waiting", role: "status" }, "Drawing the map…");
  #caption = el("p", { class: "desk-caption", "aria-live": "polite" });
  #shown = { under: "", limits: "" };
  /** @type {Box} */
  #limits = { x: 0, y: 0, width: 1, height: 1 };
  #at = "";
  /** @type {[Hex | null, Point | null]} */
  #pointed = [null, null];
  /** @type {[Hex, boolean] | undefined} Asked for before there was a map to show it on. */
  #goal;

  /**
   * @param {Shop} shop
   * @param {Listener} listener
   */
  constructor(shop, listener) {
    this.#shop = shop;
    this.#survey = surveyOf(shop);
    this.#listener = listener;
    const zoom = zoomButtons(
      () => this.#camera,
      () => this.#limits,
    );
    const parts = [this.#holder, this.#waiting, this.#caption, zoom];
    this.element = el("div", "desk-board workshop-board", ...parts);
  }

  sync() {
    const survey = this.#survey;
    survey.sync();
    const { lattice, picture, fault } = survey;
    this.#waiting.hidden = Boolean(fault || picture || survey.drawing);
    if (fault) {
      fill(this.#holder, el("p", "notice", fault));
      [this.geometry, this.#shown.limits] = [null, ""];
    }
    if (!lattice) return;
    const limits = JSON.stringify([lattice.box, picture?.file]);
    const fresh = lattice !== this.geometry;
    this.geometry = lattice;
    this.#drawUnder(lattice);
    if (limits !== this.#shown.limits) this.#mount(lattice);
    this.#shown.limits = limits;
    if (fresh) this.#listener.ready?.();
    if (this.#goal) this.goTo(...this.#goal);
    else if (!fresh) this.point(...this.#pointed);
  }

  focus() {
    this.#camera?.element.focus({ preventScroll: true });
  }

  /** @param {Hex} hex */
  goTo(hex, pointing = true) {
    const [camera, known] = [this.#camera, this.geometry?.known(hex)];
    this.#goal = camera && this.geometry ? undefined : [hex, pointing];
    if (!camera || !this.geometry || !known) return;
    const box = this.geometry.about(known, 3);
    if (!camera.shows(box) || camera.scale < LEGIBLE) camera.frame(box, Math.max(camera.scale, 1));
    if (pointing) this.point(known);
  }

  /** @type {(pointer: {clientX: number, clientY: number}) => Point} */
  toSheet(pointer) {
    return this.#camera?.toSheet(pointer) ?? [0, 0];
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  hexAt(pointer) {
    return this.#allowed(this.geometry?.hexAt(this.toSheet(pointer)));
  }

  /**
   * Put the cursor on a hex, and say what is there.
   * @param {Hex | null} hex
   * @param {Point | null} [spot] Where in it the pointer is.
   */
  point(hex, spot = null) {
    const outline = hex && (this.#listener.outline?.(hex, spot) ?? this.geometry?.cells([hex]));
    this.#cursor.setAttribute("d", outline ?? "");
    [this.#at, this.#pointed] = [hex ?? this.#at, [hex, spot]];
    const plot = this.#survey.terrain?.hexes.get(hex ?? "");
    const kinds = plot?.terrain.map((id) => this.#shop.legend[id]?.name ?? id) ?? ["off the map"];
    const words = hex ? [hex, plot?.place, ...kinds, this.#listener.describe?.(hex)] : [];
    say(this.#caption, words.filter(Boolean).join(" · "));
  }

  /** @param {Hex | null | undefined} hex */
  #allowed(hex) {
    return hex && (this.#listener.everywhere || this.#survey.terrain?.hexes.has(hex)) ? hex : null;
  }

  /** @param {Lattice} lattice */
  #drawUnder(lattice) {
    const { picture, drawing } = this.#survey;
    const under = picture ? JSON.stringify([picture, lattice.spacing]) : (drawing?.art ?? "");
    if (under === this.#shown.under) return;
    this.#shown.under = under;
    this.#ground = undefined;
    if (picture) {
      const href = this.#shop.imageUrl(picture.file);
      // The same element, so that nudging the grid does not decode a large image again.
      const kept = [...this.#under.children].find((each) => each.getAttribute("href") === href);
      const image = kept ?? svg("image", { href, ...this.#shop.images[picture.file] });
      image.setAttribute("transform", String(lattice.placing(picture)));
      if (!kept) fill(this.#under, image);
    } else if (drawing) {
      this.#ground = new Ground(/** @type {Sheet} */ ({ art: drawing.art, period: 0 }));
      this.#ground.show(this.sight);
      fill(this.#under, this.#ground.art);
    } else fill(this.#under);
  }

  /** @param {Lattice} lattice */
  #mount(lattice) {
    const { box } = lattice;
    const hadFocus = this.#holder.contains(document.activeElement);
    this.#limits = box;
    const camera = new Camera([this.#under, this.layer, this.#cursor], box, 0, this.sight);
    const frame = camera.element;
    this.#camera = camera;
    frame.setAttribute("aria-label", LABEL);
    fill(this.#holder, frame);
    // It may not be in the document yet, and has no size until it is.
    const opening = () => {
      if (!frame.clientWidth) return;
      watcher.disconnect();
      const whole = camera.scaleToFit(box);
      camera.frame(box, whole < SMALLEST_OPENING ? LEGIBLE : Math.min(whole, 1.5), false);
    };
    const watcher = new ResizeObserver(opening);
    watcher.observe(frame);
    opening();
    watchGestures(frame, camera, {
      clicked: (event) => {
        const hex = this.hexAt(event);
        if (hex) this.#listener.clicked(hex, event);
      },
      hovered: (event) => this.point(event && this.hexAt(event), event && this.toSheet(event)),
      grabbed: (event) => this.#grab(event, frame),
      moved: () => {},
    });
    // The left button may be painting, so the right one moves the map.
    frame.addEventListener("contextmenu", (event) => event.preventDefault());
    frame.addEventListener("pointerdown", (event) => event.button === 2 && slide(camera, event));
    frame.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    frame.addEventListener("focus", () => {
      if (frame.matches(":focus-visible")) this.point(this.#here());
    });
    if (hadFocus) this.focus();
  }

  #look() {
    this.#ground?.show(this.sight);
    this.#listener.looked?.();
  }

  /** @type {(event: PointerEvent, frame: HTMLElement) => boolean} */
  #grab(event, frame) {
    const [hex, listener] = [this.hexAt(event), this.#listener];
    if (event.button || !event.isPrimary || !hex || !listener.grabbed?.(hex, event)) return false;
    follow(
      frame,
      event,
      (now) => listener.dragged?.(this.hexAt(now), now),
      (now) => listener.released?.(now.type === "pointerup" ? this.hexAt(now) : null, now),
    );
    return true;
  }

  #here() {
    const { geometry } = this;
    if (geometry?.has(this.#at)) return this.#at;
    const [first = ""] = this.#survey.terrain?.hexes.keys() ?? [];
    return this.#allowed(geometry?.hexAt(this.#camera?.middle ?? [0, 0])) ?? first;
  }

  /**
   * Says whether the key is one of the map's.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const [camera, geometry, arrow] = [this.#camera, this.geometry, ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !camera || !geometry) return false;
    let hex = this.#here();
    if (this.#listener.pressed?.(hex, event)) hex = this.#here();
    else if (arrow) {
      hex = geometry.step(hex, ...arrow) ?? hex;
      const box = geometry.about(hex, 2);
      if (!camera.shows(box)) camera.frame(box, camera.scale);
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.#allowed(hex)) this.#listener.clicked(hex, event);
    } else return zoomByKey(camera, event.key);
    this.point(hex);
    return true;
  }
}
