// A dialog whose form is sent to the server, and which shows the server's objection.

import { button, dialog, el } from "../dom.js";
import { wordsOf } from "../trouble.js";

/** @import {Child} from "../dom.js" */

/**
 * @param {string} kind
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} deed
 * @param {(data: FormData) => Promise<unknown>} send The dialog closes once this has succeeded.
 */
export function formDialog(kind, title, fields, deed, send) {
  const objection = el("div", { class: "objection", role: "alert" });
  const submit = el("button", "primary", deed);
  const cancel = button({}, () => box.close(), "Cancel");
  const form = el("form", {}, ...fields, objection, el("div", "buttons", cancel, submit));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      await send(new FormData(form));
      box.close();
    } catch (error) {
      objection.textContent = wordsOf(error);
    }
    form.ariaBusy = "false";
  });
  const box = dialog(kind, title, form);
  const first = form.querySelector("select, textarea, input:not([type=radio]), :checked");
  (first instanceof HTMLElement ? first : submit).focus();
  return box;
}
