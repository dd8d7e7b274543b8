// Where the camera goes of its own accord.

/** @import {Scene} from "../table/scene.js" */
/** @import {Box, Hex} from "../types.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Geometry} from "./geometry.js" */

/** Left to itself, the camera keeps between these scales, at which counters can be read. */
const READABLE = 0.8;
const COMFORTABLE = 1.1;
/** With fewer of its hexes in view than this, the camera goes to where a unit can arrive. */
const ENOUGH_ARRIVALS = 12;

export class Framing {
  #camera;
  #geometry;
  #whole;

  /**
   * @param {Camera} camera
   * @param {Geometry} geometry
   * @param {Box} whole
   */
  constructor(camera, geometry, whole) {
    this.#camera = camera;
    this.#geometry = geometry;
    this.#whole = whole;
  }

  /**
   * @param {Scene} scene
   * @param {Scene} [before]
   */
  follow(scene, before) {
    const focus = scene.focus();
    // Where the last player was looking is part of their secret.
    const handedOver = scene.board.secret_orders && scene.viewer !== before?.viewer;
    if (!before || handedOver) {
      this.#open(focus.length && !handedOver ? focus : [...focus, ...scene.stacks.keys()]);
      // If the armies are far apart, the player's own is the one to show.
      if (!focus.some((hex) => this.#shows([hex]))) this.aim(focus, COMFORTABLE, false);
    } else if (scene.playback) this.reveal(focus);
    else if (isArriving(scene)) this.#showArrivals(scene, before);
    // Within one stage of play, the player's own framing stands while it shows anything useful.
    else if (stageOf(scene) !== stageOf(before) || !focus.some((hex) => this.#shows([hex]))) {
      this.reveal(focus);
    }
  }

  /**
   * Bring hexes into view, however far apart.
   * @param {Hex[]} hexes
   * @param {boolean} [smoothly]
   */
  bring(hexes, smoothly = true) {
    if (!hexes.length || this.#shows(hexes)) return;
    const [camera, box] = [this.#camera, this.#geometry.bounds(hexes, 3)];
    camera.frame(box, Math.min(camera.scaleToFit(box), camera.scale), smoothly);
  }

  /**
   * Bring hexes into view, or as many as can be at a readable size.
   * @param {Hex[]} hexes
   */
  reveal(hexes) {
    if (!this.#shows(hexes)) this.aim(hexes, Math.max(this.#camera.scale, COMFORTABLE));
  }

  /** @param {Hex[]} hexes */
  aim(hexes, closest = COMFORTABLE, smoothly = true) {
    if (!hexes.length) return;
    const camera = this.#camera;
    const fits = camera.scaleToFit(this.#geometry.bounds(hexes, 1.5)) >= READABLE;
    const wanted = fits ? hexes : this.#geometry.thickest(hexes, camera.span(READABLE));
    const box = this.#geometry.bounds(wanted, 3);
    const scale = Math.max(READABLE, Math.min(camera.scaleToFit(box), closest));
    camera.frame(box, scale, smoothly);
  }

  fit(smoothly = true) {
    this.#camera.frame(this.#whole, this.#camera.scaleToFit(this.#whole), smoothly);
  }

  /**
   * @param {Scene} scene
   * @param {Scene} before
   */
  #showArrivals({ destinations, prompt }, before) {
    if (prompt.chosen.join() === before.prompt.chosen.join()) return;
    const hexes = destinations.flatMap(({ hex }) => hex ?? []);
    const shown = hexes.filter((hex) => this.#shows([hex]));
    if (shown.length < ENOUGH_ARRIVALS) this.reveal(hexes);
  }

  /** @param {Hex[]} hexes */
  #open(hexes) {
    if (!hexes.length || this.#camera.scaleToFit(this.#whole) >= READABLE) this.fit(false);
    else this.aim(hexes, COMFORTABLE, false);
  }

  /** @param {Hex[]} hexes */
  #shows(hexes) {
    return !hexes.length || this.#camera.shows(this.#geometry.bounds(hexes, 0.9));
  }
}

/**
 * Whether the selection is off the map, so that only its hexes can show where to look.
 * @param {Scene} scene
 */
function isArriving(scene) {
  return scene.selecting && !scene.hexesOf(scene.chosen).length;
}

/**
 * Changes when play moves to another phase, side, target or unit in hand, or a die is rolled.
 * @param {Scene} scene
 */
function stageOf({ table, prompt, picked, log }) {
  const lastRoll = log.findLast(({ dice }) => dice.length)?.number;
  return [table.turn, table.side, prompt.title, prompt.target, picked, lastRoll].join();
}
