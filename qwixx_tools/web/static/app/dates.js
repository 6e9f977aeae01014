// Days as people write them. The keeper writes them like "2026-03-06".

import { app, say } from "./setup.js";

export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} parts
 */
function written(day, parts) {
  // The browser's own English may put the day first.
  const locale = navigator.languages.find((tag) => tag.startsWith(`${app.lang}-`)) ?? app.lang;
  const year = day.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  /** @type {Intl.DateTimeFormatOptions} */
  const format = { day: "numeric", year, ...parts };
  try {
    return new Date(`${day}T12:00`).toLocaleDateString(locale, format);
  } catch {
    return day; // some systems give a language such as "en-US@posix"
  }
}

/** @param {string} day */
export const shortDate = (day) => (day ? written(day, { month: "short" }) : "");

/** @param {string} day */
export const longDate = (day) =>
  day ? written(day, { weekday: "long", month: "long" }) : say("history.no_date");
