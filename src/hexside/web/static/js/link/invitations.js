// The links to a game's seats, for whoever began it to send round.

import { button, dialog, el } from "../dom.js";
import { goToTable, remember } from "../saved.js";

/** @import {Child} from "../dom.js" */
/** @import {Saved} from "../saved.js" */

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
const ABOUT =
  "Send each player the link to their own seat, and to nobody else: whoever has it plays that " +
  "side. There is no account or password.";
const AT_HOME =
  "These links work only on this computer. For players elsewhere, the server must be started " +
  "with --host or --public-url.";

/**
 * @param {Omit<Saved, "played">} saved
 * @param {(side: string) => string} nameOf
 */
export function openInvitations(saved, nameOf) {
  const links = Object.entries(saved.invitations ?? {});
  const [own = ""] = Object.keys(saved.seats);
  const rows = links.map(([side, link]) => {
    const sit = () => {
      remember({ ...saved, seats: { [side]: link.slice(link.lastIndexOf("/") + 1) } });
      goToTable(saved.id);
    };
    const name = side ? nameOf(side) : "Spectators";
    const seat = { class: side && "primary", "aria-label": side && `Take the ${name} seat` };
    const take = !own && button(seat, sit, side ? "Take this seat" : "Only watch");
    return linkRow(side && side === own ? `${name} (your own)` : name, link, side, take);
  });
  const atHome = links.some(([, link]) => LOOPBACK.includes(new URL(link).hostname));
  return dialog(
    "invitations",
    "Invitations",
    el("p", {}, ABOUT),
    atHome && el("p", "notice", AT_HOME),
    ...rows,
    el("small", {}, "Invite, at the table, shows these again. A player can replace their link."),
  );
}

/**
 * @param {string} name
 * @param {string} link
 * @param {string} side
 * @param {Child} [more]
 */
export function linkRow(name, link, side, more) {
  const field = el("input", { readonly: true, value: link, "aria-label": `Link: ${name}` });
  field.addEventListener("focus", () => field.select());
  const press = async () => {
    copy.textContent = (await copied(field)) ? "Copied" : "Press Ctrl+C";
    setTimeout(() => copy.replaceChildren("Copy"), 2500);
  };
  const copy = button({ title: `Copy the link: ${name}`, "aria-live": "polite" }, press, "Copy");
  const row = el("div", {}, field, copy, more);
  return el("div", { class: "link-row", "data-side": side }, el("b", {}, name), row);
}

/** @param {HTMLInputElement} field */
async function copied(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http has no `navigator.clipboard`.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}
