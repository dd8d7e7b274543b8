// The desk's map in its frame: clicks, dragging counters, and the keyboard's cursor.

import { el, fill, parseArt, svg } from "../dom.js";
import { Camera } from "../map/camera.js";
import { repeated } from "../map/copies.js";
import { Geometry } from "../map/geometry.js";
import { watchGestures } from "../map/gestures.js";
import { PrintedArt } from "../map/printed.js";
import { clickOn } from "./clicks.js";
import { halves, setUnit } from "./edits.js";
import { drawAreas, drawCounters, drawQuestion } from "./layers.js";

/** @import {Hex, Point} from "../types.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Ground} from "./types.js" */

const MIDDLE = "1010";
const CLOSEST = 1.5;
const ZOOM_STEP = 1.3;
const SLACK = 6;
const KEYS =
  "Arrow keys choose a hex and Enter clicks it. For a hexside, press Enter on both hexes.";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #bench;
  #ground;
  #geometry;
  #camera;
  #printed;
  #art = svg("g");
  #under = svg("g");
  #counters = svg("g");
  #cursor = svg("path", "desk-cursor");
  #caption = el("p", { class: "desk-caption", "aria-live": "polite" });
  #drawn = { art: "", counters: "", opening: 0 };
  /** The hex under the pointer or the keyboard's cursor, and the first of a hexside's two. */
  #at = "";
  #from = "";

  /**
   * @param {Bench} bench
   * @param {Ground} ground It may be repainted later, but keeps its hexes.
   */
  constructor(bench, ground) {
    this.#bench = bench;
    this.#ground = ground;
    this.#geometry = new Geometry(ground);
    this.#printed = new PrintedArt(ground, this.#art);
    const layers = [this.#art, this.#printed.layer, this.#under, this.#counters, this.#cursor];
    const copies = layers.map((layer) => repeated(layer, ground.period));
    this.#camera = new Camera(copies, ground.box, ground.period, this.#printed);
    const frame = this.#camera.element;
    frame.setAttribute("aria-label", `Map. ${KEYS}`);
    this.element = el("div", "desk-board", frame, this.#caption, this.#controls());
    watchGestures(frame, this.#camera, {
      clicked: (event) => this.#click(event),
      hovered: (event) => (event ? this.#point(...this.#place(event)) : this.#point(null, null)),
      grabbed: (event) => this.#lift(event, frame),
      moved: () => {},
    });
    frame.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    frame.addEventListener("focus", () => {
      if (frame.matches(":focus-visible")) this.#point(this.#here(), null);
    });
    frame.addEventListener("dragover", (event) => event.preventDefault());
    frame.addEventListener("drop", (event) => {
      event.preventDefault();
      if (bench.tool.kind === "counter") this.#click(event);
    });
  }

  /** @param {Ground} ground */
  show(ground) {
    const [bench, drawn] = [this.#bench, this.#drawn];
    this.#ground = ground;
    if (drawn.art !== ground.art) fill(this.#art, parseArt(ground.art));
    drawn.art = ground.art;
    const repainted = Object.keys(bench.work.case.terrain ?? {})
      .flatMap((key) => [key, ...halves(key).flat()])
      .filter((hex) => hex in ground.hexes);
    this.#printed.except(this.#geometry.cells([...new Set(repainted)], 1));
    fill(this.#under, ...drawAreas(bench, this.#geometry), ...drawQuestion(bench, this.#geometry));
    const { pieces, held, work, position } = bench;
    const counters = JSON.stringify([pieces, held, work.units, work.question, position?.markers]);
    if (drawn.counters !== counters)
      fill(this.#counters, ...drawCounters(bench, ground, this.#geometry));
    drawn.counters = counters;
    if (drawn.opening !== bench.openings) this.#frame();
    drawn.opening = bench.openings;
  }

  focus() {
    this.#camera.element.focus({ preventScroll: true });
  }

  /** Show what the case itself states, or else all the counters, or else the middle. */
  #frame() {
    const { pieces, work } = this.#bench;
    const [camera, geometry] = [this.#camera, this.#geometry];
    const named = (/** @type {string[]} */ ids) => pieces.filter(({ id }) => ids.includes(id));
    const groups = [named(work.units), named(Object.keys(work.case.units ?? {})), pieces];
    const hexes = groups.find(({ length }) => length)?.map(({ hex }) => hex) ?? [this.#middle()];
    const wanted = geometry.thickest([...new Set(hexes)], camera.span(0.7));
    const box = geometry.bounds(wanted, 3);
    camera.frame(box, Math.max(0.7, Math.min(camera.scaleToFit(box), CLOSEST)), false);
  }

  #here() {
    return this.#at || (this.#geometry.hexAt(this.#camera.middle) ?? this.#middle());
  }

  #middle() {
    const { x, y, width, height } = this.#ground.box;
    const central = this.#geometry.hexAt([x + width / 2, y + height / 2]) ?? "";
    return this.#bench.work.case.scenario ? central : MIDDLE;
  }

  /**
   * The hex under a pointer, and the one beyond its nearest side.
   * @param {MouseEvent} event
   * @returns {[Hex | null, Hex | null]}
   */
  #place(event) {
    const point = this.#camera.toSheet(event);
    const hex = this.#camera.isBeside(point) ? null : this.#geometry.hexAt(point);
    if (!hex || !this.#onHexsides) return [hex, null];
    const [x, y] = this.#geometry.beside(this.#geometry.centre(hex), point);
    return [hex, this.#towards(hex, [point[0] - x, point[1] - y])];
  }

  get #onHexsides() {
    const { tool } = this.#bench;
    return tool.kind === "terrain" && tool.swatch.hexside;
  }

  /** @type {(hex: Hex, way: Point) => Hex | null} */
  #towards(hex, [dx, dy]) {
    const [x, y] = this.#geometry.centre(hex);
    const reach = (1.7 * this.#geometry.radius) / (Math.hypot(dx, dy) || 1);
    const found = this.#geometry.hexAt([x + dx * reach, y + dy * reach]);
    return found === hex ? null : found;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const [hex, across] = this.#place(event);
    if (hex) clickOn(this.#bench, hex, across);
  }

  /** @type {(hex: Hex | null, across: Hex | null) => void} */
  #point(hex, across) {
    const geometry = this.#geometry;
    let outline = geometry.cells(
      [hex, this.#from].flatMap((each) => each || []),
      0.98,
    );
    if (hex && across) {
      const [[ax, ay] = [0, 0], [bx, by] = [0, 0]] = geometry.route([hex, across]);
      const [dx, dy] = [(by - ay) / Math.sqrt(12), (ax - bx) / Math.sqrt(12)];
      outline = `M${(ax + bx) / 2 - dx} ${(ay + by) / 2 - dy}l${2 * dx} ${2 * dy}`;
    }
    this.#cursor.setAttribute("d", outline);
    this.#cursor.classList.toggle("edge", Boolean(across));
    this.#at = hex ?? this.#at;
    const here = this.#ground.hexes[hex ?? ""];
    const names = this.#bench.pieces.filter((each) => each.hex === hex).map(({ name }) => name);
    const words = here
      ? [hex, here.place, ...here.terrain, ...names].filter(Boolean).join(" · ")
      : "";
    if (this.#caption.textContent !== words) this.#caption.textContent = words;
  }

  /**
   * A press on a counter drags it and not the map.
   * @type {(event: PointerEvent, frame: HTMLElement) => boolean}
   */
  #lift(event, frame) {
    const bench = this.#bench;
    if (event.button || !event.isPrimary || bench.tool.kind !== "point") return false;
    const [hex] = this.#place(event);
    const stack = bench.pieces.filter((piece) => piece.hex === hex);
    const piece = stack.find(({ id }) => id === bench.held) ?? stack.at(-1);
    if (!hex || !piece) return false;
    frame.setPointerCapture(event.pointerId);
    const drag = new AbortController();
    let moved = false;
    const follow = (/** @type {PointerEvent} */ now) => {
      moved ||= Math.hypot(now.clientX - event.clientX, now.clientY - event.clientY) > SLACK;
      if (!moved) return;
      const face = this.#counters.querySelector(`[data-unit="${CSS.escape(piece.id)}"]`);
      face?.setAttribute("transform", `translate(${this.#camera.toSheet(now).join(" ")})`);
      this.#point(...this.#place(now));
    };
    const release = (/** @type {PointerEvent} */ now) => {
      drag.abort();
      this.#drawn.counters = "";
      const [goal] = this.#place(now);
      if (now.type === "pointercancel" || !goal) return bench.changed();
      if (goal === hex) return clickOn(bench, hex, null);
      bench.held = piece.id;
      bench.edit((work) => setUnit(work.case, piece.id, "hex", goal));
    };
    frame.addEventListener("pointermove", follow, drag);
    frame.addEventListener("pointerup", release, drag);
    frame.addEventListener("pointercancel", release, drag);
    return true;
  }

  /**
   * Says whether the key is one of the map's.
   * @param {KeyboardEvent} event
   */
  #press({ key, ctrlKey, metaKey, altKey }) {
    const [bench, camera, arrow] = [this.#bench, this.#camera, ARROWS[key]];
    if (ctrlKey || metaKey || altKey) return false;
    const hex = this.#here();
    if (arrow) {
      // Across the grain of the grid, lean each way in turn, so as to keep to a row.
      const axis = arrow[0] ? 0 : 1;
      const line = 1.5 * Math.max(...this.#ground.corners.map((corner) => corner[axis]));
      const lean = Math.round(this.#geometry.centre(hex)[axis] / line) % 2 ? -0.2 : 0.2;
      const next = this.#towards(hex, [arrow[0] || lean, arrow[1] || lean]) ?? hex;
      this.#point(next, null);
      const box = this.#geometry.bounds([next], 2);
      if (!camera.shows(box)) camera.frame(box, camera.scale);
    } else if (key === "Enter" || key === " ") {
      const from = this.#from;
      const touching = from && this.#towards(hex, this.#wayTo(hex, from)) === from;
      this.#from = this.#onHexsides && !touching ? hex : "";
      if (!this.#from) clickOn(bench, hex, touching ? from : null);
      this.#point(hex, null);
    } else if (key === "Delete" && bench.held) bench.discard(bench.held);
    else if (key === "+" || key === "=") camera.zoom(ZOOM_STEP);
    else if (key === "v") this.#printed.toggle();
    else if (key === "-") camera.zoom(1 / ZOOM_STEP);
    else return false;
    return true;
  }

  /** @type {(from: Hex, to: Hex) => Point} */
  #wayTo(from, to) {
    const [[ax, ay] = [0, 0], [bx, by] = [0, 0]] = this.#geometry.route([from, to]);
    return [bx - ax, by - ay];
  }

  #controls() {
    /** @type {(face: string, name: string, press: () => void) => HTMLElement} */
    const control = (face, name, press) => {
      const element = el("button", { title: name, "aria-label": name }, face);
      element.addEventListener("click", press);
      return element;
    };
    return el(
      "div",
      "desk-zoom",
      control("+", "Zoom in", () => this.#camera.zoom(ZOOM_STEP)),
      control("−", "Zoom out", () => this.#camera.zoom(1 / ZOOM_STEP)),
      control("◎", "Go to the counters", () => this.#frame()),
      ...this.#printed.buttons,
    );
  }
}
