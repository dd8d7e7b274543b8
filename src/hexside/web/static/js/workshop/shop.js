// An open folder: its files as they are being edited, and what the server says of them.

import { wordsOf } from "../trouble.js";
import { addressOf, askFolder, openFolder, uploadImage } from "./api.js";
import { dropDraft, keepDraft, keptDraft } from "./drafts.js";
import { changed, History } from "./history.js";
import { inOurTerms } from "./problems.js";

/** @import {Doc, Feature, Files, Opened, Place, Problem, Side} from "./types.js" */

/** An owner's file of one of these names holds only what differs from the stand-in. */
const OVERLAYS = ["game.toml", "numbers.toml", "rules.toml"];
const CHECK_AFTER_MS = 900;
const KEEP_AFTER_MS = 300;

export class Shop {
  /** @type {Problem[]} */
  problems = [];
  /** The draft that `problems` is about, once there is one. @type {Files | null} */
  checked = null;
  changed = () => {};
  /** @type {(words: string) => void} */
  say = () => {};
  /** @type {(tab: string, place?: Place) => void} */
  go = () => {};
  #opened;
  /** The files as they are on disk. */
  #saved;
  #stamps;
  #timer = 0;
  #keeping = 0;
  /** Whether the browser's draft is this page's to drop. Another tab may have the folder open. */
  #hasDraft = false;
  #hadRoom = true;
  #checking = Promise.resolve();
  /** @type {{game: Doc, stated: string, legend: Record<string, Feature>} | undefined} */
  #legend;

  /** @param {Opened} opened */
  constructor(opened) {
    this.#opened = opened;
    this.#saved = opened.files;
    this.#stamps = opened.stamps;
    this.history = new History(opened.files);
    this.key = opened.key;
    this.path = opened.path;
    this.ruleset = opened.ruleset;
    this.isClassic = opened.classic;
    this.tables = opened.tables;
    this.drawings = opened.drawings;
    this.images = opened.images;
    this.scan = opened.scan;
    this.notes = opened.notes;
    this.unreadable = opened.unreadable;
    this.facts = opened.facts;
  }

