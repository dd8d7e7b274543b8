// The addresses of a game's screens and routes. A folder's name may hold any character.

/**
 * The address of one of a game's screens.
 * @param {string} screen
 * @param {string[]} path The game's key on the shelf, and any place in it.
 */
export function addressOf(screen, ...path) {
  return `#${[screen, ...path].map(encodeURIComponent).join("/")}`;
}

/** @param {string[]} path The game's key on the shelf, and then the route. */
export function routeOf(...path) {
  return `games/${path.map(encodeURIComponent).join("/")}`;
}

/**
 * The parts of what follows a screen's name.
 * @param {string} path
 */
export function partsOf(path) {
  return path.split("/").map((part) => {
    try {
      return decodeURIComponent(part);
    } catch {
      return part; // It was typed, with a bare percent sign.
    }
  });
}
