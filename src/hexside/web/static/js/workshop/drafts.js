// Unsaved changes, kept in the browser so that they outlast a reload or a crash.

/** @import {Files} from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} path Of the folder. Another server at this address may use the same key.
 * @property {Files} files
 * @property {Record<string, string>} stamps Of those files, as they were when they were edited.
 */

const PREFIX = "hexside.workshop.";

/** @type {(key: string, path: string) => Draft | null} */
export function keptDraft(key, path) {
  try {
    const draft = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return draft?.path === path && draft.files && draft.stamps ? draft : null;
  } catch {
    return null;
  }
}

/** Says whether the browser had room for it. @type {(key: string, draft: Draft) => boolean} */
export function keepDraft(key, draft) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(draft));
    return true;
  } catch {
    // An older draft would later pass for the latest.
    dropDraft(key);
    return false;
  }
}

/** @param {string} key */
export const dropDraft = (key) => localStorage.removeItem(PREFIX + key);
