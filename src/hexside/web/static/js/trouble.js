// The bar that reports a lost connection or a failure of the server.

import { button, el, fill } from "./dom.js";

const bar = /** @type {HTMLElement} */ (document.getElementById("trouble"));

/**
 * @param {unknown} error
 * @param {() => void} [retry]
 */
export function showTrouble(error, retry) {
  fill(
    bar,
    el("strong", {}, wordsOf(error)),
    retry && button({}, retry, "Try again"),
    location.hash.length > 1 && el("a", { href: "#" }, "Back to the games"),
  );
  bar.hidden = false;
}

/** @param {unknown} error */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

export function clearTrouble() {
  bar.hidden = true;
}
