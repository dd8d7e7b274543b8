// The map in its frame: its layers, its camera, and the card that describes a hex.

import { el, svg } from "../dom.js";
import { choicesAt } from "../table/clicks.js";
import { Camera } from "./camera.js";
import { HexCard } from "./card.js";
import { ChartCard } from "./chart.js";
import { mapControls } from "./controls.js";
import { repeated } from "./copies.js";
import { Cursor } from "./cursor.js";
import { Framing } from "./framing.js";
import { Geometry } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { Ground } from "./ground.js";
import { Highlights } from "./highlights.js";
import { Marks } from "./marks.js";
import { Pieces } from "./pieces.js";
import { PrintedArt } from "./printed.js";
import { Shades } from "./shades.js";
import { Sight } from "./sight.js";
import { Territory } from "./territory.js";
import { hexCard, hexInWords } from "./words.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Hex, Point, Shade, Sheet} from "../types.js" */
/** @import {Sketch} from "./plots.js" */

/**
 * @typedef {object} Listener
 * @property {(hex: Hex | null, event: MouseEvent) => void} clicked Or Enter, as type `enter`.
 * @property {() => void} moved
 * @property {(hex: Hex | null, event?: MouseEvent) => void} [pointed] A mouse sends its event.
 * @property {(hex: Hex) => void} [opened] By a right click, a long press or Space.
 * @property {(hex: Hex, event: PointerEvent) => boolean} [grabbed] True takes the press for its own.
 * @property {(hex: Hex) => string} [meaning] What Enter would do there.
 */

