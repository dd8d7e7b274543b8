// The dialog for a player's own seat: name, standing orders, notices, link, and leaving.

import { formDialog } from "../apart/form.js";
import { standingFields, standingIn } from "../apart/standing.js";
import { button, dialog, el, question } from "../dom.js";
import { playerField, playersIn } from "../players.js";
import { openResignation } from "../table/appeals.js";
import { amend, keptOf } from "../table/kept.js";
import { showTrouble } from "../trouble.js";
import { linkRow } from "./invitations.js";
import { noticeField } from "./notices.js";

/** @import {Room} from "../apart/room.js" */
/** @import {Child} from "../dom.js" */
/** @import {Context} from "../table/screen.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Wire} from "./wire.js" */

/**
 * @param {Context} context
 * @param {Room} room
 * @param {Wire} wire
 */
export function openSeat(context, room, wire) {
  const { session } = context;
  const { side, api, table } = session.place;
  const { wishes, notices } = room.about;
  const name = el("input", { name: "name", maxlength: 40, value: wishes?.name });
  const email = el("input", { type: "email", name: "email", maxlength: 254, value: wishes?.email });
  const webhook = el("input", { type: "checkbox", name: "webhook", checked: wishes?.webhook });
  const link = `${location.origin}/#join/${session.saved.id}/${api.token}`;
  const player = playerField(side, "my side", session.choices, session.players[side]);
  const list = player.querySelector("select");
  list?.item(0)?.replaceChildren("I do");
  list?.toggleAttribute("disabled", Boolean(table?.result || session.past));
  player.firstChild?.replaceWith("Who plays my side");
  /** @type {(then: () => void) => () => void} */
  const instead = (then) => () => {
    box.close();
    then();
  };
  const replace = instead(() => askToReplace(session, wire));
  const resign = instead(() => openResignation(context));

  const columns = el(
    "div",
    "columns",
    el(
      "div",
      {},
      el("label", "field", "My name, as the others see it", name),
      group("Standing orders", ...standingFields(wishes?.standing ?? {})),
    ),
    el(
      "div",
      {},
      group(
        "Tell me when it is my move",
        noticeField(),
        notices.includes("webhook") && el("label", "option", webhook, "A post in the host’s chat"),
        notices.includes("email") && el("label", "field", "An e-mail to", email),
      ),
      group(
        "My link",
        el("small", {}, "It opens this seat on another device. Keep it private."),
        linkRow("My link", link, side),
        button({}, replace, "Replace my link…"),
      ),
      group(
        "Leaving",
        player,
        el("small", {}, "You can take your side back from the computer at any time."),
        button({ disabled: !session.mayInterrupt }, resign, "Resign…"),
      ),
    ),
  );
  const box = formDialog("seat", "Seat", [columns], "Save", async (data) => {
    await room.wish({
      name: name.value.trim(),
      standing: standingIn(data),
      ...(notices.includes("webhook") && { webhook: webhook.checked }),
      ...(notices.includes("email") && { email: email.value.trim() }),
    });
    const players = playersIn(data);
    if (!list?.disabled && players[side] !== session.players[side]) await session.seat(players);
  });
}

/**
 * @param {string} title
 * @param {Child[]} fields
 */
function group(title, ...fields) {
  return el("fieldset", {}, el("legend", {}, title), ...fields);
}

/**
 * @param {Session} session
 * @param {Wire} wire
 */
function askToReplace({ saved, place }, wire) {
  const words =
    "The old link stops working, on every other device and for anybody who has seen it, such as " +
    "whoever began the game. This browser keeps the seat.";
  const replace = async () => {
    // Or the server would close it, as one with a dead token.
    wire.close();
    try {
      const { token, link } = await place.api.ask("token", {});
      const { invitations } = keptOf(saved.id);
      place.api.token = token;
      saved.seats = { [place.side]: token };
      amend(saved.id, {
        seats: saved.seats,
        invitations: invitations && { ...invitations, [place.side]: link },
      });
      dialog("invitations", "Your new link", linkRow("My link", link, place.side));
    } catch (error) {
      showTrouble(error);
    }
    wire.connect();
  };
  question("Replace your link?", [el("p", {}, words)], "Replace it", replace);
}
