// The page's end of the worker.

import { say } from "../app/setup.js";

/** @import { News, Reply, Sending } from "./types.js" */

/** It sends "change". */
export const status = Object.assign(new EventTarget(), {
  /** @type {number | null} */
  progress: 0,
  isAwaited: false,
  games: 0,
  hasKept: false,
});

// Nobody is looking at the place where this one's answer will go.
const UNAWAITED = "open-games";

/** @type {Map<number, {command: string, resolve: (reply: Reply) => void}>} */
const unanswered = new Map();
const otherTabs = new BroadcastChannel("qwixx games");
let change = new AbortController();
let lastId = 0;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => receive(data);
otherTabs.onmessage = wakeWatchers;

/** Aborts when this tab or another has changed a game. */
export const gamesChanged = () => change.signal;

function wakeWatchers() {
  change.abort();
  change = new AbortController();
}

/** @param {News} news */
function receive({ id = 0, reply, trouble, isChanged, ...facts }) {
  const answer = trouble ? { delay: say(`site.${trouble}`) } : reply;
  if (answer) unanswered.get(id)?.resolve(answer);
  unanswered.delete(id);
  if (isChanged) {
    otherTabs.postMessage("changed");
    wakeWatchers();
  }
  show(isChanged ? { ...facts, hasKept: true } : facts);
}

/** @param {Partial<typeof status>} facts */
function show(facts) {
  const isAwaited = [...unanswered.values()].some(({ command }) => command !== UNAWAITED);
  Object.assign(status, facts, { isAwaited }).dispatchEvent(new Event("change"));
}

/**
 * A worker that is slow is still there, so only a preview is ever given up.
 * @param {string} command
 * @param {any} body
 * @param {Sending} sending
 * @returns {Promise<Reply>}
 */
export function callKeeper(command, body, { lang, signal, upload }) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    unanswered.set(id, { command, resolve });
    worker.postMessage({ id, command, body: JSON.stringify(body), lang, upload });
    show({});
    if (command !== "print") return;
    signal.addEventListener("abort", () => {
      worker.postMessage({ dropped: id });
      unanswered.delete(id);
      reject(signal.reason);
    });
  });
}
