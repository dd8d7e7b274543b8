// Telling clicks from drags, pinches and turns of the wheel.

/** @import {Camera} from "./camera.js" */

/** A press that strays by fewer pixels than this is still a click. */
const SLACK = { mouse: 5, finger: 12 };
const LONG_PRESS_MS = 450;
const PIXELS_IN_A_LINE = 30;

/**
 * @typedef {object} Listener
 * @property {(event: MouseEvent) => void} clicked
 * @property {(event: MouseEvent | null) => void} hovered
 * @property {() => void} moved
 * @property {(event: MouseEvent) => void} [opened] By a right click or a long press.
 * @property {(event: PointerEvent) => boolean} [grabbed] True takes the press from the map.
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
  let waiting = 0;

  frame.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    clearTimeout(waiting);
    const grabbed = !held.size && Boolean(listener.grabbed?.(event));
    dragged = grabbed || held.size > 0;
    if (grabbed) return;
    const open = () => {
      dragged = true;
      held.delete(event.pointerId);
      listener.opened?.(event);
    };
    if (!dragged && isFinger(event) && listener.opened) waiting = setTimeout(open, LONG_PRESS_MS);
    held.set(event.pointerId, event);
    frame.setPointerCapture(event.pointerId);
  });

  frame.addEventListener("pointermove", (event) => {
    const last = held.get(event.pointerId);
    if (!last) return isFinger(event) || listener.hovered(event);
    if (!dragged && apart(event, last) < SLACK[isFinger(event) ? "finger" : "mouse"]) return;
    clearTimeout(waiting);
    dragged = true;
    camera.hold(true);
    const other = [...held.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) camera.zoom(apart(event, other) / (apart(last, other) || 1), camera.toSheet(other));
    else camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    held.set(event.pointerId, event);
    listener.moved();
  });

  frame.addEventListener("lostpointercapture", (event) => {
    clearTimeout(waiting);
    held.delete(event.pointerId);
    if (!held.size) camera.hold(false);
  });
  frame.addEventListener("pointerleave", (event) => isFinger(event) || listener.hovered(null));
  // What a long press or a drag has opened must not get the click that follows it.
  frame.addEventListener(
    "touchend",
    (event) => dragged && event.cancelable && event.preventDefault(),
  );
  frame.addEventListener("contextmenu", (event) => {
    if (!listener.opened) return;
    event.preventDefault();
    if (!isFinger(event)) listener.opened(event);
  });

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

/** @param {MouseEvent} event */
const isFinger = (event) => event instanceof PointerEvent && event.pointerType === "touch";

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
