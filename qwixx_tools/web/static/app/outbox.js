// Taps on their way, from any game. They go one by one, are sent again until answered, and
// outlast a reload. Each says what it means and what its player saw, so lateness changes nothing.

import { forget, keysFrom, recall, remember } from "./memory.js";
import { tell, toast } from "./messages.js";
import { ask, describe, Refused, requestId } from "./server.js";
import { say } from "./setup.js";
import { pause, waking } from "./waiting.js";

/**
 * @typedef {object} Move
 * @property {"cross" | "take-back"} action
 * @property {string} game_key
 * @property {number} seat
 * @property {string} spot
 * @property {string[]} seen_locks
 */
/**
 * @typedef {object} Tap
 * @property {number} game
 * @property {Move & {request: string}} move
 * @property {{player: string, box: string, round: number}} names
 * @property {boolean} doubtful Its box looked barred.
 * @property {number} order
 * @property {number} time
 */

const PATIENCE = 4000;
const AT_ONCE = 2000; // a refusal this soon is seen by whoever tapped

/** It sends "change", and "answer" with the game and the time at which that was asked for. */
export const outbox = Object.assign(new EventTarget(), { trouble: "" });

/** @type {Set<string>} The keys of games that this keeper does not have. */
const elsewhere = new Set();
/** @type {Set<string>} The requests of taps that wait for a forced cross, which must come first. */
const held = new Set();
let isSending = false;

/** @returns {Tap[]} */
export function waitingTaps() {
  const taps = keysFrom("tap ").map(recall).filter(Boolean);
  return taps.sort((one, other) => one.order - other.order);
}

/** @param {Tap} tap */
export const isElsewhere = (tap) => elsewhere.has(tap.move.game_key);

/** @param {Tap} tap */
export const isHeld = (tap) => held.has(tap.move.request);

/** @param {Pick<Tap, "game" | "names" | "doubtful"> & {move: Move}} tap */
export function addTap(tap) {
  const order = Math.max(0, ...waitingTaps().map((other) => other.order)) + 1;
  const move = { request: requestId(), ...tap.move };
  remember(`tap ${move.request}`, { ...tap, move, order, time: Date.now() });
  if (move.action === "take-back") held.clear();
  changed();
  send();
}

/** @param {Tap[]} taps */
export function dropTaps(taps) {
  for (const tap of taps) forget(`tap ${tap.move.request}`);
  changed();
}

/** Also those that had to wait, as the host may have gone back to its data folder. */
export function sendAll() {
  elsewhere.clear();
  held.clear();
  send();
}

async function send() {
  if (isSending) return;
  isSending = true;
  const next = () => waitingTaps().find((tap) => !isElsewhere(tap) && !isHeld(tap));
  for (let tap = next(); tap; tap = next()) {
    outbox.trouble = await deliver(tap);
    changed();
    if (outbox.trouble) await pause(700, waking());
  }
  outbox.trouble = "";
  isSending = false;
}

/**
 * @param {Tap} tap
 * @returns {Promise<string>} The trouble, if it has to be sent again.
 */
async function deliver(tap) {
  const asked = performance.now();
  const { action, ...details } = tap.move;
  try {
    const game = await ask(action, { game: tap.game, ...details }, { patience: PATIENCE });
    outbox.dispatchEvent(new CustomEvent("answer", { detail: { game, asked } }));
    forget(`tap ${tap.move.request}`);
    held.clear();
  } catch (problem) {
    if (!(problem instanceof Refused)) return describe(problem);
    refused(tap, problem);
  }
  return "";
}

/**
 * @param {Tap} tap
 * @param {Refused} refusal
 */
function refused(tap, { code, message }) {
  const { game_key, seat, spot, action, request } = tap.move;
  const laterOnThatBox = waitingTaps().find(
    ({ move, order }) =>
      order > tap.order && move.game_key === game_key && move.seat === seat && move.spot === spot,
  );
  if (code === "other_game") {
    elsewhere.add(game_key);
  } else if (action === "cross" && laterOnThatBox?.move.action === "take-back") {
    // A slip that was undone before it got here is as if it had never been.
    dropTaps([tap, laterOnThatBox]);
  } else if (tap.doubtful && Date.now() - tap.time < AT_ONCE) {
    toast(message);
    dropTaps([tap]);
  } else if (code === "forced_first") {
    held.add(request);
  } else {
    const what = say(action === "cross" ? "not_counted" : "not_taken_back", tap.names);
    tell(`${what} ${message}`, { id: request, game: tap.game, round: tap.names.round });
    dropTaps([tap]);
  }
}

function changed() {
  outbox.dispatchEvent(new Event("change"));
}

// Another tab of this browser shares the outbox.
addEventListener("storage", () => {
  changed();
  send();
});
