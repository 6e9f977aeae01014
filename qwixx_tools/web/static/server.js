// Talking to the server, and what it told us at the start. No other module knows an address.

export const app = { lang: "en", words: {} };

// The server said no, so asking again would not help. After any other error it may.
export class Refused extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export class Unanswered extends Error {}

export function say(key, values = {}) {
  const [section, name] = key.includes(".") ? key.split(".") : ["page", key];
  return (app.words[section]?.[name] ?? "").replace(/\{(\w+)\}/g, (_, field) => values[field]);
}

export const SLOW = 180_000; // milliseconds for a print job, a photo or a long history

// One of the keeper's commands. Named bytes come back as their `name` and details, with a `url`.
export function ask(command, body = {}, { upload, ...options } = {}) {
  const json = JSON.stringify(body);
  return upload ? send(command, { body: json }, upload, options) : send(command, {}, json, options);
}

// The game, as soon as it has another version than this one, or after a while.
export const awaitGame = (id, version, options) => send(`watch/${id}`, { after: version }, undefined, options);

// A `link` into the game and a `picture` of its QR code. There is none where no phone can connect.
export const invitationTo = (id) => send(`invitation/${id}`, {});

async function answerIn(response) {
  const file = response.headers.get("x-file");
  if (!file) return response.json();
  return { ...JSON.parse(decodeURIComponent(file)), url: URL.createObjectURL(await response.blob()) };
}

// It is given up when any of `signals` aborts.
async function send(path, query, body, { signals = [], patience = 8000 } = {}) {
  const url = `/api/${path}?${new URLSearchParams({ ...query, lang: app.lang })}`;
  const limit = new AbortController();
  pause(patience, ...signals, limit.signal).then(() => limit.abort());
  let status, text;
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, signal: limit.signal });
    if (response.ok) return await answerIn(response);
    [status, text] = [response.status, await response.text()];
  } catch {
    throw new Unanswered(say("offline"));
  } finally {
    limit.abort();
  }
  const { message, code } = text.startsWith("{") ? JSON.parse(text) : {};
  if (status === 500) throw new Refused(say("failed"));
  if (code && status < 500) throw new Refused(message, code);
  // A phone that is shut out gets in again with a new link, and its taps wait for that.
  throw new Unanswered(message ?? (status === 403 ? text : say("offline")));
}

// Tries until there is an answer or a refusal, and tells `meanwhile` of each failure.
export async function persist(attempt, signal, meanwhile) {
  for (;;) {
    try {
      return await attempt();
    } catch (problem) {
      if (signal.aborted) return new Promise(() => {});
      if (!(problem instanceof Unanswered)) throw problem;
      meanwhile?.(problem.message);
      await pause(1000, waking());
      while (document.hidden && !signal.aborted) await pause(Infinity, waking(), signal);
    }
  }
}

// crypto.randomUUID needs HTTPS, which a laptop at the table does not have.
export const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// One change, which is made only once even if it has to be sent again.
export function change(command, details, request = requestId()) {
  const attempt = () => ask(command, { request, ...details });
  return attempt().catch((problem) => (problem instanceof Refused ? Promise.reject(problem) : pause(500).then(attempt)));
}

// Ends early when any of `signals` aborts.
export function pause(milliseconds, ...signals) {
  return new Promise((resolve) => {
    const timer = milliseconds < Infinity && setTimeout(end, milliseconds);
    function end() {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener("abort", end);
      resolve();
    }
    for (const signal of signals) signal.addEventListener("abort", end);
    if (signals.some((signal) => signal.aborted)) end();
  });
}

let alarm = new AbortController();

// Aborts when the page is shown, hidden, thawed or back on a network. Old connections may be dead then.
export const waking = () => alarm.signal;

export function wake() {
  const rung = alarm;
  alarm = new AbortController();
  rung.abort();
}

for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, wake);
for (const event of ["online", "pageshow"]) addEventListener(event, wake);

// Shows what `load` gives, now and after each waking or `every` so often, while the page is seen.
export async function keepFresh(load, signal, meanwhile, every = Infinity) {
  while (!signal.aborted) {
    const woken = waking();
    await persist(load, signal, meanwhile);
    await pause(every, woken, signal);
    while (document.hidden && !signal.aborted) await pause(Infinity, waking(), signal);
  }
}

const layouts = new Map();

export const knownLayout = (edition) => layouts.get(`${app.lang} ${edition}`);

export async function layoutOf(edition) {
  const key = `${app.lang} ${edition}`;
  const layout = layouts.get(key) ?? (await ask("layout", { edition }));
  if (!layouts.has(key)) layouts.set(key, layout);
  return layouts.get(key);
}
