// Laying the grid on a picture: the owner clicks three hexes and types their numbers.

import { button, el, fill, say, svg } from "../../dom.js";
import { Camera } from "../../map/camera.js";
import { watchGestures } from "../../map/gestures.js";
import { wordsOf } from "../../trouble.js";
import { ARROWS, zoomButtons, zoomByKey } from "./handling.js";
import { Lattice } from "./lattice.js";
import { awaitsGrid, mapPictures } from "./pictures.js";
import { regridded } from "./terrain.js";

/** @import {Point} from "../../types.js" */
/** @import {MapTab} from "./tab.js" */

/** @typedef {{point: Point | null, input: HTMLInputElement, pick: HTMLElement}} Pin */

const CORNERS = ["top left", "top right", "bottom right"];
const LABEL = "The picture. Arrows move it under the cross, finely with Shift. Enter marks a hex.";
const ADVICE =
  "Mark hexes near three corners, in both odd and even columns. Zoom in to click the very centre " +
  "of each. If the map prints no numbers, count from 0101 at the top left.";
/** The picture is shown at so many units across, whatever its pixels, so that pins keep a size. */
const WIDTH = 2000;

export class Fitting {
  #tab;
  #file;
  #size;
  /** @type {Pin[]} */
  #pins = [];
  /** The pin that the next click places. */
  #due = 0;
  #drawn = svg("g", "workshop-pins");
  #list = el("ol", "workshop-pinned");
  #objection = el("p", { class: "objection", role: "alert" });
  #camera;

