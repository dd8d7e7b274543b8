// Which part of the sheet is on the screen.

import { el, isStill, styleOf, svg } from "../dom.js";
import { nearest } from "./geometry.js";

/** @import {Box, Point} from "../types.js" */
/** @import {Sight} from "./sight.js" */

/** @typedef {{x: number, y: number, scale: number}} Shot The middle, and pixels to a unit. */

const CLOSEST = 3;
const GLIDE_MS = 350;
const REST_MS = 200;
/** Below this scale the hexes' numbers cannot be read, and they are most of the work of drawing. */
const FAR = 0.6;
/** How far a layer's drawing may overhang the way round a map that wraps. */
const OVERHANG = 150;

const FRAME = {
  class: "sheet",
  tabindex: 0,
  role: "application",
  "aria-label": "Map. The arrows move from hex to hex, and the question mark lists the keys.",
};

export class Camera {
  #worlds;
  #slide;
  #limits;
  #period;
  /** @type {Shot} */
  #shot = { x: 0, y: 0, scale: 1 };
  /** Where the camera is, or is gliding to. */
  #goal = this.#shot;
  /** The shot that the SVG was last drawn for. */
  #drawn = { left: 0, top: 0, scale: 0 };
  #glide = 0;
  #rest = 0;
  #margin = -1;
  #held = false;
  #sight;

