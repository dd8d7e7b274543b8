// Calling a player back from another tab or window: the tab's title, and the browser's notices.

import { el } from "../dom.js";

const WANTED = "hexside.notices";

/** The browser gives them only to https and to localhost. */
const possible = () => "Notification" in window && isSecureContext;
const wanted = () =>
  possible() && Notification.permission === "granted" && Boolean(localStorage.getItem(WANTED));

export class Herald {
  #id;
  #title;
  /** @type {{call: string, unread: number} | null} */
  #before = null;

  /**
   * @param {string} id
   * @param {string} title
   */
  constructor(id, title) {
    this.#id = id;
    this.#title = title;
  }

  /**
   * @param {string} call What the player is wanted for, or "".
   * @param {number} unread Messages.
   */
  tell(call, unread) {
    const before = this.#before;
    this.#before = { call, unread };
    const parts = [call && `● ${call}`, this.#title, "Hexside"].filter(Boolean);
    document.title = `${unread ? `(${unread}) ` : ""}${parts.join(" · ")}`;
    if (!before || document.hasFocus() || !wanted()) return;
    if (call && call !== before.call) this.#notify(call);
    else if (unread > before.unread) this.#notify("A new message");
  }

  /** @param {string} words */
  #notify(words) {
    try {
      const notice = new Notification(words, { body: this.#title, tag: `${this.#id} ${words}` });
      notice.addEventListener("click", () => {
        focus();
        notice.close();
      });
    } catch {
      // Android allows them only to a service worker. The title has to do.
    }
  }
}

/** The tick that turns the browser's notices on. It takes effect at once. */
export function noticeField() {
  const tick = el("input", { type: "checkbox", checked: wanted(), disabled: !possible() });
  const about = possible()
    ? "While the game is open in a tab. Its title shows it too."
    : "The browser allows these only over https. The tab’s title shows it instead.";
  const remark = el("small", { role: "status" }, about);
  tick.addEventListener("change", async () => {
    if (tick.checked && (await Notification.requestPermission()) !== "granted") {
      tick.checked = false;
      remark.textContent = "The browser blocks them for this site. Allow them in its settings.";
    }
    localStorage.setItem(WANTED, tick.checked ? "yes" : "");
  });
  return el("label", "option", tick, el("span", {}, "A notice from this browser", remark));
}
