// Telling clicks from drags, pinches and turns of the wheel.

/** @import {Camera} from "./camera.js" */

/** A press that strays by fewer pixels than this is still a click. */
const SLACK = 5;
const PIXELS_IN_A_LINE = 30;

/**
 * @typedef {object} Listener
 * @property {(event: MouseEvent) => void} clicked
 * @property {(event: MouseEvent | null) => void} hovered
 * @property {() => void} moved
 */

/**
 * @param {HTMLElement} frame
 * @param {Camera} camera
 * @param {Listener} listener
 */
export function watchGestures(frame, camera, listener) {
  /** @type {Map<number, PointerEvent>} Where each pointer that is down last moved the sheet. */
  const held = new Map();
  let dragged = false;

  frame.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    dragged = held.size > 0;
    held.set(event.pointerId, event);
    frame.setPointerCapture(event.pointerId);
  });

  frame.addEventListener("pointermove", (event) => {
    const last = held.get(event.pointerId);
    if (!last) return listener.hovered(event);
    if (!dragged && apart(event, last) < SLACK) return;
    dragged = true;
    camera.hold(true);
    const other = [...held.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) camera.zoom(apart(event, other) / (apart(last, other) || 1), camera.toSheet(other));
    else camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    held.set(event.pointerId, event);
    listener.moved();
  });

  frame.addEventListener("lostpointercapture", (event) => {
    held.delete(event.pointerId);
    if (!held.size) camera.hold(false);
  });
  frame.addEventListener("pointerleave", () => listener.hovered(null));

  // The second click of a double click would act on the answer to the first.
  frame.addEventListener(
    "click",
    (event) => dragged || event.detail > 1 || listener.clicked(event),
  );

  const turned = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_IN_A_LINE : 1);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.0015)), camera.toSheet(event));
    listener.moved();
  };
  frame.addEventListener("wheel", turned, { passive: false });
}

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
