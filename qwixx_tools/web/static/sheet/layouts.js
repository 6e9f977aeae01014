// Which boxes an edition has, and how they look, as the "layout" command gives it.

import { ask } from "../app/server.js";
import { app } from "../app/setup.js";

/**
 * @typedef {object} Spot
 * @property {string} id
 * @property {string} row
 * @property {"number" | "lock" | "second" | "bonus" | "swap" | "penalty"} kind
 * @property {number} column
 * @property {string} name To be spoken.
 * @property {string} text
 * @property {string | null} [color]
 * @property {string | null} frame
 * @property {{icon?: string, badge?: string, text?: string}[]} pictures
 * @property {string | null} [linked] The shape of the row that it is chained to.
 * @property {boolean} [is_linked_down]
 * @property {string[]} skips
 */
/** @typedef {{row: string, name: string, shape: string | null}} Band */
/**
 * @typedef {object} Layout
 * @property {Band[]} bands
 * @property {Spot[]} spots
 * @property {Record<string, Record<string, string>>} colors
 * @property {[crosses: number, points: number][]} points
 * @property {string} penalties
 * @property {[symbol: string, text: string][]} legend
 * @property {string[]} reminders
 * @property {boolean} can_count
 * @property {number} crosses_to_lock
 */

/** @type {Map<string, Layout>} */
const layouts = new Map();

/** @param {string} edition */
const keyOf = (edition) => `${app.lang} ${edition}`;

/** @param {string} edition */
export const hasLayout = (edition) => layouts.has(keyOf(edition));

/** @param {string} edition One that `layoutOf` has fetched. */
export const knownLayout = (edition) => /** @type {Layout} */ (layouts.get(keyOf(edition)));

/** @param {string} edition */
export async function layoutOf(edition) {
  if (!hasLayout(edition)) layouts.set(keyOf(edition), await ask("layout", { edition }));
  return knownLayout(edition);
}
