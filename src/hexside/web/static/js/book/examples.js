// A clause's cases as diagrams, each fetched when it comes near the window.

import { addressOf, routeOf } from "../addresses.js";
import { request } from "../api.js";
import { button, el, fill } from "../dom.js";

/** @import {Book, BookRule, Example} from "./types.js" */

const SHOWN_AT_FIRST = 3;
/** A reader who scrolls on should not wait behind a queue of diagrams that are out of sight. */
const AT_ONCE = 2;

export class Examples {
  #book;
  #signal;
  #watcher;
  #busy = 0;
  /** @type {Set<Element>} */
  #near = new Set();
  /** @type {WeakMap<Element, () => Promise<void>>} */
  #loaders = new WeakMap();
  /** @type {Map<string, HTMLElement>} */
  #galleries = new Map();

  /**
   * @param {Book} book
   * @param {HTMLElement} scroller
   * @param {AbortSignal} signal
   */
  constructor(book, scroller, signal) {
    this.#book = book;
    this.#signal = signal;
    this.#watcher = new IntersectionObserver(
      (changes) => {
        for (const { target, isIntersecting } of changes) {
          if (isIntersecting) this.#near.add(target);
          else this.#near.delete(target);
        }
        this.#loadNear();
      },
      { root: scroller, rootMargin: "200px 0px 700px" },
    );
    signal.addEventListener("abort", () => this.#watcher.disconnect());
  }

  /**
   * The same element each time, so that a search keeps what has been fetched.
   * @param {BookRule} rule
   */
  of(rule) {
    if (!rule.cases.length) return null;
    const gallery = this.#galleries.get(rule.id) ?? this.#gallery(rule);
    this.#galleries.set(rule.id, gallery);
    return gallery;
  }

  /**
   * Fetch all that are laid out, as for printing.
   * @param {Element} within
   * @param {(done: number, all: number) => boolean} progress Returns whether to go on.
   */
  async loadAll(within, progress) {
    const waiting = [...within.querySelectorAll(".example:not([data-loaded])")];
    for (const [done, figure] of waiting.entries()) {
      if (this.#signal.aborted || !progress(done, waiting.length)) return;
      await this.#loaders.get(figure)?.();
    }
  }

  #loadNear() {
    for (const figure of this.#near) {
      if (this.#busy >= AT_ONCE || this.#signal.aborted) return;
      this.#near.delete(figure);
      this.#watcher.unobserve(figure);
      this.#busy += 1;
      this.#loaders
        .get(figure)?.()
        .then(() => {
          this.#busy -= 1;
          this.#loadNear();
        });
    }
  }

  /** @param {BookRule} rule */
  #gallery(rule) {
    const figures = (/** @type {string[]} */ names) => names.map((n) => this.#figure(n, rule));
    const grid = el("div", "example-grid", ...figures(rule.cases.slice(0, SHOWN_AT_FIRST)));
    const rest = rule.cases.slice(SHOWN_AT_FIRST);
    const showRest = () => {
      const added = figures(rest);
      grid.append(...added);
      more.remove();
      /** @type {HTMLElement | null | undefined} */ (added[0]?.querySelector(".to-desk"))?.focus({
        preventScroll: true,
      });
    };
    const words = `${rest.length} more ${rest.length > 1 ? "examples" : "example"}`;
    const more = button({ "aria-label": `${words}: ${rule.title}` }, showRest, words);
    return el("div", "examples", grid, rest.length > 0 && more);
  }

  /**
   * @param {string} name
   * @param {BookRule} rule
   */
  #figure(name, rule) {
    const { id, cases } = this.#book;
    const title = cases[name] ?? name;
    const href = addressOf("desk", id, "case", name);
    const frame = el("a", { class: "example-art", href, tabindex: -1, "aria-hidden": "true" });
    const words = el("div", "example-words");
    const open = el(
      "a",
      { class: "to-desk", href, "aria-label": `Open on the desk: ${title}` },
      "Open on the desk",
    );
    const caption = el("figcaption", {}, el("strong", {}, title), words, open);
    const figure = el("figure", { class: "example", "data-case": name }, frame, caption);
    const load = async () => {
      try {
        const path = routeOf(id, "cases", name, "diagram");
        /** @type {Example} */
        const example = await request(`${path}?${new URLSearchParams({ rule: rule.id })}`);
        fill(words, ...told(example));
        if (example.art) await fill(frame, image(example.art)).querySelector("img")?.decode();
        else frame.remove();
        figure.dataset.loaded = "";
      } catch (error) {
        const why = error instanceof Error ? error.message : String(error);
        fill(words, el("p", {}, why), button("small", load, "Try again"));
      }
    };
    /** @type {Promise<void> | undefined} */
    let loading;
    this.#loaders.set(figure, () => {
      loading ??= load();
      return loading;
    });
    this.#watcher.observe(figure);
    return figure;
  }
}

/**
 * As an image, each diagram keeps the ids of its patterns to itself.
 * @param {string} art
 */
function image(art) {
  return el("img", { src: `data:image/svg+xml,${encodeURIComponent(art)}`, alt: "" });
}

/** @param {Example} example */
function told({ given, rulings, outside, art }) {
  const lines = rulings.map(({ legal, asked, text }, index) => {
    const verdict = asked ? (legal ? "Yes. " : "No. ") : !legal && "Refused. ";
    const step = rulings.length > 1 && el("span", "example-step", String(index + 1));
    return el("p", {}, step, verdict && el("b", {}, verdict), text);
  });
  return [
    given.length > 0 && el("p", "example-given", given.join(" ")),
    ...lines,
    art && outside.length > 0 && el("small", {}, `Beyond the picture: ${outside.join(", ")}.`),
  ];
}
