// The WebSocket on which a game's news arrives. It comes back by itself after a drop.

/** @import {Seat} from "../api.js" */
/** @import {Company} from "../apart/room.js" */
/** @import {Table} from "../types.js" */

/**
 * @typedef {{number: number, side: string, sent: string, text: string}} Message
 * @typedef {Pick<Table, "version" | "turn" | "to_act" | "result"> & {seats: Company, spectators: number, messages: Message[]}} News
 *
 * @typedef {object} Listener
 * @property {(news: News) => void} heard Each message comes once.
 * @property {(reason: string) => void} lost With the server's reason, if it gave one.
 * @property {() => void} refused The token is good no longer.
 */

const ANSWER_MS = 15_000;
/** A line can die without a word, as when a laptop sleeps. So a quiet one is replaced. */
const QUIET_MS = 60_000;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [500, 20_000];
const DEAD = [4403, 4404];

export class Wire {
  #address;
  #seat;
  #listener;
  #signal;
  /** @type {WebSocket | null} */
  #open = null;
  /** @type {WebSocket | null} It takes over once it has answered, so the seat never looks empty. */
  #next = null;
  #timer = 0;
  #failures = 0;
  #messages = 0;

  /**
   * @param {string} id
   * @param {Seat} seat
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(id, seat, listener, signal) {
    const origin = location.origin.replace(/^http/, "ws");
    this.#address = `${origin}/api/v1/matches/${encodeURIComponent(id)}/live`;
    this.#seat = seat;
    this.#listener = listener;
    this.#signal = signal;
    const woken = () => this.#timer && !document.hidden && this.connect();
    signal.addEventListener("abort", () => this.close());
    addEventListener("online", () => this.#timer && this.connect(), { signal });
    document.addEventListener("visibilitychange", woken, { signal });
    this.connect();
  }

  connect() {
    if (this.#next || this.#signal.aborted) return;
    const socket = new WebSocket(this.#address);
    this.#next = socket;
    this.#after(ANSWER_MS, () => this.#lose(""));
    const hello = () => JSON.stringify({ token: this.#seat.token, messages: this.#messages });
    socket.addEventListener("open", () => socket.send(hello()));
    socket.addEventListener("message", ({ data }) => this.#hear(socket, JSON.parse(data)));
    socket.addEventListener("close", ({ code, reason }) => {
      if (socket !== this.#open && socket !== this.#next) return;
      if (!DEAD.includes(code)) return this.#lose(code > 4000 ? reason : "");
      this.close();
      this.#listener.refused();
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const socket of [this.#open, this.#next]) socket?.close();
    this.#open = this.#next = null;
  }

  /**
   * @param {WebSocket} socket
   * @param {News} news
   */
  #hear(socket, news) {
    if (socket === this.#next) {
      this.#open?.close();
      [this.#open, this.#next] = [socket, null];
    }
    if (socket !== this.#open) return;
    this.#failures = 0;
    if (!this.#next) this.#after(QUIET_MS, () => this.connect());
    const messages = news.messages.filter(({ number }) => number >= this.#messages);
    this.#messages += messages.length;
    this.#listener.heard({ ...news, messages });
  }

  /** @param {string} reason */
  #lose(reason) {
    this.close();
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    // Uneven, so that a restarted server is not met by all its players at once.
    this.#after(wait * (0.75 + Math.random() / 2), () => this.connect());
    this.#listener.lost(reason);
  }

  /**
   * @param {number} wait
   * @param {() => void} then
   */
  #after(wait, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, wait);
  }
}
