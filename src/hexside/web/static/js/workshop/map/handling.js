// Zooming and dragging, on the map and on a picture that has no grid yet.

import { el } from "../../dom.js";

/** @import {Camera} from "../../map/camera.js" */
/** @import {Box, Point} from "../../types.js" */

const ZOOM_STEP = 1.3;

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @type {(camera: () => Camera | undefined, whole: () => Box) => HTMLElement} */
export function zoomButtons(camera, whole) {
  /** @type {[string, string, (camera: Camera) => void][]} */
  const controls = [
    ["+", "Zoom in", (it) => it.zoom(ZOOM_STEP)],
    ["−", "Zoom out", (it) => it.zoom(1 / ZOOM_STEP)],
    ["⤢", "Show the whole map", (it) => it.frame(whole(), it.scaleToFit(whole()))],
  ];
  const buttons = controls.map(([face, name, press]) => {
    const element = el("button", { title: name, "aria-label": name }, face);
    element.addEventListener("click", () => {
      const now = camera();
      if (now) press(now);
    });
    return element;
  });
  return el("div", "desk-zoom", ...buttons);
}

/** @type {(camera: Camera, key: string) => boolean} Whether the key zooms. */
export function zoomByKey(camera, key) {
  const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[key];
  if (factor) camera.zoom(factor);
  return Boolean(factor);
}

/**
 * Follow a press until it ends.
 * @param {HTMLElement} frame
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} moved
 * @param {(event: PointerEvent) => void} ended
 */
export function follow(frame, press, moved, ended) {
  const drag = new AbortController();
  frame.setPointerCapture(press.pointerId);
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    const heard = (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== press.pointerId) return;
      if (type === "pointermove") return moved(event);
      drag.abort();
      ended(event);
    };
    frame.addEventListener(type, heard, { signal: drag.signal });
  }
}

/** @type {(camera: Camera, press: PointerEvent) => void} */
export function slide(camera, press) {
  let last = press;
  const moved = (/** @type {PointerEvent} */ now) => {
    camera.pan(now.clientX - last.clientX, now.clientY - last.clientY);
    last = now;
  };
  camera.hold(true);
  follow(camera.element, press, moved, () => camera.hold(false));
}
