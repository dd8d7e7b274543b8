// Handing a turn file to the server, which may refuse it.

import { Failure } from "../api.js";
import { button, dialog, el } from "../dom.js";
import { wordsOf } from "../trouble.js";

const MOST_MIB = 16;
const AGAIN = "Try it again. A file is never taken in twice.";
const ACCEPTING =
  "If you accept, the move stands as the sender’s version of the rules ruled on it, and the log " +
  "marks it. Otherwise, agree on one version and have the file written again.";

/** @type {Map<string, File>} By game: a file that was opened on the start page, for its table. */
export const inbox = new Map();

/**
 * @param {File} file
 * @param {(accept: string) => Promise<void>} take It is given the query that accepts a ruling.
 */
export async function offerFile(file, take, accept = "accept=0") {
  try {
    if (!file.size) throw new Error("The file is empty.");
    if (file.size > MOST_MIB * 2 ** 20) throw new Error(`A turn file has at most ${MOST_MIB} MiB.`);
    await take(accept);
  } catch (error) {
    const acceptable = error instanceof Failure && error.acceptable;
    const unanswered = error instanceof Failure && !error.status;
    const again = () => {
      box.close();
      offerFile(file, take, "accept=1");
    };
    const box = dialog(
      "question",
      "The file was not taken in",
      el("p", {}, el("b", {}, file.name)),
      el("div", "objection", wordsOf(error)),
      el("p", {}, acceptable ? ACCEPTING : unanswered ? AGAIN : "Nothing has changed."),
      el(
        "div",
        "buttons",
        button({}, () => box.close(), acceptable ? "Cancel" : "OK"),
        acceptable && button("primary", again, "Accept"),
      ),
    );
  }
}
