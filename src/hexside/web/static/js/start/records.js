// The buttons that open a record or a turn file.

import { transfer } from "../api.js";
import { button, el, fill } from "../dom.js";
import { filePicker, watchDrops } from "../files.js";
import { remember } from "../saved.js";
import { wordsOf } from "../trouble.js";
import { openTurnFile } from "./turnfiles.js";

const MOST_MIB = 32;

/**
 * The buttons, and the place where they say what was wrong with a record.
 * @param {AbortSignal} signal
 */
export function fileOpeners(signal) {
  const problem = el("p", { class: "record-problem", role: "alert", hidden: true });
  const openRecord = async (/** @type {File} */ file) => {
    problem.hidden = true;
    choose.disabled = true;
    try {
      const id = await upload(file);
      if (!signal.aborted) location.hash = `match/${id}`;
    } catch (error) {
      fill(
        problem,
        el("strong", {}, `${file.name} could not be opened. `),
        wordsOf(error),
        el("small", {}, "A record is a .hexgame file, as Download or the command line writes it."),
      ).hidden = false;
    }
    choose.disabled = false;
  };
  const open = (/** @type {File} */ file) =>
    file.name.endsWith(".hexturn") ? openTurnFile(file) : openRecord(file);
  const record = filePicker("Record file", open);
  const turn = filePicker("Turn file", openTurnFile);
  const choose = button({}, () => record.click(), "Open a record…");
  const byMail = button({}, () => turn.click(), "Open a turn file…");
  watchDrops(open, signal);
  return { opener: el("div", "record-opener buttons", byMail, choose, record, turn), problem };
}

/** @param {File} file */
async function upload(file) {
  if (!file.size) throw new Error("The file is empty.");
  if (file.size > MOST_MIB * 2 ** 20) throw new Error(`A record has at most ${MOST_MIB} MiB.`);
  const answer = await transfer("records", "", file);
  const { id, seats, title, scenario, turn, turns, mail } = await answer.json();
  remember({
    id,
    seats,
    ...(mail?.side && { apart: "mail", mail: mail.id }),
    title: `${title}: ${scenario}`,
    progress: `Turn ${turn} of ${turns}`,
  });
  return id;
}
