// Where a position comes from, and saving it as a case file.

import { addressOf } from "../addresses.js";
import { button, dialog, el, fill } from "../dom.js";
import { clearTrouble, showTrouble } from "../trouble.js";
import { bookCase, readCase, writeCase } from "./api.js";
import { Draft, workOn } from "./draft.js";

/** @import {Bench} from "./bench.js" */
/** @import {Case} from "./types.js" */

/** @param {Bench} bench */
export function startDialog(bench) {
  const { id: game, scenarios } = bench.desk;
  const start = (/** @type {() => Case | Promise<Case>} */ get) => () => {
    box.close();
    attempt(async () => openAtItsDesk(bench, await get()));
  };
  const search = el("input", {
    type: "search",
    "aria-label": "Search the cases",
    placeholder: "Search by word or clause",
  });
  const found = el("div", "desk-cases");
  const list = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const cases = Object.entries(bench.book.cases)
      .filter((each) => words.every((word) => each.join(" ").toLowerCase().includes(word)))
      .map(([name, title]) =>
        button(
          "quiet",
          start(() => bookCase(game, name)),
          title || name,
        ),
      );
    fill(found, ...cases, !cases.length && el("p", "empty", "No case has all of those words."));
  };
  search.addEventListener("input", list);
  list();
  const maps = scenarios.map(({ id, title }) =>
    button(
      "small",
      start(() => ({ game, scenario: id })),
      title,
    ),
  );
  const box = dialog(
    "desk-start",
    "Start from",
    button(
      "primary",
      start(() => ({ game })),
      "The blank map",
    ),
    el(
      "small",
      {},
      "Undo brings back what is on the desk now. A game in progress opens here from its table.",
    ),
    el("h3", {}, "A scenario’s map and counters"),
    el("div", "desk-chips", ...maps),
    el("h3", {}, "A case from the rulebook"),
    search,
    found,
  );
}

/** @param {Bench} bench */
export function filePicker(bench) {
  const input = el("input", { type: "file", accept: ".toml,text/plain", hidden: true });
  input.addEventListener("change", () =>
    attempt(async () => {
      const [file] = input.files ?? [];
      if (!file) return;
      const stated = await readCase(file, bench.desk.id)
        .catch((error) => Promise.reject(new Error(`${file.name}: ${error.message}`)))
        .finally(() => Object.assign(input, { value: "" }));
      openAtItsDesk(bench, stated);
    }),
  );
  return input;
}

/** @type {(bench: Bench, stated: Case) => void} */
export function openAtItsDesk(bench, stated) {
  if (stated.game === bench.desk.id) return bench.open(stated);
  // It belongs on another game's desk, which finds it there as its draft.
  const draft = new Draft(stated.game, workOn({ game: stated.game }, ""));
  draft.edit((work) => Object.assign(work, workOn(stated, "")));
  location.hash = addressOf("desk", stated.game);
}

/**
 * The question that is answered becomes the file's steps.
 * @param {Bench} bench
 */
export function save(bench) {
  attempt(async () => {
    const stated = await bench.asCase();
    const name = (stated.title || stated.game).toLowerCase().replace(/[^\p{L}\d]+/gu, "-");
    const href = URL.createObjectURL(await writeCase(stated));
    el("a", { href, download: `${name.slice(0, 60)}.toml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** @param {() => Promise<void>} task */
function attempt(task) {
  clearTrouble();
  task().catch((error) => showTrouble(error));
}
