// The checker's problems, shown beside the fields that they are about.

import { el, fill } from "../../dom.js";
import { plainly } from "./values.js";

/** @import {Problem} from "../types.js" */

/** @param {Problem} problem */
export const faultText = ({ message, suggestion }) =>
  `${message.charAt(0).toUpperCase()}${message.slice(1)} ${suggestion}`.trim();

/** @param {Problem} problem */
export const faultLine = (problem) =>
  el("p", `sheets-fault ${problem.severity}`, faultText(problem));

/**
 * The field nearest to a dotted path: itself, or else whatever holds it.
 * @type {(root: HTMLElement, key: string | undefined) => HTMLElement | undefined}
 */
function fieldAt(root, key) {
  const wanted = `${plainly(key ?? "")}.`;
  const fields = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-path]")]);
  return fields.findLast(({ dataset }) => wanted.startsWith(`${plainly(dataset.path)}.`));
}

/** @type {(root: HTMLElement, key: string | undefined) => void} */
export function goToField(root, key) {
  const found = fieldAt(root, key);
  found?.scrollIntoView({ block: "center" });
  const control = found?.querySelector("input, select, textarea");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} root
 * @param {Problem[]} problems
 * @param {HTMLElement} rest It takes those that have no field in `root`.
 */
export function markFaults(root, problems, rest) {
  for (const line of root.querySelectorAll("[data-path] > .sheets-fault")) line.remove();
  const strays = problems.filter((problem) => {
    const found = fieldAt(root, problem.key || problem.column);
    if (!found) return true;
    const heading = found.querySelector(":scope > :is(legend, summary, h2)");
    if (heading) heading.after(faultLine(problem));
    else if (!found.querySelector(".sheets-wrong")?.textContent) found.append(faultLine(problem));
    return false;
  });
  fill(rest, ...strays.slice(0, 5).map(faultLine));
}