const ZOOM_STEP = 1.3;
const PAN_STEP = 80;

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class MapView {
  #geometry;
  #listener;
  #frame;
  #camera;
  #framing;
  #pieces;
  #marks;
  #shades;
  #territory;
  #lights;
  #printed;
  /** @type {Hex[]} Those that stay lit when the pointer leaves a row. */
  #presented = [];
  #chart = new ChartCard();
  #card = new HexCard();
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Hex | null} */
  #hovered = null;
  #tapped = false;

  /**
   * @param {Sheet} sheet
   * @param {Listener} listener
   */
  constructor(sheet, listener) {
    const geometry = new Geometry(sheet);
    this.#geometry = geometry;
    this.#listener = listener;
    const ground = new Ground(sheet);
    const printed = new PrintedArt(sheet, ground.art, ground.apart);
    this.#printed = printed;
    const sight = new Sight(sheet.period, () => {
      ground.show(sight);
      if (this.#scene) this.#pieces.show(this.#scene);
    });
    this.#pieces = new Pieces(sheet, geometry, sight);
    this.#marks = new Marks(geometry);
    this.#shades = new Shades(geometry);
    this.cursor = new Cursor(geometry);
    const lights = new Highlights(geometry);
    this.#lights = lights;
    this.#territory = new Territory(geometry, ground.art);
    const allRound = (/** @type {Element[]} */ ...layers) =>
      layers.map((layer) => repeated(layer, sheet.period));
    const layers = [
      svg(
        "g",
        {},
        ...allRound(ground.art, printed.layer),
        ground.apart,
        ...allRound(this.#territory.element),
      ),
      ...allRound(this.#shades.under, this.#marks.under, lights.lit, lights.outline),
      this.#pieces.element,
      ...allRound(lights.traces, this.#shades.over, this.#marks.over),
      ...allRound(lights.sketch, lights.pulse, this.cursor.element),
    ];
    const camera = new Camera(layers, sheet.box, sheet.period, {
      look: (now, goal) => {
        sight.look(now, goal);
        printed.look(now, goal);
      },
    });
    this.#camera = camera;
    this.#framing = new Framing(camera, geometry, sheet.box);
    this.#frame = camera.element;
    const controls = mapControls(
      [
        ["+", "Zoom in", () => camera.zoom(ZOOM_STEP)],
        ["−", "Zoom out", () => camera.zoom(1 / ZOOM_STEP)],
        ["Fit", "Fit the whole map", () => this.#framing.fit()],
        ["◎", "Go to the action", () => this.#framing.aim(this.#scene?.focus() ?? [])],
      ],
      printed.buttons,
    );
    const floating = [this.#chart.element, this.#card.element, controls, this.cursor.voice];
    this.element = el("div", "map", this.#frame, ...floating);
    this.#watch();
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    this.#territory.show(scene);
    this.#pieces.show(scene);
    this.present([]);
    this.point([]);
    this.sketch([]);
    this.#marks.show(scene);
    // After a tap that did something, its card would only hide the answer.
    if (this.#tapped) this.#hover(null);
    this.#frame.inert = Boolean(scene.curtain);
    if (scene.curtain) {
      this.#hovered = null;
      this.cursor.place(null);
      this.cursor.say("");
    }
    this.outline(this.#hovered);
    this.#framing.follow(scene, before);
    const { chart, target } = scene.prompt;
    this.#chart.show(chart, this.#camera.isLow(this.#geometry.centre(target)));
    this.#describe();
    if (this.cursor.shown) this.#announce();
  }

  /**
   * Pulse some hexes and bring them into view. They stay marked until the next call or action.
   * @param {Hex[]} hexes
   */
  point(hexes) {
    this.#lights.point(hexes);
    this.#framing.bring(hexes);
  }

  /**
   * Draw a deed, done or proposed, until the next call or action.
   * @param {Sketch[]} arrows
   */
  sketch(arrows) {
    this.#lights.propose(arrows, (hex) => Boolean(this.#scene?.stacks.has(hex)));
  }

  /**
   * Outline a hex, or none. Its units show the lines that they trace, as do those selected.
   * @param {Hex | null} hex
   */
  outline(hex) {
    const scene = this.#scene;
    this.#lights.attend(hex, scene, scene && hex && this.#marks.costAt(scene, hex));
  }

  /**
   * Light some hexes while the pointer is on something that names them.
   * @param {Hex[]} hexes
   */
  light(hexes) {
    this.#lights.light(hexes.length ? hexes : this.#presented);
  }

  /**
   * Bring hexes into view, however far apart, and keep them lit until the next action.
   * @param {Hex[]} hexes
   */
  present(hexes) {
    this.#presented = hexes;
    this.light([]);
    this.#framing.bring(hexes);
  }

  /**
   * Bring hexes into view, or as many as can be at a readable size.
   * @param {Hex[]} hexes
   */
  reveal(hexes) {
    this.#framing.reveal(hexes);
  }

  /** @param {Shade[]} shades */
  shade(shades) {
    const scene = this.#scene;
    const costed = new Set(
      scene?.destinations
        .filter(({ hint, verb }) => hint && !scene.boundless.has(verb))
        .map(({ hex }) => hex),
    );
    const isTaken = (/** @type {Hex} */ hex) => Boolean(scene?.stacks.has(hex));
    this.#shades.show(shades, isTaken, (hex) => costed.has(hex));
    this.#describe();
  }

  /**
   * Give the map the keyboard, with its cursor on a hex.
   * @param {Hex | null} [hex] By default, where it was or else where the action is.
   * @param {string} [unit]
   */
  visit(hex, unit) {
    const middle = () => this.#geometry.hexAt(this.#camera.middle) ?? this.#geometry.first;
    this.cursor.place(hex ?? this.cursor.hex ?? this.#scene?.focus()[0] ?? middle(), unit);
    this.#frame.focus({ preventScroll: true });
    this.#attend();
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  hexUnder(pointer) {
    const point = this.#camera.toSheet(pointer);
    return this.#camera.isBeside(point) ? null : this.#geometry.hexAt(point);
  }

  /**
   * Where a hex is on the screen, and its radius there.
   * @param {Hex} hex
   */
  onScreen(hex) {
    const [clientX, clientY] = this.#camera.toScreen(this.#geometry.centre(hex));
    return { clientX, clientY, radius: this.#geometry.radius * this.#camera.scale };
  }

  /**
   * Says whether the key is one that moves the map or its cursor.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { key, target, shiftKey } = event;
    // In a panel, the arrows scroll it.
    const inPanel = target instanceof Element && target.closest("section, aside, .menu");
    const arrow = !inPanel && ARROWS[key];
    if (arrow && !shiftKey && target === this.#frame) {
      if (!this.cursor.hex) this.visit();
      this.cursor.step(arrow);
      this.#attend();
    } else if (arrow) this.#camera.pan(-PAN_STEP * arrow[0], -PAN_STEP * arrow[1]);
    else if (key === "+" || key === "=") this.#camera.zoom(ZOOM_STEP);
    else if (key === "-") this.#camera.zoom(1 / ZOOM_STEP);
    else if (key === "f") this.#framing.fit();
    else if (key === "v") this.#printed.toggle();
    else return false;
    event.preventDefault();
    return true;
  }

  #watch() {
    const [frame, listener, { cursor }] = [this.#frame, this.#listener, this];
    watchGestures(frame, this.#camera, {
      clicked: (event) => {
        const hex = this.hexUnder(event);
        cursor.place(hex);
        // A finger does not hover, so a tap brings up the card.
        this.#hover(hex);
        listener.clicked(hex, event);
      },
      opened: (event) => {
        const hex = this.hexUnder(event);
        this.#hover(hex);
        if (hex) listener.opened?.(hex);
      },
      grabbed: (event) => {
        cursor.show(false);
        this.#tapped = event.pointerType === "touch";
        const hex = this.hexUnder(event);
        return Boolean(hex && listener.grabbed?.(hex, event));
      },
      hovered: (event) => this.#hover(event && this.hexUnder(event), event ?? undefined),
      moved: () => {
        if (this.#tapped) this.#hover(null);
        listener.moved();
      },
    });
    frame.addEventListener("focus", () => {
      if (frame.matches(":focus-visible")) this.visit(undefined, cursor.unit);
    });
    frame.addEventListener("blur", () => cursor.show(false));
    frame.addEventListener("keydown", (event) => {
      const { hex } = cursor;
      if (!hex || !cursor.shown || event.repeat || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === " ") listener.opened?.(hex);
      else listener.clicked(hex, new MouseEvent("enter", this.onScreen(hex)));
    });
  }

  #attend() {
    const { hex } = this.cursor;
    this.cursor.show(true);
    this.#tapped = false;
    this.#framing.bring(hex ? [hex] : [], false);
    this.#hovered = null;
    this.#hover(hex);
    this.#announce();
  }

  #announce() {
    const [scene, { hex }] = [this.#scene, this.cursor];
    if (!scene || !hex) return;
    const there = hexInWords(hex, scene, this.#geometry, this.#shades.wordsAt(hex));
    const meaning = this.#listener.meaning?.(hex);
    this.cursor.say(meaning ? `${there}. Enter: ${meaning}.` : `${there}.`);
  }

  /**
   * @param {Hex | null} hex
   * @param {MouseEvent} [event]
   */
  #hover(hex, event) {
    if (hex === this.#hovered) return;
    this.#hovered = hex;
    this.outline(hex);
    this.#describe();
    this.#listener.pointed?.(hex, event);
  }

  #describe() {
    const [scene, hex] = [this.#scene, this.#hovered];
    if (!scene || !hex) return this.#card.hide();
    this.#frame.classList.toggle("inviting", choicesAt(scene, hex).length > 0);
    const meaning = this.cursor.shown && hex === this.cursor.hex && this.#listener.meaning?.(hex);
    this.#card.show(
      this.#geometry.beside(this.#geometry.centre(hex), this.#camera.middle),
      this.#camera,
      ...hexCard(hex, scene, this.#geometry, this.#shades.wordsAt(hex)),
      meaning && el("p", "meaning", el("kbd", {}, "Enter"), ` ${meaning}`),
    );
  }
}
