// What the page tells its visitor on any screen. `Notices` shows it.

import { forget, keysFrom, recall, remember } from "./memory.js";
import { requestId } from "./server.js";

const TIME_TO_NOTICE = 3000; // milliseconds
const TIME_A_LETTER = 60;

/** It sends "change". */
export const messages = Object.assign(new EventTarget(), { toast: "" });

/**
 * The static site has more to say than `serve`, and puts its components here.
 * @type {Record<"notices" | "aboveHome" | "underHome" | "afterGame",
 *   import("../vendor/preact.js").FunctionComponent[]>}
 */
export const additions = { notices: [], aboveHome: [], underHome: [], afterGame: [] };

const changed = () => messages.dispatchEvent(new Event("change"));

let toastTimer = 0;

/**
 * A word that goes by itself. An empty one takes the last away.
 * @param {string} text
 */
export function toast(text) {
  messages.toast = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, TIME_TO_NOTICE + TIME_A_LETTER * text.length, "");
  changed();
}

/** @typedef {{text: string, game?: number, round?: number, order: number}} News */

/**
 * News stays on every screen, and over a reload, until somebody has read it.
 * @param {string} text
 * @param {{id?: string, game?: number, round?: number}} [about] One `id` is told only once.
 */
export function tell(text, { id = requestId(), game, round } = {}) {
  const order = Math.max(0, ...unreadNews().map((news) => news.order)) + 1;
  remember(`news ${id}`, { text, game, round, order });
  changed();
}

/** @returns {News[]} */
export function unreadNews() {
  const news = keysFrom("news ").map(recall).filter(Boolean);
  return news.sort((one, other) => one.order - other.order);
}

export function markNewsRead() {
  for (const key of keysFrom("news ")) forget(key);
  changed();
}

// Another tab of this browser shares the news.
addEventListener("storage", changed);
