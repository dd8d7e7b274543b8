// The players' messages, in a card over the map that leaves the game playable.

import { button, el, say } from "../dom.js";
import { wordsOf } from "../trouble.js";

/** @import {Room} from "../apart/room.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Message} from "./wire.js" */

const LONGEST = 2000;

export class Talk {
  #session;
  #room;
  #changed;
  /** @type {Message[]} */
  #messages = [];
  #count = el("b", { class: "unread", hidden: true });
  #list = el("div", { class: "card-body", role: "log", tabindex: 0 });
  #input = el("input", { maxlength: LONGEST, autocomplete: "off", "aria-label": "Your message" });
  #objection = el("div", { class: "objection", role: "alert" });
  #sending = false;
  button = button({ "aria-expanded": "false" }, () => this.#toggle(), "Messages", this.#count);

  /**
   * @param {Session} session
   * @param {Room} room
   * @param {() => void} changed Told when the number that are unread may have changed.
   */
  constructor(session, room, changed) {
    this.#session = session;
    this.#room = room;
    this.#changed = changed;
    const close = { class: "quiet close", "aria-label": "Close the messages" };
    const header = [el("h2", {}, "Messages"), button(close, () => this.#toggle(), "×")];
    const form = el("form", {}, this.#input, el("button", "primary", "Send"));
    this.#input.placeholder = "Spectators can read it too";
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    this.element = el(
      "section",
      { class: "talk", "aria-label": "Messages", hidden: true },
      el("header", {}, ...header),
      this.#list,
      this.#objection,
      el("footer", {}, room.about.you ? form : el("small", {}, "Spectators can only read.")),
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.#toggle();
    });
  }

  get unread() {
    const { about, marks } = this.#room;
    return this.#messages.slice(marks.read).filter(({ side }) => side !== about.you).length;
  }

  /** @param {Message[]} messages */
  add(messages) {
    this.#messages.push(...messages);
    this.#list.append(...messages.map((message) => this.#row(message)));
    if (messages.length) this.#list.scrollTop = this.#list.scrollHeight;
    if (!this.element.hidden && !document.hidden && this.#messages.length)
      this.#room.mark("read", this.#messages.length);
    say(this.#count, ` ${this.unread} new`);
    this.#count.hidden = !this.unread;
    this.#changed();
  }

  /** @param {Message} message */
  #row({ side, sent, text }) {
    const [name, sideName] = [
      this.#room.about.seats[side]?.name,
      this.#session.scene.sideName(side),
    ];
    const when = new Date(sent).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return el(
      "div",
      { class: "told", "data-side": side },
      el("small", {}, el("b", {}, sideName), name && el("bdi", {}, ` ${name}`), ` · ${when}`),
      el("p", { dir: "auto" }, text),
    );
  }

  #toggle() {
    const opens = Boolean(this.element.hidden);
    this.element.hidden = !opens;
    this.button.ariaExpanded = String(opens);
    this.#list.scrollTop = this.#list.scrollHeight;
    (opens ? (this.#room.about.you ? this.#input : this.#list) : this.button).focus();
    this.add([]);
  }

  /** It is not sent again by itself, since it could then arrive twice. */
  async #send() {
    const text = this.#input.value;
    if (!text.trim() || this.#sending) return;
    this.#sending = true;
    this.#input.value = "";
    try {
      await this.#session.place.api.ask("messages", { text });
      say(this.#objection, "");
    } catch (error) {
      this.#input.value = text + this.#input.value;
      say(this.#objection, wordsOf(error));
    }
    this.#sending = false;
  }
}
