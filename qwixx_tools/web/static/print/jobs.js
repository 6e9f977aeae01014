// What can be printed, and which options each job shows.

import { app } from "../app/setup.js";

/**
 * @typedef {object} Job
 * @property {string} name
 * @property {string} what As the "print" command calls it.
 * @property {string[]} options Beside the look, the paper and the language.
 * @property {Partial<import("./form.js").PrintForm>} [usual] Where it differs from the other jobs.
 */

export const SHELVES = {
  for_playing: ["sheets", "large-print", "rules", "teach", "strategy"],
  for_a_club: ["event", "going-on"],
  for_a_class: ["worksheet", "odds", "class-pack", "unit", "tallies"],
};

const ON_SHEETS = ["edition", "rules", "players", "games", "title", "back", "imposition"];

/** @type {Record<string, Pick<Job, "options" | "usual">>} */
const SHEET_JOBS = {
  sheets: { options: [...ON_SHEETS, "sheets"] },
  "large-print": { options: [...ON_SHEETS, "sheets"], usual: { theme: "large-print" } },
  event: {
    options: [...ON_SHEETS, "table_size", "seating"],
    usual: { games: "3", table_size: "4" },
  },
  "going-on": { options: [...ON_SHEETS, "table_size", "seating", "results"] },
};

const FOR_THE_COPIER = ["class-pack", "unit"];

/**
 * @param {string} name
 * @returns {Job | undefined}
 */
export function jobNamed(name) {
  if (!Object.values(SHELVES).flat().includes(name)) return undefined;
  if (name in SHEET_JOBS) return { name, what: "sheets", ...SHEET_JOBS[name] };
  const usual = FOR_THE_COPIER.includes(name) ? { theme: "mono", versions: "2" } : {};
  return { name, what: name, options: app.handouts[name].uses, usual };
}

/** @param {string} name A job's, or "look-" and a theme's. */
export const pictureOf = (name) => new URL(`pictures/${name}.webp`, import.meta.url).href;
