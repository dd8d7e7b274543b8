// The owner's own map and counters, and the switch between them and our drawing.

import { el, parseArt, svg } from "../dom.js";
import { nearest } from "./geometry.js";

/** @import {Sheet, Tile} from "../types.js" */
/** @import {Window} from "./sight.js" */

const KEPT = "hexside.our-drawing";
const NUMBERS_KEPT = "hexside.hex-numbers";
const REST_MS = 120;
const SLACK = 100;
/** A tile may be enlarged this much before a finer one is fetched. */
const SOFT = 1.05;

// The server sends each counter both ways, and a style shows one or the other.
const { classList: page } = document.documentElement;
page.toggle("our-drawing", localStorage.getItem(KEPT) !== null);
document.addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof SVGImageElement)) return;
    target.closest(".as-printed")?.parentElement?.classList.add("unprinted");
  },
  true,
);

export class PrintedArt {
  /** The printed map, to lie over the drawn one. */
  layer = svg("g");
  /** @type {HTMLElement[]} For the map's controls. There are none if the game has no art. */
  buttons = [];
  #printed;
  #period;
  #drawing;
  #numbers;
  #home;
  #art = el("button", { title: "Printed art, or our drawing of what the umpire sees (v)" }, "Art");
  #numbered = el("button", { title: "Our hex numbers", "aria-label": "Our hex numbers" }, "#");
  #holes = svg("path", { "clip-rule": "evenodd" });
  #box;
  /** @type {Map<Tile, {element: Element, loaded: Promise<unknown>}>} */
  #tiles = new Map();
  /** @type {Window | undefined} */
  #window;
  #rest = 0;
  #round = 0;

  /**
   * @param {Sheet} sheet
   * @param {Element} drawing Our map, which is hidden while the printed one covers it.
   * @param {Element} [numbers] Its hex numbers, if they lie in a layer above both.
   */
  constructor({ printed, printed_counters, period, box }, drawing, numbers) {
    this.#printed = printed;
    this.#period = period;
    this.#drawing = drawing;
    this.#numbers = numbers;
    this.#box = box;
    if (printed) {
      const holes = svg("clipPath", { id: "repainted" }, this.#holes);
      this.layer.append(parseArt(printed.art), holes);
      this.#home = this.layer.querySelector("[data-tiles]");
      this.#home?.firstElementChild?.addEventListener("error", () => {
        this.#printed = null;
        this.#show();
      });
    }
    if (printed || printed_counters) this.buttons.push(this.#art);
    if (printed && numbers) this.buttons.push(this.#numbered);
    this.#art.addEventListener("click", () => this.toggle());
    this.#numbered.addEventListener("click", () => {
      keep(NUMBERS_KEPT, localStorage.getItem(NUMBERS_KEPT) === null);
      this.#show();
    });
    this.#show();
  }

  toggle() {
    if (!this.buttons.length) return;
    keep(KEPT, page.toggle("our-drawing"));
    this.#show();
    this.#refine();
  }

  /**
   * Let our drawing show through where the terrain is no longer what is printed.
   * @param {string} cells Path data.
   */
  except(cells) {
    const { x, y, width, height } = this.#box;
    this.#holes.setAttribute("d", `M${x} ${y}h${width}v${height}h${-width}z${cells}`);
    if (cells) this.layer.setAttribute("clip-path", "url(#repainted)");
    else this.layer.removeAttribute("clip-path");
    this.#show();
  }

  /**
   * @param {Window} _now
   * @param {Window} goal Where the camera will come to rest.
   */
  look(_now, goal) {
    if (!this.#printed) return;
    this.#window = goal;
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#refine(), REST_MS);
  }

  get #isShown() {
    return Boolean(this.#printed) && !page.contains("our-drawing");
  }

  #show() {
    const [shown, numbered] = [this.#isShown, localStorage.getItem(NUMBERS_KEPT) !== null];
    display(this.layer, shown);
    display(this.#drawing, !shown || this.layer.hasAttribute("clip-path"));
    if (this.#numbers) display(this.#numbers, !shown || numbered);
    this.#numbers?.classList.toggle("over-print", shown);
    this.#art.ariaPressed = `${!page.contains("our-drawing")}`;
    this.#numbered.ariaPressed = `${numbered}`;
    this.#numbered.hidden = !shown;
  }

  /** Lay tiles as sharp as the screen over the coarse picture, but only near the camera. */
  async #refine() {
    const [window, levels] = [this.#window, this.#printed?.levels];
    if (!window || !levels || !this.#isShown) return;
    const needed = ((window.scale ?? 1) * devicePixelRatio) / SOFT;
    const level = levels.find(({ density }) => density >= needed) ?? levels.at(-1);
    const wanted = (level === levels[0] ? [] : (level?.tiles ?? [])).filter(
      ({ middle: [x, y], reach }) =>
        Math.abs(nearest(x, window.x, this.#period) - window.x) <
          window.width / 2 + reach + SLACK &&
        Math.abs(y - window.y) < window.height / 2 + reach + SLACK,
    );
    const round = ++this.#round;
    // The old ones stay until the new have come, or the map would blur in between.
    await Promise.all(wanted.map((tile) => this.#lay(tile)));
    if (round !== this.#round) return;
    for (const [tile, { element }] of this.#tiles) {
      if (wanted.includes(tile)) continue;
      element.remove();
      this.#tiles.delete(tile);
    }
  }

  /** @param {Tile} tile */
  #lay(tile) {
    const known = this.#tiles.get(tile);
    if (known) return known.loaded;
    const element = svg("image", { href: tile.href, preserveAspectRatio: "none", ...tile.box });
    const loaded = new Promise((done) => {
      element.addEventListener("load", done);
      element.addEventListener("error", () => done(element.remove()));
    });
    this.#home?.append(element);
    this.#tiles.set(tile, { element, loaded });
    return loaded;
  }
}

/** @type {(element: Element, shown: boolean) => void} */
function display(element, shown) {
  if (shown) element.removeAttribute("display");
  else element.setAttribute("display", "none");
}

/** @type {(key: string, on: boolean) => void} */
function keep(key, on) {
  if (on) localStorage.setItem(key, "1");
  else localStorage.removeItem(key);
}
