// A sheet as its player sees it: the keeper's word, with the taps on their way laid over it.

import { isHeld } from "../app/outbox.js";
import { knownLayout } from "../sheet/layouts.js";

/** @import { Tap } from "../app/outbox.js" */
/** @import { Owing, SeenSeat } from "./types.js" */

/**
 * In the order of play.
 * @param {SeenSeat} seat
 * @param {Tap[]} taps
 */
export function crossesWith(seat, taps) {
  let crosses = seat.crosses;
  for (const { move } of taps) {
    if (move.action === "take-back") crosses = crosses.filter((cross) => cross !== move.spot);
    else if (!crosses.includes(move.spot)) crosses = [...crosses, move.spot];
  }
  return crosses;
}

/**
 * The forced crosses as far as the keeper has looked ahead, and the crosses that go `beyond` that.
 * @param {SeenSeat} seat
 * @param {Tap[]} taps
 * @returns {{owed: string[][], beyond: string[]}}
 */
export function owedWith(seat, taps) {
  const crosses = crossesWith(
    seat,
    taps.filter((tap) => !isHeld(tap)),
  );
  const added = crosses.filter((id) => !seat.crosses.includes(id));
  const hasTakenBack = seat.crosses.some((id, index) => crosses[index] !== id);
  if (hasTakenBack) return { owed: [], beyond: added };
  /** @type {Owing} */
  let owing = seat;
  for (const [index, id] of added.entries()) {
    if (id in owing.owing_after) owing = owing.owing_after[id];
    else if (owing.owed.length === 0) return { owed: [], beyond: added.slice(index) };
  }
  return { owed: owing.owed, beyond: [] };
}

/**
 * @param {SeenSeat} seat
 * @param {Tap[]} taps
 */
export function statesWith(seat, taps) {
  const crosses = crossesWith(seat, taps);
  const states = { ...seat.states };
  const isOpen = (/** @type {string} */ id) => seat.states[id] === "open";
  for (const { id, skips } of knownLayout(seat.edition).spots) {
    if (!isOpen(id) || !crosses.includes(id)) continue;
    for (const skipped of skips.filter(isOpen)) states[skipped] = "passed";
  }
  for (const id of owedWith(seat, taps).owed.flat()) states[id] = "forced";
  for (const { move } of taps) {
    states[move.spot] = crosses.includes(move.spot) ? "pending" : "leaving";
  }
  return states;
}

/**
 * Whether it is no use to send a tap on this box: none of the `taps` can have opened it.
 * @param {SeenSeat} seat
 * @param {Tap[]} taps
 * @param {string} id
 */
export function isBarred(seat, taps, id) {
  if (statesWith(seat, taps)[id] !== "passed")
    return taps.length === 0 && !seat.may_cross.includes(id);
  const isSkippedByATap = seat.may_cross.includes(id);
  return isSkippedByATap || taps.every(({ move }) => move.action === "cross");
}
