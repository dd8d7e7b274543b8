// A game's rulebook: `#book/GAME`, or `#book/GAME/PLACE` for a rule or a chapter.

import { partsOf } from "../addresses.js";
import { button, dialog, el, fill } from "../dom.js";
import { Examples } from "./examples.js";
import { outline } from "./outline.js";
import { chapterPages, indexPages, linkTo, titlePage } from "./pages.js";
import { Search } from "./search.js";
import { fetchBook, topBar } from "./shared.js";

/** @import {Book} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {string} path
 * @param {AbortSignal} signal
 */
export async function bookScreen(root, path, signal) {
  const [game = "", place = ""] = partsOf(path);
  const book = await fetchBook(game);
  signal.throwIfAborted();
  document.title = `${book.title}: rulebook`;
  const reader = new Reader(book, signal);
  fill(root, reader.element);
  reader.turnTo(place);
}

class Reader {
  #book;
  #chapters;
  #examples;
  #pages = el("div", "book-pages");
  #scroller = el("main", { class: "book-scroll", tabindex: -1 }, this.#pages);
  #contents = el("ul");
  #found = el("p", { class: "book-found", role: "status" });
  #query = el("input", {
    type: "search",
    placeholder: "Words or a rule number",
    "aria-label": "Search by words or printed rule number",
  });
  #diagrams = el("input", { type: "checkbox", checked: true });

  /**
   * @param {Book} book
   * @param {AbortSignal} signal
   */
  constructor(book, signal) {
    this.#book = book;
    this.#chapters = outline(book.rules);
    this.#examples = new Examples(book, this.#scroller, signal);
    const bar = topBar(
      book,
      "book",
      el("label", {}, this.#diagrams, "Diagrams"),
      button({}, () => this.#print(), "Print"),
    );
    const side = el(
      "div",
      "book-side",
      el("search", {}, this.#query, this.#found),
      el("nav", { "aria-label": "Contents" }, this.#contents),
    );
    this.element = el("div", "book", bar, side, this.#scroller);

    this.#query.addEventListener("input", () => this.#set());
    this.#diagrams.addEventListener("change", () =>
      this.element.classList.toggle("words-only", !this.#diagrams.checked),
    );
    this.element.addEventListener("click", (event) => this.#follow(event));
    this.#scroller.addEventListener("scroll", () => this.#showChapter(), { passive: true });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    this.#set();
  }

  /** @param {string} place */
  turnTo(place) {
    if (this.#query.value) {
      this.#query.value = "";
      this.#set();
    }
    const target = this.#find(place);
    this.#pages.querySelector(".sought")?.classList.remove("sought");
    target?.classList.add("sought");
    target?.scrollIntoView();
    (target ?? this.#scroller).focus({ preventScroll: true });
    this.#found.textContent = place && !target ? `This book has no rule “${place}”.` : "";
    this.#showChapter();
  }

  /** @param {string} place */
  #find(place) {
    const places = /** @type {NodeListOf<HTMLElement>} */ (
      this.#pages.querySelectorAll("[data-place]")
    );
    return [...places].find((each) => each.dataset.place?.toLowerCase() === place.toLowerCase());
  }

  /** Set the whole book, or what the search finds of it. */
  #set() {
    const book = this.#book;
    const search = new Search(this.#query.value, book.rules);
    const setting = { book, search, examples: this.#examples };
    const whole = search.isEmpty;
    const count = book.rules.filter((rule) => search.finds(rule)).length;
    fill(
      this.#pages,
      whole && titlePage(book, this.#chapters),
      ...this.#chapters.map((chapter) => chapterPages(chapter, setting)),
      whole && indexPages(book),
      !count &&
        el(
          "p",
          "book-nothing",
          /\d/.test(this.#query.value) && !book.designed ? NO_NUMBER : NO_WORD,
        ),
      el("p", "credits", book.credits),
    );
    this.#pages.classList.toggle("searched", !whole);
    const sections = /** @type {HTMLElement[]} */ ([...this.#pages.children]);
    const lines = sections.flatMap((section) => {
      const { place } = section.dataset;
      const title = section.querySelector("h2")?.textContent;
      return place ? el("li", {}, linkTo(book, place, title)) : [];
    });
    fill(this.#contents, ...lines);
    const tally = count === 1 ? "1 rule found." : `${count || "No"} rules found.`;
    const nearest =
      count && search.isPartial ? " None has every word, so these are the nearest." : "";
    this.#found.textContent = whole ? "" : tally + nearest;
    this.#scroller.scrollTop = 0;
    this.#showChapter();
  }

  /**
   * A link within the book turns the page without setting the book anew.
   * @param {MouseEvent} event
   */
  #follow(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    const place = link ? link.dataset.to : "";
    if (!link || !place || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.hash !== location.hash) history.pushState(null, "", link.hash);
    if (this.#query.value && this.#contents.contains(link)) this.#find(place)?.scrollIntoView();
    else this.turnTo(place);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key !== "/" || event.target === this.#query) return;
    event.preventDefault();
    this.#query.select();
  }

  #showChapter() {
    const top = this.#scroller.getBoundingClientRect().top + 80;
    const sections = [...this.#pages.querySelectorAll(":scope > section")];
    const open = sections.findLastIndex((each) => each.getBoundingClientRect().top <= top);
    for (const [index, link] of [...this.#contents.querySelectorAll("a")].entries()) {
      link.ariaCurrent = index === Math.max(0, open) ? "location" : null;
    }
  }

  async #print() {
    if (this.#diagrams.checked) {
      const bar = el("progress", { "aria-label": "Diagrams drawn" });
      const stop = button({}, () => box.close(), "Cancel");
      const box = dialog("book-wait", "Drawing the diagrams", bar, el("div", "buttons", stop));
      await this.#examples.loadAll(this.#pages, (done, all) => {
        bar.value = done / all;
        return box.open;
      });
      if (!box.open) return;
      box.close();
    }
    print();
  }
}

const NO_WORD = "No rule has that. Try another word for it, or just the start of one.";
const NO_NUMBER =
  "No rule has that. This book holds only the printed numbers that the errata sheet names; for " +
  "any other, your printed rules decide.";
