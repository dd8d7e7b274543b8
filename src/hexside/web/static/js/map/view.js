// The map in its frame: its layers, its camera, and the card that describes a hex.

import { el, fill, parseArt, svg } from "../dom.js";
import { distinct } from "../lists.js";
import { choicesAt } from "../table/clicks.js";
import { stackSummary } from "../table/widgets.js";
import { Camera } from "./camera.js";
import { ChartCard } from "./chart.js";
import { repeated } from "./copies.js";
import { Geometry } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { Marks } from "./marks.js";
import { Pieces } from "./pieces.js";
import { drawTrace } from "./plots.js";
import { Territory } from "./territory.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Hex, Point, Sheet} from "../types.js" */

/** Left to itself, the camera keeps between these scales, at which counters can be read. */
const READABLE = 0.8;
const COMFORTABLE = 1.1;
const ZOOM_STEP = 1.3;

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

export class MapView {
  #sheet;
  #geometry;
  #frame;
  #camera;
  #pieces;
  #marks;
  #territory;
  #cursor;
  #lit = svg("path", "lit-hexes");
  /** @type {Hex[]} Those that stay lit when the pointer leaves a row. */
  #presented = [];
  #pulse = svg("path", "pulse");
  #traces = svg("g");
  #chart = new ChartCard();
  #card = el("div", { class: "hex-card", hidden: true });
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Hex | null} */
  #hovered = null;

  /**
   * @param {Sheet} sheet
   * @param {{clicked: (hex: Hex | null, event: MouseEvent) => void, moved: () => void}} listener
   */
  constructor(sheet, listener) {
    const geometry = new Geometry(sheet);
    this.#sheet = sheet;
    this.#geometry = geometry;
    this.#pieces = new Pieces(sheet, geometry);
    this.#marks = new Marks(geometry);
    this.#cursor = svg("polygon", { class: "cursor", points: geometry.outline(), hidden: true });
    const art = parseArt(sheet.art);
    this.#territory = new Territory(geometry, art);
    const allRound = (/** @type {Element[]} */ ...layers) =>
      layers.map((layer) => repeated(layer, sheet.period));
    const layers = [
      ...allRound(art, this.#territory.element, this.#marks.under, this.#lit, this.#cursor),
      this.#pieces.element,
      ...allRound(this.#traces, this.#marks.over, this.#pulse),
    ];
    this.#camera = new Camera(layers, sheet.box, sheet.period);
    this.#frame = this.#camera.element;
    this.element = el("div", "map", this.#frame, this.#chart.element, this.#card, this.#controls());

    const hexAt = (/** @type {MouseEvent} */ event) => {
      const point = this.#camera.toSheet(event);
      return this.#camera.isBeside(point) ? null : geometry.hexAt(point);
    };
    watchGestures(this.#frame, this.#camera, {
      clicked: (event) => listener.clicked(hexAt(event), event),
      hovered: (event) => this.#hover(event && hexAt(event)),
      moved: listener.moved,
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    this.#territory.show(scene);
    this.#pieces.show(scene);
    this.present([]);
    this.point([]);
    this.#marks.show(scene);
    if (scene.curtain) this.#hovered = null;
    this.outline(this.#hovered);
    this.#describe();

    const focus = scene.focus();
    // Where the last player was looking is part of their secret.
    const handedOver = scene.board.secret_orders && scene.viewer !== before?.viewer;
    if (!before || handedOver)
      this.#open(focus.length && !handedOver ? focus : [...focus, ...scene.stacks.keys()]);
    else if (scene.playback) this.reveal(focus);
    // Within one stage of play, the player's own framing stands while it shows anything useful.
    else if (stageOf(scene) !== stageOf(before) || !focus.some((hex) => this.#shows([hex]))) {
      this.reveal(focus);
    }
    const { chart, target } = scene.prompt;
    this.#chart.show(chart, this.#camera.isLow(this.#geometry.centre(target)));
  }

  /**
   * Pulse some hexes and bring them into view. They pulse until the next call or action.
   * @param {Hex[]} hexes
   */
  point(hexes) {
    this.#pulse.setAttribute("d", this.#geometry.cells(hexes, 1));
    this.#bring(hexes);
  }

  /**
   * Outline a hex, or none. Its units show the lines that they trace, as do those selected.
   * @param {Hex | null} hex
   */
  outline(hex) {
    this.#cursor.toggleAttribute("hidden", !hex);
    this.#cursor.setAttribute("transform", this.#geometry.at(hex ?? ""));
    const scene = this.#scene;
    const traced = scene?.table.units.filter(
      (unit) => unit.trace.length > 0 && (unit.hex === hex || scene.chosen.has(unit.id)),
    );
    fill(
      this.#traces,
      ...(traced ?? []).map(({ id, trace }) => drawTrace(this.#geometry, id, trace)),
      scene && hex && this.#marks.costAt(scene, hex),
    );
  }

  /**
   * Light some hexes while the pointer is on something that names them.
   * @param {Hex[]} hexes
   */
  light(hexes) {
    this.#lit.setAttribute("d", this.#geometry.cells(hexes.length ? hexes : this.#presented, 0.94));
  }

  /**
   * Bring hexes into view, however far apart, and keep them lit until the next action.
   * @param {Hex[]} hexes
   */
  present(hexes) {
    this.#presented = hexes;
    this.light([]);
    this.#bring(hexes);
  }

  /** @param {Hex[]} hexes */
  #bring(hexes) {
    if (!hexes.length || this.#shows(hexes)) return;
    const [camera, box] = [this.#camera, this.#geometry.bounds(hexes, 3)];
    camera.frame(box, Math.min(camera.scaleToFit(box), camera.scale));
  }

  /**
   * Bring hexes into view, or as many as can be at a readable size.
   * @param {Hex[]} hexes
   */
  reveal(hexes) {
    if (!hexes.length || this.#shows(hexes)) return;
    this.#aim(hexes, Math.max(this.#camera.scale, COMFORTABLE), true);
  }

  /**
   * Says whether the key is one that moves the map.
   * @param {KeyboardEvent} event
   */
  press({ key, target }) {
    // In a panel, the arrows scroll it.
    const inPanel = target instanceof Element && target.closest("section, aside, .menu");
    const arrow = !inPanel && ARROWS[key];
    if (arrow) this.#camera.pan(...arrow);
    else if (key === "+" || key === "=") this.#camera.zoom(ZOOM_STEP);
    else if (key === "-") this.#camera.zoom(1 / ZOOM_STEP);
    else if (key === "f") this.#fit();
    else return false;
    return true;
  }

  /** @param {Hex[]} hexes */
  #open(hexes) {
    if (!hexes.length || this.#camera.scaleToFit(this.#sheet.box) >= READABLE) this.#fit(false);
    else this.#aim(hexes, COMFORTABLE, false);
  }

  /**
   * @param {Hex[]} hexes
   * @param {number} closest
   * @param {boolean} smoothly
   */
  #aim(hexes, closest, smoothly) {
    const camera = this.#camera;
    const fits = camera.scaleToFit(this.#geometry.bounds(hexes, 1.5)) >= READABLE;
    const wanted = fits ? hexes : this.#geometry.thickest(hexes, camera.span(READABLE));
    const box = this.#geometry.bounds(wanted, 3);
    const scale = Math.max(READABLE, Math.min(camera.scaleToFit(box), closest));
    camera.frame(box, scale, smoothly);
  }

  #fit(smoothly = true) {
    this.#camera.frame(this.#sheet.box, this.#camera.scaleToFit(this.#sheet.box), smoothly);
  }

  /** @param {Hex[]} hexes */
  #shows(hexes) {
    return this.#camera.shows(this.#geometry.bounds(hexes, 0.9));
  }

  /** @param {Hex | null} hex */
  #hover(hex) {
    if (hex === this.#hovered) return;
    this.#hovered = hex;
    this.outline(hex);
    this.#describe();
  }

  #describe() {
    const [scene, hex] = [this.#scene, this.#hovered];
    this.#card.hidden = !hex;
    if (!scene || !hex) return void fill(this.#card);
    this.#card.classList.toggle("high", this.#camera.isLow(this.#geometry.centre(hex)));
    this.#frame.classList.toggle("inviting", choicesAt(scene, hex).length > 0);
    const markers = scene.table.markers
      .filter((marker) => marker.hex === hex)
      .map(({ text, side }) => el("small", {}, side ? `${text} (${scene.sideName(side)})` : text));
    const holder = Object.entries(scene.table.territory).find(([, held]) => held.includes(hex));
    const lines = scene.lines.filter(({ path }) => this.#geometry.crosses(path, hex));
    fill(
      this.#card,
      el("strong", {}, scene.hexName(hex)),
      el("small", {}, this.#sheet.hexes[hex]?.terrain.join(" · ")),
      ...markers,
      holder && el("small", {}, `Held by: ${scene.sideName(holder[0])}`),
      ...distinct(lines.map(({ text }) => text)).map((text) => el("small", "order", text)),
      ...stackSummary(scene.stackAt(hex), scene),
    );
  }

  #controls() {
    /** @type {(face: string, name: string, press: () => void) => HTMLElement} */
    const control = (face, name, press) => {
      const element = el("button", { title: name, "aria-label": name }, face);
      // Unlike an action, these may be clicked as fast as the player likes.
      element.addEventListener("click", press);
      return element;
    };
    const toAction = () => {
      const focus = this.#scene?.focus() ?? [];
      if (focus.length) this.#aim(focus, COMFORTABLE, true);
    };
    return el(
      "div",
      "map-controls",
      control("+", "Zoom in", () => this.#camera.zoom(ZOOM_STEP)),
      control("−", "Zoom out", () => this.#camera.zoom(1 / ZOOM_STEP)),
      control("Fit", "Fit the whole map", () => this.#fit()),
      control("◎", "Go to the action", toAction),
    );
  }
}

/**
 * Changes when play moves to another phase, side, target or unit in hand, or a die is rolled.
 * @param {Scene} scene
 */
function stageOf({ table, prompt, picked, log }) {
  const lastRoll = log.findLast(({ dice }) => dice.length)?.number;
  return [table.turn, table.side, prompt.title, prompt.target, picked, lastRoll].join();
}
