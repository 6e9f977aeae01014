// The only module that knows where the keeper is: here, behind HTTP. Another transport, such as
// a worker, exports the same three functions. Each throws if the keeper cannot be reached.

/**
 * @typedef {object} Reply It has one of these.
 * @property {any} [data] JSON, or a file: its `name`, its `blob` and what is said beside it.
 * @property {{code: string, message?: string}} [refusal] Asking again would not help.
 * @property {string} [delay] Why it cannot be answered now.
 */
/** @typedef {{lang: string, signal: AbortSignal, upload?: Blob}} Sending */

/**
 * One of the keeper's commands.
 * @param {string} command
 * @param {object} body
 * @param {Sending} sending
 */
export function sendCommand(command, body, { lang, signal, upload }) {
  const json = new Blob([JSON.stringify(body)]);
  const request = { method: "POST", signal, body: upload ? new Blob([json, upload]) : json };
  return fetchReply(`${command}?lang=${lang}&json_bytes=${json.size}`, request);
}

/**
 * The "game" command, once the game has another version than this one, or after a while.
 * @param {number} game
 * @param {number} version
 * @param {Sending} sending
 */
export function watchGame(game, version, { lang, signal }) {
  return fetchReply(`watch/${game}?lang=${lang}&after=${version}`, { signal });
}

/**
 * A `link` into the game, and a `picture` of its QR code. Where no phone can connect there is none.
 * @param {number} game
 * @param {Sending} sending
 */
export function fetchInvitation(game, { lang, signal }) {
  return fetchReply(`invitation/${game}?lang=${lang}`, { signal });
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<Reply>}
 */
async function fetchReply(path, request) {
  const response = await fetch(`api/${path}`, request);
  const file = response.headers.get("x-file");
  if (file)
    return { data: { ...JSON.parse(decodeURIComponent(file)), blob: await response.blob() } };
  if (response.ok) return { data: await response.json() };
  if (response.status === 400) return { refusal: await response.json() };
  if (response.status === 500) return { refusal: { code: "failed" } };
  if (response.status === 503) return { delay: (await response.json()).message };
  // A phone that is shut out gets in again with a new link, and its taps wait for that.
  if (response.status === 403) return { delay: await response.text() };
  throw new Error(response.statusText);
}