  /**
   * @param {Element[]} layers
   * @param {Box} limits
   * @param {number} period The way round a map that wraps, or else 0.
   * @param {Pick<Sight, "look">} [sight] It is told where the camera looks.
   */
  constructor(layers, limits, period, sight) {
    this.#sight = sight;
    // With a picture to each layer, a change in one leaves the painting of the others as it is.
    this.#worlds = layers.map((layer) => svg("g", "world", layer));
    this.#limits = limits;
    this.#period = period;
    const picture = el(
      "div",
      { class: "layers", role: "group", "aria-label": "Counters" },
      ...this.#worlds.map((world) => svg("svg", { role: "none" }, world)),
    );
    this.#slide = new KeyframeEffect(picture, null, { fill: "both" });
    new Animation(this.#slide).pause();
    this.element = el("div", FRAME, el("div", { class: period > 0 && "band" }, picture));
    new ResizeObserver(() => this.#take(this.#shot)).observe(this.element);
  }

  get scale() {
    return this.#shot.scale;
  }

  /** @returns {Point} */
  get middle() {
    return [this.#shot.x, this.#shot.y];
  }

  /**
   * How much of the sheet the frame holds at some scale.
   * @param {number} scale
   */
  span(scale) {
    const { width, height } = this.element.getBoundingClientRect();
    return { width: width / scale, height: height / scale };
  }

  /** @param {Box} box */
  scaleToFit(box) {
    const { width, height } = this.span(1);
    return Math.min(width / box.width, height / box.height);
  }

  /**
   * Whether a point will lie in the lower half of the frame, once the camera is at rest.
   * @param {Point} point
   */
  isLow([, y]) {
    return y > this.#goal.y;
  }

  /** @param {Box} box */
  shows(box) {
    const { x, y, scale } = this.#goal;
    const { width, height } = this.span(scale);
    const middle = nearest(box.x + box.width / 2, x, this.#period);
    const allRound = this.#period > 0 && width >= this.#period;
    return (
      (allRound || Math.abs(middle - x) <= (width - box.width) / 2) &&
      Math.abs(box.y + box.height / 2 - y) <= (height - box.height) / 2
    );
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  toSheet({ clientX, clientY }) {
    const { x, y, scale } = this.#shot;
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [x + (clientX - left - width / 2) / scale, y + (clientY - top - height / 2) / scale];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([px, py]) {
    const { x, y, scale } = this.#shot;
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const across = nearest(px, x, this.#period) - x;
    return [left + width / 2 + across * scale, top + height / 2 + (py - y) * scale];
  }

  /**
   * Whether a point lies on the bare table beside a map that wraps.
   * @param {Point} point
   */
  isBeside([x]) {
    return this.#period > 0 && Math.abs(x - this.#shot.x) > this.#band / 2;
  }

  /** A map that wraps is seen once round, and a little more so that every hex is whole somewhere. */
  get #band() {
    return this.#limits.width;
  }

  /**
   * In a drag the camera never rests, since one slow drawing would bring on the next.
   * @param {boolean} held
   */
  hold(held) {
    const released = this.#held && !held;
    this.#held = held;
    if (released) this.#take(this.#shot);
  }

  /**
   * Slide the sheet by so many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { x, y, scale } = this.#shot;
    this.#cut({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The point of the sheet that stays where it is.
   */
  zoom(factor, about) {
    const { x, y, scale } = this.#shot;
    const [ax, ay] = about ?? [x, y];
    const farthest = Math.min(this.scaleToFit(this.#limits) * 0.9, scale);
    const next = clamp(scale * factor, farthest, CLOSEST);
    const kept = scale / next;
    this.#cut({ x: ax + (x - ax) * kept, y: ay + (y - ay) * kept, scale: next });
  }

  /**
   * Centre a box, as far as that shows no more of the bare table than it must.
   * @param {Box} box
   * @param {number} scale
   * @param {boolean} [smoothly]
   */
  frame(box, scale, smoothly = true) {
    const sheet = this.#limits;
    const { width, height } = this.span(scale);
    const middle = box.x + box.width / 2;
    const goal = {
      x: this.#period
        ? nearest(middle, this.#shot.x, this.#period)
        : within(middle, sheet.x, sheet.width, width),
      y: within(box.y + box.height / 2, sheet.y, sheet.height, height),
      scale,
    };
    if (smoothly && !isStill()) this.#glideTo(goal);
    else this.#cut(goal);
  }

  /** @param {Shot} goal */
  #glideTo(goal) {
    const from = this.#shot;
    this.#goal = goal;
    const began = performance.now();
    const step = () => {
      const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
      const eased = done * done * (3 - 2 * done);
      const part = (/** @type {keyof Shot} */ key) => from[key] + (goal[key] - from[key]) * eased;
      this.#take({ x: part("x"), y: part("y"), scale: part("scale") });
      if (done < 1) this.#glide = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#glide);
    step();
  }

  /** @param {Shot} shot */
  #cut(shot) {
    cancelAnimationFrame(this.#glide);
    this.#goal = shot;
    this.#take(shot);
    this.#goal = this.#shot;
  }

  /**
   * Drawing a large map takes several frames, so in motion the last drawing is only slid and
   * stretched. It is drawn afresh when the camera rests at another scale.
   * @param {Shot} shot
   */
  #take(shot) {
    const sheet = this.#limits;
    const { width, height } = this.span(1);
    const x = this.#period
      ? nearest(shot.x, sheet.x + sheet.width / 2, this.#period)
      : clamp(shot.x, sheet.x, sheet.x + sheet.width);
    const y = clamp(shot.y, sheet.y, sheet.y + sheet.height);
    const { scale } = shot;
    this.#shot = { x, y, scale };
    const windowOf = (/** @type {Shot} */ each) => {
      return { ...each, width: width / each.scale, height: height / each.scale };
    };
    this.#sight?.look(windowOf(this.#shot), windowOf(this.#goal));
    if (this.#period) this.#trim(Math.max(0, Math.round((width - this.#band * scale) / 2)));
    const [left, top] = [Math.round(width / 2 - x * scale), Math.round(height / 2 - y * scale)];
    const { classList } = this.element;
    // The copies beyond the seam treble the work, so each is drawn only when it comes into sight.
    const half = Math.min(width / scale, this.#band) / 2 + OVERHANG;
    const copies = Object.entries({
      "sees-west": x - half < sheet.x,
      "sees-east": x + half > sheet.x + sheet.width,
    });
    for (const [name, seen] of copies) if (seen && this.#period) classList.add(name);
    const draw = () => {
      this.#drawn = { left, top, scale };
      const transform = `translate(${left} ${top}) scale(${scale})`;
      for (const world of this.#worlds) world.setAttribute("transform", transform);
      for (const [name, seen] of copies) if (!seen) classList.remove(name);
      classList.toggle("far", scale < FAR);
      this.#slide.setKeyframes(null);
      classList.remove("moving");
    };
    clearTimeout(this.#rest);
    if (!this.#drawn.scale) return draw();
    const stretch = scale / this.#drawn.scale;
    const [dx, dy] = [left - this.#drawn.left * stretch, top - this.#drawn.top * stretch];
    this.#slide.setKeyframes({ transform: `translate(${dx}px, ${dy}px) scale(${stretch})` });
    classList.add("moving");
    // Slid by whole pixels, the drawing is as sharp as a new one.
    if (!this.#held && stretch !== 1) this.#rest = setTimeout(draw, REST_MS);
  }

  /** @param {number} margin The pixels of bare table to leave on either side. */
  #trim(margin) {
    if (margin !== this.#margin) styleOf(".band").clipPath = `inset(0 ${margin}px)`;
    this.#margin = margin;
  }
}

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/**
 * The middle nearest to `wanted` that keeps a window within a length, or else centres it.
 * @type {(wanted: number, start: number, length: number, window: number) => number}
 */
const within = (wanted, start, length, window) =>
  window >= length
    ? start + length / 2
    : clamp(wanted, start + window / 2, start + length - window / 2);
