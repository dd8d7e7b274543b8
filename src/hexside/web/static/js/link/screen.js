// The table of a game by link: one seat, with the others' moves arriving live.

import { DICE, openDice } from "../apart/dice.js";
import { Room } from "../apart/room.js";
import { OwnSeat } from "../apart/seats.js";
import { Tidings } from "../apart/tidings.js";
import { WaitingPanel } from "../apart/waiting.js";
import { Seat } from "../api.js";
import { button, el, fill, say } from "../dom.js";
import { listed } from "../lists.js";
import { goToTable } from "../saved.js";
import { CHANCE } from "../table/scene.js";
import { seatsIn, tableScreen } from "../table/screen.js";
import { showTrouble } from "../trouble.js";
import { seatList, waitingInWords } from "./company.js";
import { Follower } from "./follower.js";
import { openInvitations } from "./invitations.js";
import { deadLink, roomOf } from "./join.js";
import { Herald } from "./notices.js";
import { openSeat } from "./seat.js";
import { Talk } from "./talk.js";
import { Wire } from "./wire.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Context} from "../table/screen.js" */
/** @import {News} from "./wire.js" */

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function linkScreen(root, id, signal) {
  const saved = seatsIn(id);
  const seat = new Seat(id, Object.values(saved.seats)[0] ?? "");
  const about = await roomOf(seat);
  if (signal.aborted) return;
  if (!about) return deadLink(root);
  const seats = new OwnSeat(saved, about.people);
  const room = new Room(id, seats.place.api, about);
  const extras = (/** @type {Context} */ context) => new Lounge(context, room, signal);
  await tableScreen(root, id, signal, { seats, extras });
}

class Lounge {
  #session;
  #room;
  #waiting;
  #tidings;
  #talk;
  #herald;
  #follower;
  /** @type {News | null} Null while the line is down. */
  #news = null;
  #seats = el("ul", { class: "company", "aria-label": "Who is here" });
  #line = el("span", { role: "alert" });
  #down;
  #dice;

  /**
   * @param {Context} context
   * @param {Room} room
   * @param {AbortSignal} signal
   */
  constructor(context, room, signal) {
    const { session, map } = context;
    const { saved, place } = session;
    this.#session = session;
    this.#room = room;
    this.#waiting = new WaitingPanel(context);
    this.#tidings = new Tidings(context, room, () => "Since you last looked");
    this.#talk = new Talk(session, room, () => this.#announce());
    this.#herald = new Herald(saved.id, saved.title);
    this.#follower = new Follower(session, signal);
    const wire = new Wire(
      saved.id,
      place.api,
      {
        heard: (news) => this.#hear(news),
        lost: (reason) => this.#lose(reason),
        // The token is tried again from the start: another tab may have replaced it.
        refused: () => goToTable(saved.id),
      },
      signal,
    );
    const retry = button("small", () => wire.connect(), "Try now");
    this.#down = el("p", { class: "line-down", hidden: true }, this.#line, retry);
    const dice = () => place.api.summary().then(openDice, showTrouble);
    this.#dice = button({ title: "How the dice are rolled" }, dice, "Dice");
    const invite = () => openInvitations(seatsIn(saved.id), (side) => session.scene.sideName(side));
    this.panel = this.#waiting.element;
    this.band = el(
      "section",
      { class: "bar apart", "aria-label": "By link" },
      this.#seats,
      this.#down,
      el(
        "nav",
        {},
        this.#dice,
        saved.invitations && button({}, invite, "Invite"),
        this.#talk.button,
        place.side && button({}, () => openSeat(context, room, wire), "Seat"),
      ),
    );
    map.element.append(el("div", "map-cards", this.#tidings.element, this.#talk.element));
    document.addEventListener("visibilitychange", () => this.#looked(), { signal });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { table } = this.#session.place;
    const names = scene.awaited?.sides.map((side) => scene.sideName(side)) ?? [];
    this.#waiting.show(scene, listed(names));
    this.#tidings.show(scene);
    const kind = DICE[table?.dice ?? "seeded"].name;
    say(this.#dice, table?.result && table.dice === "seeded" ? `${kind}: the seed` : kind);
    this.#showCompany();
    this.#follower.follow();
  }

  /** @param {News} news */
  #hear(news) {
    this.#news = news;
    Object.assign(this.#room.about, { seats: news.seats, spectators: news.spectators });
    this.#follower.hear(news);
    if (!this.#down.hidden && this.#follower.behind) this.#tidings.expect();
    this.#down.hidden = true;
    say(this.#line, "");
    this.#talk.add(news.messages);
    this.#showCompany();
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#news = null;
    this.#down.hidden = false;
    say(this.#line, `${reason || "The connection is down."} Trying again…`);
    this.#showCompany();
  }

  #looked() {
    this.#tidings.show(this.#session.scene);
    this.#talk.add([]);
  }

  /** The news may be ahead of the table, or behind it. */
  get #latest() {
    const { table } = this.#session.place;
    return this.#follower.behind && this.#news ? this.#news : table;
  }

  #showCompany() {
    const [{ scene }, { about }, known] = [this.#session, this.#room, Boolean(this.#news)];
    fill(this.#seats, ...seatList(about, this.#latest?.to_act ?? [], scene, known));
    this.#waiting.tell(
      scene.awaited ? waitingInWords(about, scene.awaited.sides, scene, known) : "",
    );
    this.#announce();
  }

  #announce() {
    const { seats, place } = this.#session;
    const due = this.#latest?.to_act.some((side) => side === place.side || side === CHANCE);
    const call = due && seats.isOwn(place.side) ? "Your move" : "";
    this.#herald.tell(this.#latest?.result ? "Game over" : call, this.#talk.unread);
  }
}
