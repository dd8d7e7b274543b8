// Who sits in each seat, whether they are here, and whom the game waits for.

import { el } from "../dom.js";
import { listed } from "../lists.js";

/** @import {About} from "../apart/room.js" */
/** @import {Scene} from "../table/scene.js" */

/**
 * @param {About} about
 * @param {string[]} due
 * @param {Scene} scene
 * @param {boolean} known Whether the line is up, so that it is known who is here.
 */
export function seatList({ seats, spectators, you }, due, scene, known) {
  const chips = Object.entries(seats).map(([side, { name, player, here }]) => {
    const presence = known && (here ? "here" : "away");
    const state = player ? "computer" : side === you ? "you" : presence;
    return el(
      "li",
      { class: due.includes(side) && "to-act", "data-side": side },
      el("b", {}, scene.sideName(side)),
      name && !player && el("bdi", {}, name),
      state && el("span", `presence ${state}`, state),
      due.includes(side) && el("em", {}, "to act"),
    );
  });
  const others = spectators - Number(!you);
  const too = others > 0 ? `You and ${others} more are watching` : "You are watching";
  const watching = you ? `${others} watching` : too;
  return [...chips, (others > 0 || !you) && el("li", "spectators", watching)];
}

/**
 * @param {About} about
 * @param {string[]} sides Those that the game waits for.
 * @param {Scene} scene
 * @param {boolean} known
 */
export function waitingInWords({ seats }, sides, scene, known) {
  const who = sides.map((side) => {
    const seat = seats[side];
    if (!seat) return "a roll to be entered";
    if (seat.player) return `the computer (${scene.sideName(side)})`;
    const name = seat.name || `the ${scene.sideName(side)} player`;
    return known ? `${name}, who is ${seat.here ? "here" : "away"}` : name;
  });
  return `Waiting for ${listed(who)}.`;
}
