// Keeps the table up with the news. However much of it comes, one request is out at a time.

/** @import {Session} from "../table/session.js" */
/** @import {News} from "./wire.js" */

/** The least time between two readings. */
const GAP_MS = 250;

export class Follower {
  #session;
  #signal;
  /** @type {News | null} The latest, until the table has been read after it. */
  #news = null;
  #working = false;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    this.#signal = signal;
  }

  /** Whether the table on the screen lacks something that has been heard of. */
  get behind() {
    const { place, players, stale } = this.#session;
    if (!this.#news) return false;
    const handedOver = Object.entries(this.#news.seats).some(
      ([side, { player }]) => player !== (players[side] ?? null),
    );
    return stale || handedOver || this.#news.version > (place.table?.version ?? 0);
  }

  /** @param {News} news */
  hear(news) {
    this.#news = news;
    this.follow();
  }

  /** Whoever is looking back, or watching a turn play out, is not pulled away from it. */
  async follow() {
    const session = this.#session;
    if (this.#working) return;
    this.#working = true;
    // This may be called while a position is being drawn.
    await Promise.resolve();
    while (this.behind && !session.past && !session.scene.playback && !this.#signal.aborted) {
      const news = this.#news;
      const read = session.stale
        ? await session.refresh().then(() => true)
        : await session.catchUp();
      if (read && news === this.#news) this.#news = null;
      await new Promise((resume) => setTimeout(resume, GAP_MS));
    }
    this.#working = false;
  }
}
