// The fields for a seat's standing orders.

import { el } from "../dom.js";

const ASK = "Ask me";
const STAFF = "Let my staff choose";

/** @type {Record<string, [string, Record<string, string>]>} */
const ORDERS = {
  losses: ["Which of my units take losses", { ask: ASK, staff: STAFF }],
  retreats: ["Where my units retreat", { ask: ASK, staff: STAFF }],
  reactions: [
    "Whether to react, as with reaction fire",
    { ask: ASK, staff: STAFF, decline: "Never react" },
  ],
  no_choice: ["A step that leaves me no choice", { take: "Take it for me", ask: ASK }],
};

const ABOUT =
  "The other side’s turn sometimes stops for a decision of yours. A standing order makes it at " +
  "once, so that they need not wait for you. Your staff chooses as the computer’s greedy player " +
  "would, and the log marks what it did.";

/** @param {Record<string, string>} given */
export function standingFields(given) {
  const lists = Object.entries(ORDERS).map(([name, [label, choices]]) => {
    const options = Object.entries(choices).map(
      ([value, words]) => new Option(words, value, false, value === given[name]),
    );
    return el("label", "field", label, el("select", { name, "aria-label": label }, ...options));
  });
  return [el("small", {}, ABOUT), ...lists];
}

/** @param {FormData} data */
export function standingIn(data) {
  return Object.fromEntries(Object.keys(ORDERS).map((name) => [name, String(data.get(name))]));
}
