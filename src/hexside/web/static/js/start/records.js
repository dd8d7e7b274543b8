// A game's record, to and from a file. These bodies are not JSON, so they bypass `request`.

import { button, el, fill } from "../dom.js";
import { remember } from "../saved.js";

/** @import {Saved} from "../saved.js" */

const MOST_MIB = 32;

/** @param {Saved} game */
export async function downloadRecord({ id, seats, title }) {
  const response = await post(
    `matches/${encodeURIComponent(id)}/record`,
    JSON.stringify({ seats }),
    {
      Authorization: `Bearer ${Object.values(seats)[0]}`,
    },
  );
  const href = URL.createObjectURL(await response.blob());
  const name = title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-");
  el("a", { href, download: `${name}.hexgame` }).click();
  URL.revokeObjectURL(href);
}

/**
 * The button that opens a record, and the place where it says what was wrong with one.
 * @param {AbortSignal} signal
 */
export function recordOpener(signal) {
  const input = el("input", { type: "file", hidden: true, "aria-label": "Record file" });
  const choose = button({}, () => input.click(), "Open a record…");
  const problem = el("p", { class: "record-problem", role: "alert", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    problem.hidden = true;
    choose.disabled = true;
    try {
      const id = await upload(file);
      if (!signal.aborted) location.hash = `match/${id}`;
    } catch (error) {
      fill(
        problem,
        el("strong", {}, `${file.name} could not be opened. `),
        error instanceof Error ? error.message : String(error),
        el("small", {}, "A record is a .hexgame file, as Download or the command line writes it."),
      ).hidden = false;
    }
    choose.disabled = false;
    // Or choosing the same file again would be no change.
    input.value = "";
  });
  return { opener: el("div", "record-opener", choose, input), problem };
}

/** @param {File} file */
async function upload(file) {
  if (!file.size) throw new Error("The file is empty.");
  if (file.size > MOST_MIB * 2 ** 20) throw new Error(`A record has at most ${MOST_MIB} MiB.`);
  const { id, seats, title, scenario, turn, turns } = await (await post("records", file)).json();
  remember({ id, seats, title: `${title}: ${scenario}`, progress: `Turn ${turn} of ${turns}` });
  return id;
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {HeadersInit} [headers]
 */
async function post(path, body, headers) {
  const response = await fetch(`/api/v1/${path}`, { method: "POST", body, headers }).catch(
    (cause) => {
      throw new Error("The server cannot be reached. Is Hexside still running?", { cause });
    },
  );
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new Error(answer?.error ?? `The server failed to answer (HTTP ${response.status}).`);
}
