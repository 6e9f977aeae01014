// A late tap or a mend can change a result that people have seen. Each device then says so.

import { recall, remember } from "../app/memory.js";
import { tell } from "../app/messages.js";
import { say, signed } from "../app/setup.js";

/** @import { GameView } from "./types.js" */

const SEEN = "seen results";
const MOST_REMEMBERED = 40;

/**
 * @param {GameView} view
 * @param {boolean} [isOwnDoing] Whoever mends a sheet need not be told.
 */
export function noteResults(view, isOwnDoing = false) {
  /** @type {Map<string, string>} */
  const seen = new Map(recall(SEEN));
  // A game that was reopened has no result yet.
  if (!view.ended) seen.delete(view.key);
  for (const { key, round, totals } of view.standing_results) {
    const figures = totals.map(([, total]) => total).join();
    if (seen.has(key) && seen.get(key) !== figures && !isOwnDoing) {
      const list = totals.map(([name, total]) => `${name}\u00a0${signed(total)}`).join(" · ");
      tell(say("result_changed", { number: round, list }), { id: key });
    }
    seen.set(key, figures);
  }
  remember(SEEN, [...seen].slice(-MOST_REMEMBERED));
}
