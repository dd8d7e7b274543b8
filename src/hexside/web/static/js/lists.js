// Small helpers for lists.

/**
 * @template T, Key
 * @param {Iterable<T>} things
 * @param {(thing: T) => Key} keyOf
 * @returns {Map<Key, T[]>} In order of first appearance.
 */
export function grouped(things, keyOf) {
  /** @type {Map<Key, T[]>} */
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = groups.get(key);
    if (group) group.push(thing);
    else groups.set(key, [thing]);
  }
  return groups;
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en").format(words);
}

/**
 * Each value once, without the empty ones.
 * @template T
 * @param {(T | null | undefined)[]} values
 * @returns {T[]}
 */
export function distinct(values) {
  return [...new Set(values.flatMap((value) => (value ? [value] : [])))];
}
