// The table of a game by mail: one player's copy, with turn files going out and coming in.

import { DICE, openDice } from "../apart/dice.js";
import { formDialog } from "../apart/form.js";
import { Room } from "../apart/room.js";
import { OwnSeat } from "../apart/seats.js";
import { standingFields, standingIn } from "../apart/standing.js";
import { Tidings } from "../apart/tidings.js";
import { WaitingPanel } from "../apart/waiting.js";
import { Seat } from "../api.js";
import { button, dialog, el, say } from "../dom.js";
import { filePicker, saveFile, watchDrops } from "../files.js";
import { listed } from "../lists.js";
import { CHANCE } from "../table/scene.js";
import { seatsIn, tableScreen } from "../table/screen.js";
import { showTrouble } from "../trouble.js";
import { inbox, offerFile } from "./post.js";

/** @import {Scene} from "../table/scene.js" */
/** @import {Context} from "../table/screen.js" */
/** @import {Line, Mail} from "../types.js" */

const LONGEST_MESSAGE = 2000;
const RETRY_MS = 100;

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function mailScreen(root, id, signal) {
  const saved = seatsIn(id);
  const about = await new Seat(id, Object.values(saved.seats)[0] ?? "").ask("room");
  if (signal.aborted) return;
  const seats = new OwnSeat(saved, about.people);
  const room = new Room(id, seats.place.api, about);
  const file = inbox.get(id);
  inbox.delete(id);
  const extras = (/** @type {Context} */ context) => {
    const post = new PostRoom(context, room, signal);
    // Once the table has been drawn.
    if (file) setTimeout(() => post.takeIn(file));
    return post;
  };
  await tableScreen(root, id, signal, { seats, extras });
}

class PostRoom {
  #session;
  #room;
  #waiting;
  #tidings;
  #state = el("p", { class: "mail-state", role: "status" });
  #picker = filePicker("Turn file", (file) => this.takeIn(file));
  #dice;
  #standing = button({}, () => this.#giveOrders(), "Standing orders");
  #again = button({}, () => this.#write("").catch(showTrouble));
  /** The panel has the next thing to do. The band has it too, while the panel is away. */
  #next = [button("primary", () => this.#goOn()), button("primary", () => this.#goOn())];

  /**
   * @param {Context} context
   * @param {Room} room
   * @param {AbortSignal} signal
   */
  constructor(context, room, signal) {
    const { session, map } = context;
    this.#session = session;
    this.#room = room;
    this.#waiting = new WaitingPanel(context, ...this.#next.slice(0, 1));
    this.#tidings = new Tidings(context, room, (lines) => this.#filesIn(lines));
    const dice = () => session.place.api.summary().then(openDice, showTrouble);
    this.#dice = button({ title: "How the dice are rolled" }, dice);
    this.panel = this.#waiting.element;
    this.band = el(
      "section",
      { class: "bar apart", "aria-label": "By mail" },
      this.#state,
      el("nav", {}, this.#next[1], this.#again, this.#standing, this.#dice, this.#picker),
    );
    map.element.append(el("div", "map-cards", this.#tidings.element));
    watchDrops((file) => this.takeIn(file), signal);
  }

  get #mail() {
    return /** @type {Mail} */ (this.#session.place.table?.mail);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { side, table, log } = this.#session.place;
    const { holder, files, ready } = this.#mail;
    const [holds, next] = [holder === side, files + 1];
    const sender = holder && scene.sideName(holder);
    const waiting = holder ? `Waiting for file ${next} from ${sender}` : "The game is over";
    const state = ready ? `Write turn file ${next}` : holds ? "Your move" : waiting;
    say(this.#state, `By mail · you play ${scene.sideName(side)} · ${state}`);
    say(this.#dice, DICE[table?.dice ?? "open"].name);

    const written = log.filter(isFile).findLastIndex((line) => line.side === side) + 1;
    say(this.#again, `Write file ${written} again`);
    this.#again.hidden = !written || holds;
    this.#standing.disabled = !holds || Boolean(table?.result);
    for (const each of this.#next) say(each, ready ? "Write the turn file…" : "Take in a file…");
    this.#next[1]?.toggleAttribute(
      "hidden",
      Boolean(scene.awaited) || !holder || (holds && !ready),
    );

    this.#waiting.show(
      scene,
      ready ? "Your part is done" : `${sender} has the move`,
      ready ? state : `Waiting for file ${next}`,
    );
    const sealed = table?.to_act.includes(CHANCE)
      ? "A sealed roll waits for every side’s share. "
      : "";
    const asked = ready
      ? `Write your file, and send it to ${this.#others()}.`
      : `${this.#mail.written ? `Send file ${files} to ${this.#others()}, if you have not. ` : ""}` +
        `When file ${next} comes, take it in or drop it on this page.`;
    this.#waiting.tell(sealed + asked);
    this.#tidings.show(scene);
  }

  /** @param {File} file */
  takeIn(file) {
    const session = this.#session;
    return offerFile(file, async (accept) => {
      this.band.ariaBusy = "true";
      const answer = await session.place.api.transfer(`mail/take?${accept}`, file).finally(() => {
        this.band.ariaBusy = "false";
      });
      if (!(await answer.json()).taken) {
        const words = `${file.name} has been taken in before. Nothing has changed.`;
        return void dialog("question", "You have this file already", el("p", {}, words));
      }
      if (session.past || session.scene.playback) session.lookAt(null);
      this.#tidings.expect();
      await this.#read();
    });
  }

  #goOn() {
    if (!this.#mail.ready) return this.#picker.click();
    const message = el("textarea", { rows: 4, maxlength: LONGEST_MESSAGE });
    const fields = [
      el("p", {}, `Send the file to ${this.#others()}, by e-mail or however you like.`),
      el("label", "field", "A message to go with it, if you wish", message),
    ];
    const title = `Write turn file ${this.#mail.files + 1}`;
    formDialog("question", title, fields, "Save the file", () => this.#write(message.value.trim()));
  }

  /** @param {string} message */
  async #write(message) {
    const answer = await this.#session.place.api.transfer("mail/write", { message });
    const [, name] = answer.headers.get("Content-Disposition")?.match(/filename="(.*)"/) ?? [];
    saveFile(await answer.blob(), decodeURIComponent(name ?? "turn.hexturn"));
    await this.#read();
  }

  #giveOrders() {
    const fields = [
      ...standingFields(this.#room.about.wishes?.standing ?? {}),
      el(
        "p",
        "notice",
        "They go with your next turn file. Each use can save an exchange of files.",
      ),
    ];
    formDialog("question", "Standing orders", fields, "Save", async (data) => {
      await this.#room.wish({ standing: standingIn(data) });
      await this.#read();
    });
  }

  /** A reading that is under way, as after the return from a file dialog, may be too early. */
  async #read() {
    const session = this.#session;
    while (!(await session.catchUp())) {
      if (session.stale) return session.refresh();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }

  #others() {
    const { scene, place } = this.#session;
    const sides = Object.keys(scene.board.sides).filter((side) => side !== place.side);
    const names = listed(sides.map((side) => scene.sideName(side)));
    return `the ${names} ${sides.length > 1 ? "players" : "player"}`;
  }

  /** @param {Line[]} lines */
  #filesIn(lines) {
    const [count, last] = [lines.filter(isFile).length, this.#mail.files];
    return count > 1 ? `In files ${last - count + 1} to ${last}` : `In turn file ${last}`;
  }
}

/** @param {Line} line */
function isFile({ action }) {
  return action === "mail-file";
}
