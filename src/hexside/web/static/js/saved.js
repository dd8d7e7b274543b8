// The games that this browser has seats in. The games themselves are kept by the server.

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {Record<string, string>} seats Each side's token. A spectator's side is "".
 * @property {"link" | "mail"} [apart] The players are apart, and this browser has one seat.
 * @property {string} [mail] The id that all copies of a game by mail share.
 * @property {Record<string, string>} [invitations] Each side's link, kept by whoever began it.
 * @property {string} title
 * @property {string} progress
 * @property {boolean} [guided] It follows the game's guided first turn.
 * @property {number} played When it was last open, as from `Date.now`.
 */

// One key for each game, so that two tabs never overwrite each other's.
const PREFIX = "hexside.match.";

/** The latest first. */
export function savedGames() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => savedGame(key.slice(PREFIX.length)) ?? [])
    .sort((a, b) => b.played - a.played);
}

/**
 * @param {string} id
 * @returns {Saved | null}
 */
export function savedGame(id) {
  try {
    const saved = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return saved?.seats ? saved : null;
  } catch {
    return null;
  }
}

/** @param {Omit<Saved, "played">} game */
export function remember(game) {
  localStorage.setItem(PREFIX + game.id, JSON.stringify({ ...game, played: Date.now() }));
}

/**
 * Go to a game's table, afresh if it is on the screen already.
 * @param {string} id
 */
export function goToTable(id) {
  if (location.hash === `#match/${id}`) dispatchEvent(new Event("hashchange"));
  else location.hash = `match/${id}`;
}

/** @param {string} id */
export function forget(id) {
  localStorage.removeItem(PREFIX + id);
}
