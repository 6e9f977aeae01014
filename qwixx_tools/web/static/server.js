// Talking to the server, and what it told us at the start.

export const app = { lang: "en", words: {} };

// The server said no, so asking again would not help.
export class Refused extends Error {}

export function say(key, values = {}) {
  const [section, name] = key.includes(".") ? key.split(".") : ["page", key];
  return app.words[section][name].replace(/\{(\w+)\}/g, (_, field) => values[field]);
}

export async function call(path, body, signal) {
  const url = `/api/${path}${path.includes("?") ? "&" : "?"}lang=${app.lang}`;
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url, { method: body ? "POST" : "GET", body: sent, signal });
  if (response.ok) return response;
  const text = await response.text();
  const message = text.startsWith("{") ? JSON.parse(text).message : text;
  throw response.status < 500 ? new Refused(message) : new Error(message);
}

export const ask = async (...request) => (await call(...request)).json();

// crypto.randomUUID needs HTTPS, which a laptop at the table does not have.
export const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const layouts = new Map();

export async function layoutOf(edition, size = "standard") {
  const path = `layout?edition=${encodeURIComponent(edition)}&size=${size}`;
  const key = `${app.lang} ${path}`;
  if (!layouts.has(key)) layouts.set(key, await ask(path));
  return layouts.get(key);
}

export const ruleSets = () => Object.entries(app.words.rules);
