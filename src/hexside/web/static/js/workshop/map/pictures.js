// Which of a folder's pictures could be its map.

/** @import {Shop} from "../shop.js" */

/** Anything smaller on either side is a counter or a marker. */
const LEAST_PIXELS = 250;

/**
 * The one that map.toml names, and then from the largest down.
 * @param {Shop} shop
 */
export function mapPictures(shop) {
  const named = [shop.file("map.toml")?.picture?.file, shop.scan];
  return Object.entries(shop.images)
    .filter(([file, it]) => named.includes(file) || Math.min(it.width, it.height) >= LEAST_PIXELS)
    .sort(([, a], [, b]) => b.width * b.height - a.width * a.height)
    .map(([file]) => file)
    .sort((a, b) => Number(named.includes(b)) - Number(named.includes(a)));
}

/**
 * The folder began with a map that has had no grid laid on it yet.
 * @param {Shop} shop
 */
export const awaitsGrid = (shop) =>
  shop.scan in shop.images && !shop.own("map.toml") && !("map.toml" in shop.unreadable);
