// Lets one request at a time change the game, and remembers a failure.

/**
 * @typedef {object} Listener
 * @property {(busy: boolean) => void} busy
 * @property {(error: unknown) => void} failed
 */

export class Turnstile {
  #listener;
  #reload;
  /** @type {Promise<unknown> | null} */
  #background = null;
  busy = false;
  /** After a failure the server may be ahead of the screen, so nothing is sent until a refresh. */
  stale = false;

  /**
   * @param {Listener} listener
   * @param {() => Promise<unknown>} reload
   */
  constructor(listener, reload) {
    this.#listener = listener;
    this.#reload = reload;
  }

  /**
   * Run one task at a time. Others are dropped, not queued: they were meant for an older position.
   * @template T
   * @param {() => Promise<T>} task
   * @param {boolean} [reads] It changes nothing, so it need not wait for the computer.
   * @returns {Promise<T | undefined>}
   */
  async alone(task, reads = false) {
    if (this.busy) return undefined;
    this.busy = true;
    this.#listener.busy(true);
    try {
      if (this.#background && !reads) await this.#background;
      if (!this.stale) return await task();
      await this.#reload();
    } catch (error) {
      this.#fail(error);
    } finally {
      this.busy = false;
      this.#listener.busy(false);
    }
    return undefined;
  }

  /**
   * Run a task that leaves the page free. Says whether it was begun.
   * @param {() => Promise<void>} task
   */
  async behind(task) {
    if (this.busy || this.stale || this.#background) return false;
    this.#background = task().catch((error) => this.#fail(error));
    await this.#background;
    this.#background = null;
    return true;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.stale = true;
    this.#listener.failed(error);
  }
}