  get title() {
    return String(this.own("game.toml")?.title || this.#opened.title);
  }

  /** @returns {Record<string, Side>} */
  get sides() {
    return this.#section("sides", { colour: "#b9b3a0" });
  }

  /** @returns {Record<string, Feature>} The same object, until the legend changes. */
  get legend() {
    const game = this.own("game.toml");
    if (this.#legend && this.#legend.game === game) return this.#legend.legend;
    /** @type {Record<string, Feature>} */
    const legend = this.#section("legend", { colour: "#999999", draw: "fill" });
    const stated = JSON.stringify(legend);
    if (this.#legend?.stated !== stated) {
      for (const each of Object.values(legend)) {
        each.hexside = (this.drawings[each.draw] ?? "hex") !== "hex";
      }
      this.#legend = { game, stated, legend };
    }
    this.#legend.game = game;
    return this.#legend.legend;
  }

  /** @type {(name: string) => Doc} */
  file(name) {
    return name in this.unreadable ? undefined : (this.own(name) ?? this.standIn(name));
  }

  /** @type {(name: string) => Doc} */
  own(name) {
    return this.history.files[name];
  }

  /** @type {(name: string) => Doc} */
  standIn(name) {
    return this.#opened.stand_ins[name];
  }

  names(prefix = "") {
    const all = Object.keys({ ...this.#opened.stand_ins, ...this.history.files });
    return all.filter((name) => name.startsWith(prefix)).sort();
  }

  /**
   * Change a copy of one file, as a step that can be undone.
   * @param {string} label
   * @param {string} name
   * @param {(doc: Doc) => unknown} change
   * @param {{merge?: string}} [options] Edits in a row with the same `merge` are one step.
   */
  edit(label, name, change, options) {
    const empty = name.endsWith(".csv") ? { header: [], rows: [] } : {};
    const before = (OVERLAYS.includes(name) ? this.own(name) : this.file(name)) ?? empty;
    const doc = structuredClone(before);
    change(doc);
    if (JSON.stringify(doc) !== JSON.stringify(before)) this.put(label, { [name]: doc }, options);
  }

  /**
   * Replace several files in one step. Null drops the owner's file.
   * @param {string} label
   * @param {Files} files
   * @param {{merge?: string}} [options]
   */
  put(label, files, options) {
    const faulty = Object.keys(files).find((name) => name in this.unreadable);
    if (faulty) return this.say(`${faulty} cannot be read, so it must be mended by hand first.`);
    this.history.add(label, files, options?.merge);
    this.#edited();
  }

  /** @param {-1 | 1} way */
  travel(way) {
    const label = way < 0 ? this.history.behind : this.history.ahead;
    if (!label) return;
    this.history.travel(way);
    this.say(`${way < 0 ? "Undone" : "Redone"}: ${label}`);
    this.#edited();
  }

  /** @returns {Files} Those that differ from the disk's, with null for one that was dropped. */
  get unsaved() {
    const { files } = this.history;
    const names = Object.keys({ ...this.#saved, ...files });
    const differing = names.filter((name) => files[name] !== this.#saved[name]);
    return Object.fromEntries(differing.map((name) => [name, files[name] ?? null]));
  }

  get isSaved() {
    return !Object.keys(this.unsaved).length;
  }

  /** Take up the changes that were unsaved when the page last closed, as a step to undo. */
  recover() {
    const draft = keptDraft(this.key, this.path);
    if (!draft || !this.isSaved) return;
    this.#hasDraft = true;
    const differing = Object.entries(draft.files).filter(
      ([name, doc]) => JSON.stringify(doc) !== JSON.stringify(this.#saved[name] ?? null),
    );
    if (!differing.length) return this.discard();
    // With the old stamps, saving notices what has changed on disk meanwhile.
    for (const [name] of differing) this.#stamps[name] = draft.stamps[name] ?? "";
    this.history.add("recover the unsaved changes", Object.fromEntries(differing));
    this.say("Your unsaved changes are back. Undo drops them.");
    this.#edited();
  }

  /** Bring the browser's copy of the unsaved changes up to date. */
  keep() {
    clearTimeout(this.#keeping);
    if (this.isSaved) return this.discard();
    const hasRoom = keepDraft(this.key, {
      path: this.path,
      files: this.unsaved,
      stamps: this.#stamps,
    });
    if (this.#hadRoom && !hasRoom) this.say("The browser has no room to keep these changes. Save.");
    [this.#hasDraft, this.#hadRoom] = [true, hasRoom];
  }

  discard() {
    clearTimeout(this.#keeping);
    if (this.#hasDraft) dropDraft(this.key);
    this.#hasDraft = false;
  }

  /**
   * @param {string[]} [overrule] Files to save although they have changed on disk.
   * @returns {Promise<string[]>} The files that have changed on disk. If any has, none was saved.
   */
  async save(overrule = []) {
    const files = this.unsaved;
    this.history.seal();
    const answer = await this.ask("save", { files, stamps: this.#stamps, overrule });
    if (answer.conflicts) return answer.conflicts;
    this.#saved = changed(this.#saved, files);
    this.#stamps = { ...this.#stamps, ...answer.stamps };
    this.facts = answer.facts;
    this.keep();
    const aside = answer.kept.length ? ` What it replaced is in ${answer.kept.join(", ")}.` : "";
    this.say(`Saved in ${this.path}.${aside}`);
    this.changed();
    return [];
  }

  /**
   * Take in the files that another program has changed, unless they have been edited here too.
   * @param {string[]} [yielding] Edited here, and to be taken from the disk all the same.
   */
  async refresh(yielding = []) {
    /** @type {(stamps: Record<string, string>) => string[]} */
    const stale = (stamps) =>
      Object.keys({ ...stamps, ...this.#stamps }).filter(
        (name) =>
          stamps[name] !== (this.#stamps[name] || undefined) &&
          (yielding.includes(name) || !(name in this.unsaved)),
      );
    if (!stale(await this.ask("stamps")).length) return;
    /** @type {Opened} */
    const now = await openFolder(this.key);
    const names = stale(now.stamps);
    if (!names.length) return;
    const files = Object.fromEntries(names.map((name) => [name, now.files[name] ?? null]));
    this.history.rebase(files);
    this.#saved = changed(this.#saved, files);
    for (const name of names) this.#stamps[name] = now.stamps[name] ?? "";
    Object.assign(this, { unreadable: now.unreadable, images: now.images, facts: now.facts });
    this.say(`Read again from the disk: ${names.join(", ")}.`);
    this.#edited();
  }

  /** Ask what is wrong with the draft. One question is out at a time. */
  check() {
    clearTimeout(this.#timer);
    this.#checking = this.#checking.then(async () => {
      const { files } = this.history;
      if (files === this.checked) return;
      const asking = this.ask("check", { files: this.unsaved });
      const { problems, legend } = await asking.catch((error) => {
        const message = `The folder could not be checked. ${wordsOf(error)}`;
        return { problems: [{ file: "", message, suggestion: "", severity: "warning" }] };
      });
      // Rows may have moved since, and the edit that moved them has asked again.
      if (files !== this.history.files) return;
      this.problems = problems.map((/** @type {Problem} */ each) => inOurTerms(this, each));
      this.checked = files;
      // A designer's legend follows from the rows of the terrain chart.
      if (legend) this.#opened.legend = legend;
      if (legend && this.#legend) this.#legend.game = null;
      setTimeout(() => this.changed());
    });
    return this.#checking;
  }

  /** @type {(route: string, body?: object) => Promise<any>} */
  ask(route, body) {
    return askFolder(this.key, route, body);
  }

  /** @param {string} file Such as `images/map.png`. */
  imageUrl(file) {
    return addressOf(this.key, `image?file=${encodeURIComponent(file)}`);
  }

  /**
   * Add a picture to the folder. Gives its name there.
   * @param {File} picture
   */
  async upload(picture) {
    const { file, ...size } = await uploadImage(this.key, picture);
    this.images = { ...this.images, [file]: size };
    return file;
  }

  /**
   * The draft's sides or legend. Only a designer's sides are all stated, and not laid over others.
   * @type {(name: "sides" | "legend", plain: object) => Record<string, any>}
   */
  #section(name, plain) {
    const known = this.#opened[name];
    const stated = Object.fromEntries(tablesIn(this.own("game.toml")?.[name]));
    const alone = this.isClassic && name === "sides" && Object.keys(stated).length;
    const ids = Object.keys(alone ? stated : { ...known, ...stated });
    return Object.fromEntries(
      ids.map((id) => [id, { name: id, ...plain, ...known[id], ...stated[id] }]),
    );
  }

  #edited() {
    clearTimeout(this.#keeping);
    this.#keeping = setTimeout(() => this.keep(), KEEP_AFTER_MS);
    this.#checkSoon();
    this.changed();
  }

  #checkSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), CHECK_AFTER_MS);
  }
}

/**
 * The entries of a TOML table that are tables themselves, whatever the file may hold instead.
 * @type {(value: unknown) => [string, any][]}
 */
const tablesIn = (value) =>
  Object.entries(value ?? {}).filter(([, entry]) => entry && typeof entry === "object");
