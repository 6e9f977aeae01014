// What this browser keeps of practice: the current game, and what each finished one lost.

import { recall, remember } from "../app/memory.js";

/**
 * As `Practice` in keeper/practice.py.
 * @typedef {object} Kept
 * @property {string} edition
 * @property {string} rules
 * @property {number} opponents
 * @property {string} strength
 * @property {number} seed
 * @property {number} first
 * @property {unknown[]} rolls
 * @property {(string | null)[]} taps
 * @property {boolean} has_tutor
 * @property {boolean} is_guided
 * @property {string[]} told
 */
/** @typedef {Omit<Kept, "seed" | "first" | "rolls" | "taps" | "told">} Settings */

const MOST_LOSSES = 200;

/** @returns {{game: Kept, isOver: boolean} | null} */
export const keptPractice = () => recall("practice");

/**
 * @param {Kept} game
 * @param {boolean} isOver
 */
export const keepPractice = (game, isOver) => remember("practice", { game, isOver });

/**
 * @param {(game: Kept) => void} follow Is called when another tab has played on.
 * @param {AbortSignal} signal
 */
export function onOtherTab(follow, signal) {
  /** @param {StorageEvent} event */
  function heard({ key }) {
    const kept = keptPractice();
    if (key === "practice" && kept) follow(kept.game);
  }
  addEventListener("storage", heard, { signal });
}

/**
 * @param {Settings} settings
 * @returns {Kept}
 */
export function startPractice(settings) {
  const [seed, lot] = crypto.getRandomValues(new Uint32Array(2));
  // The guide begins with a whole turn.
  const first = settings.is_guided ? 0 : lot % (settings.opponents + 1);
  const game = { ...settings, seed, first, rolls: [], taps: [], told: [] };
  keepPractice(game, false);
  return game;
}

/** @returns {{seed: number, loss: number}[]} The oldest first. */
export const pastLosses = () => recall("practice losses") ?? [];

/**
 * @param {number} seed
 * @param {number} loss
 */
export function keepLoss(seed, loss) {
  const earlier = pastLosses().filter((one) => one.seed !== seed);
  remember("practice losses", [...earlier, { seed, loss }].slice(-MOST_LOSSES));
}
