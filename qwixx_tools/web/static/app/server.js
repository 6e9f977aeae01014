// Asking the keeper: giving up in time, trying again, and making a change only once.

import { app, say } from "./setup.js";
import { fetchInvitation, sendCommand, watchGame } from "./transport.js";
import { pause, untilSeen, waking } from "./waiting.js";

/** @import { Reply, Sending } from "./transport.js" */
/**
 * @typedef {object} Asking
 * @property {AbortSignal[]} [signals] It is given up when any of these aborts.
 * @property {number} [patience] Or after so many milliseconds.
 * @property {Blob} [upload]
 */

/** The patience for a print job, a photo or a long history. */
export const SLOW = 180_000;

/** The keeper said no, so asking again would not help. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {string} [code]
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export class Unanswered extends Error {}

/** @param {unknown} problem */
export const isWorded = (problem) => problem instanceof Refused || problem instanceof Unanswered;

/**
 * What to tell the visitor about anything that was thrown.
 * @param {unknown} problem
 */
export function describe(problem) {
  if (isWorded(problem)) return problem.message;
  console.error(problem);
  return say("failed");
}

/** @param {unknown} problem */
export const codeOf = (problem) => (problem instanceof Refused ? problem.code : undefined);

/**
 * @param {string} command
 * @param {object} [body]
 * @param {Asking} [asking]
 */
export function ask(command, body = {}, asking = {}) {
  return answerTo((sending) => sendCommand(command, body, sending), asking);
}

/**
 * @param {number} game
 * @param {number} version
 * @param {Asking} asking
 */
export function awaitGame(game, version, asking) {
  return answerTo((sending) => watchGame(game, version, sending), asking);
}

/**
 * @param {number} game
 * @returns {Promise<{link: string | null, picture: string}>}
 */
export function invitationTo(game) {
  return answerTo((sending) => fetchInvitation(game, sending), {});
}

/**
 * @param {(sending: Sending) => Promise<Reply>} send
 * @param {Asking} asking
 * @returns {Promise<any>}
 */
async function answerTo(send, { signals = [], patience = 8000, upload }) {
  const limit = new AbortController();
  pause(patience, ...signals, limit.signal).then(() => limit.abort());
  /** @type {Reply} */
  const reply = await send({ lang: app.lang, signal: limit.signal, upload })
    .catch(() => ({ delay: say("offline") }))
    .finally(() => limit.abort());
  if (reply.refusal) throw new Refused(reply.refusal.message ?? say("failed"), reply.refusal.code);
  if (reply.delay !== undefined) throw new Unanswered(reply.delay);
  return reply.data;
}

/**
 * Tries until there is an answer or a refusal. Once `signal` has aborted, it never fails.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} signal
 * @param {(message: string) => void} [meanwhile] Is told of each failure.
 * @returns {Promise<T>}
 */
export async function persist(attempt, signal, meanwhile) {
  while (!signal.aborted) {
    try {
      return await attempt();
    } catch (problem) {
      if (signal.aborted) break;
      if (!(problem instanceof Unanswered)) throw problem;
      meanwhile?.(problem.message);
      await pause(1000, waking());
      await untilSeen(signal);
    }
  }
  return new Promise(() => {});
}

// crypto.randomUUID needs HTTPS, which a laptop at the table does not have.
export const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * One change, which is made only once even if it has to be sent again.
 * @param {string} command
 * @param {object} details
 */
export async function change(command, details, request = requestId()) {
  try {
    return await ask(command, { request, ...details });
  } catch (problem) {
    if (problem instanceof Refused) throw problem;
    await pause(500);
    return ask(command, { request, ...details });
  }
}
