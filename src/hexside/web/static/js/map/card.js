// The card that describes the hex pointed at.

import { el, fill } from "../dom.js";

/** @import {Child} from "../dom.js" */
/** @import {Point} from "../types.js" */
/** @import {Camera} from "./camera.js" */

const ROOM = 420;

export class HexCard {
  element = el("div", { class: "hex-card", hidden: true });

  hide() {
    fill(this.element).hidden = true;
  }

  /**
   * It keeps to the lower corner away from the hex, unless the frame is too narrow for that.
   * @param {Point} centre
   * @param {Camera} camera
   * @param {Child[]} children
   */
  show([x, y], camera, ...children) {
    const { middle, scale } = camera;
    const close = Math.abs(x - middle[0]) * scale + camera.span(1).width / 2 < ROOM;
    this.element.classList.toggle("right", x < middle[0]);
    this.element.classList.toggle("high", close && y > middle[1]);
    fill(this.element, ...children).hidden = false;
  }
}
