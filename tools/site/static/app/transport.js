// The site's transport: the keeper runs in a worker of this very page.

import { callKeeper, gamesChanged } from "../site/keeper.js";
import { pause } from "./waiting.js";

/** @import { Reply, Sending } from "../site/types.js" */

const LONGEST_WAIT = 20_000;

/**
 * @param {string} command
 * @param {any} body
 * @param {Sending} sending
 * @returns {Promise<Reply>}
 */
export function sendCommand(command, body, sending) {
  return command === "setup"
    ? setup(sending.lang, body.country)
    : callKeeper(command, body, sending);
}

/**
 * It was answered when the site was built, so that the first screen needs no Python.
 * @param {string} lang
 * @param {string} [country]
 */
async function setup(lang, country) {
  const response = await fetch(new URL(`../site/setup-${lang}.json`, import.meta.url));
  const data = await response.json();
  return { data: { ...data, paper: data.letter_countries.includes(country) ? "letter" : "a4" } };
}

/**
 * @param {number} game
 * @param {number} version
 * @param {Sending} sending
 */
export async function watchGame(game, version, sending) {
  const changed = gamesChanged();
  const reply = await callKeeper("game", { game }, sending);
  if (reply.data?.version !== version) return reply;
  await pause(LONGEST_WAIT, changed, sending.signal);
  sending.signal.throwIfAborted();
  return callKeeper("game", { game }, sending);
}

/** @returns {Promise<Reply>} */
export const fetchInvitation = async () => ({ data: { link: null } });