  /**
   * @param {MapTab} tab
   * @param {string} file
   */
  constructor(tab, file) {
    const { shop } = tab;
    this.#tab = tab;
    this.#file = file;
    this.#size = shop.images[file] ?? { width: 1, height: 1 };
    /** There is no map to go back to. */
    this.isFirst = awaitsGrid(shop);
    const box = {
      x: 0,
      y: 0,
      width: WIDTH,
      height: (WIDTH * this.#size.height) / this.#size.width,
    };
    const image = svg("image", { href: shop.imageUrl(file), ...box, preserveAspectRatio: "none" });
    const camera = new Camera([image, this.#drawn], box, 0);
    const frame = camera.element;
    this.#camera = camera;
    frame.setAttribute("aria-label", LABEL);
    const zoom = zoomButtons(
      () => camera,
      () => box,
    );
    this.element = el("div", "desk-board workshop-board workshop-fitting painting", frame, zoom);
    const watcher = new ResizeObserver(() => {
      if (!frame.clientWidth) return;
      watcher.disconnect();
      camera.frame(box, camera.scaleToFit(box), false);
    });
    watcher.observe(frame);
    const clicked = (/** @type {MouseEvent} */ event) => this.#mark(camera.toSheet(event));
    watchGestures(frame, camera, { clicked, hovered: () => {}, moved: () => {} });
    frame.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    for (const _ of CORNERS) this.#addPin();
    this.page = { element: this.#form(), sync: () => this.#draw() };
  }

  get instruction() {
    const [pin, corner] = [this.#pins[this.#due], CORNERS[this.#due]];
    if (!pin) return "Type the number of each hex, then press Fit the grid.";
    return `Click the centre of a hex${corner ? ` near the ${corner}` : ""}, and type its number.`;
  }

  #form() {
    const tab = this.#tab;
    const files = [...new Set([this.#file, ...mapPictures(tab.shop)])];
    const picker = el("select", {}, ...files.map((file) => el("option", {}, file)));
    picker.addEventListener("change", () => tab.fit(picker.value));
    const another = () => {
      this.#due = this.#addPin();
      tab.sync();
    };
    const form = el(
      "form",
      "workshop-grid",
      el("h3", {}, "Lay the grid"),
      el("p", {}, ADVICE),
      files.length > 1 && el("label", "field", "Picture", picker),
      this.#list,
      this.#objection,
      el(
        "div",
        "buttons",
        el("button", "primary", "Fit the grid"),
        button({}, another, "Another hex"),
        !this.isFirst && button({}, () => tab.endFitting(), "Cancel"),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // Enter in a number's field goes on to the next hex, while there is one to mark.
      if (this.#pins.slice(0, CORNERS.length).every(({ point }) => point)) this.#fit();
      else this.#camera.element.focus();
    });
    return form;
  }

  #addPin() {
    const at = this.#pins.length;
    const name = `Number of hex ${at + 1}`;
    const input = el("input", { "aria-label": name, autocomplete: "off", placeholder: "Number" });
    const again = () => {
      this.#due = at;
      this.#tab.sync();
      this.#camera.element.focus();
    };
    const pick = button("small", again);
    this.#pins.push({ point: null, input, pick });
    this.#list.append(el("li", "field", el("b", {}, String(at + 1)), input, pick));
    return at;
  }

  /** @param {Point} point */
  #mark(point) {
    // With every pin placed, a click moves the nearest.
    const distances = this.#pins.map(({ point: at }) =>
      at ? Math.hypot(at[0] - point[0], at[1] - point[1]) : 0,
    );
    const pin = this.#pins[this.#due] ?? this.#pins[distances.indexOf(Math.min(...distances))];
    if (!pin) return;
    pin.point = point;
    this.#due = this.#pins.findIndex((each) => !each.point);
    this.#tab.sync();
    pin.input.focus();
  }

  #draw() {
    const pins = this.#pins.map(({ point, pick }, at) => {
      say(pick, point ? "Marked: move" : "Mark it");
      pick.setAttribute("aria-pressed", String(at === this.#due));
      return (
        point &&
        svg(
          "g",
          { transform: `translate(${point.join(" ")})` },
          svg("path", { class: "edging", d: PIN }),
          svg("path", { d: PIN }),
          svg("text", { x: 22, y: -18 }, String(at + 1)),
        )
      );
    });
    fill(this.#drawn, ...pins);
  }

  async #fit() {
    const { shop, survey } = this.#tab;
    const scale = this.#size.width / WIDTH;
    const marked = this.#pins.filter(({ point }) => point);
    const unnumbered = marked.find(({ input }) => !input.value.trim());
    if (unnumbered) {
      say(this.#objection, "Type the number that the map prints in each marked hex.");
      return unnumbered.input.focus();
    }
    const clicks = marked.map(({ point, input }) => {
      const [x, y] = (point ?? []).map((value) => value * scale);
      return { x, y, label: input.value.trim() };
    });
    try {
      const { layout, hexes, lattice } = await shop.ask("fit", { file: this.#file, clicks });
      // What was painted on the owner's own map stays; the stand-in's terrain is another map's.
      const before = shop.own("hexes.csv") || shop.own("map.toml") ? survey.terrain : null;
      const map = { ...shop.own("map.toml"), ...layout };
      shop.put("fit the grid", regridded(map, new Lattice(lattice), hexes, before));
      this.#tab.endFitting();
    } catch (error) {
      say(
        this.#objection,
        wordsOf(error).replace(/^./, (first) => first.toUpperCase()),
      );
    }
  }

  /** @param {KeyboardEvent} event */
  #press({ key, shiftKey, ctrlKey, metaKey }) {
    const [camera, arrow, pixels] = [this.#camera, ARROWS[key], shiftKey ? 1 : 20];
    if (ctrlKey || metaKey) return false;
    if (arrow) camera.pan(-arrow[0] * pixels, -arrow[1] * pixels);
    else if (key === "Enter" || key === " ") this.#mark(camera.middle);
    else return zoomByKey(camera, key);
    return true;
  }
}

const PIN = "M-26 0H-4M4 0H26M0 -26V-4M0 4V26M16 0A16 16 0 1 0 -16 0A16 16 0 1 0 16 0";
