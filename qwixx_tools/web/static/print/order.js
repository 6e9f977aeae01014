// The "print" command for what has been chosen.

import { ask, Refused, SLOW } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { usePasting } from "../pasting/pasting.js";
import { SUMS } from "./form.js";
import { levelsOf } from "./levels.js";

/** @import { NamedFile } from "../app/files.js" */
/** @import { Pasting, Pupil } from "../pasting/pasting.js" */
/** @import { Choices } from "./form.js" */
/** @typedef {{name: string, part: string, pages: number}} FileInJob */
/** @typedef {NamedFile & {files: FileInJob[], notes: string[]}} Printed */
/** @typedef {ReturnType<typeof useOrder>} Order */

/** @param {Choices} choices */
export function useOrder(choices) {
  const { job, form, has, uploads } = choices;
  const players = usePasting("names", form.players, `print ${job.name}`);
  const counted = has("tallies") && form.tallies !== SUMS ? form.tallies : "";
  const tallies = usePasting("tallies", counted, "tallies", form.edition);
  return {
    players,
    tallies,
    /** What the files depend on. */
    inputs: [
      JSON.stringify([{ ...form, setUsedAt: 0, dpi: 0 }, choices.paper]),
      players.key,
      tallies.key,
      uploads,
    ],
    /**
     * @param {{file: number, page?: number, dpi?: number}} part Without a page, the whole file.
     * @returns {Promise<Printed>}
     */
    async print(part) {
      const { pupils = [] } = await players.read();
      await tallies.read();
      requireEnough(choices, pupils, counted);
      const body = { ...bodyOf(choices, pupils, tallies), ...part };
      // A screen takes no toner.
      if (job.name === "unit" && part.file === SLIDES && form.theme === job.usual?.theme)
        body.theme = "color";
      const upload = new Blob(uploads.map(({ file }) => file));
      return ask("print", body, { upload, patience: SLOW });
    },
  };
}

const SLIDES = 2; // among a unit's files

/**
 * Whether the job is drawn by lot, so that another set would differ.
 * @param {Choices} choices
 */
export function isByLot({ form, has }) {
  const isShuffled = has("edition") && app.shuffles.includes(form.edition);
  return has("seed") || isShuffled || (has("seating") && form.next === "lot");
}

/**
 * @param {Choices} choices
 * @param {Pupil[]} pupils
 * @param {string} tallies
 */
function requireEnough({ job, has, uploads }, pupils, tallies) {
  const lacks = (/** @type {string} */ what) => new Refused(say(`print.needs_${what}`), "not_yet");
  if (has("results") && !uploads.some(({ role }) => role === "results")) throw lacks("results");
  if (["event", "class-pack"].includes(job.name) && pupils.length < 2) throw lacks("names");
  if (has("tallies") && !tallies.trim()) throw lacks("tallies");
}

/**
 * Only what the job has shown, as a hidden field must change nothing. Empty ones are left out.
 * @param {Choices} choices
 * @param {Pupil[]} pupils
 * @param {Pasting} tallies
 */
function bodyOf({ job, form, has, uploads, lang, paper }, pupils, tallies) {
  const number = (/** @type {string} */ text) => (text === "" ? undefined : Number(text));
  const isFinal = form.next === "final";
  /** @type {Record<string, object>} */
  const byOption = {
    edition: { edition: form.edition },
    rules: { rules: form.rules },
    players: { players: pupils.map(({ name }) => name) },
    title: { title: form.title },
    sheets: { sheets: number(form.sheets) },
    games: { games: form.next === "lot" ? number(form.games) : undefined },
    table_size: { table_size: isFinal ? undefined : number(form.table_size) },
    results: {
      ...(isFinal ? { final: Number(form.final) } : { seat_by: form.next }),
      by: form.by,
      names_differ: form.names_differ,
    },
    back: form.back ? { back: "rules", duplex: form.duplex, side: form.side } : {},
    imposition: {
      markers: form.markers,
      print_shop: form.print_shop,
      ...(!form.print_shop && { per_page: number(form.per_page), gap: number(form.gap) }),
    },
    level: { level: Number(form.level), levels: levelsOf(pupils, form.ownLevels) },
    topic: { topic: form.topic || undefined },
    versions: { versions: number(form.versions) },
    tallies: {
      tallies: tallies.said.text,
      answers: tallies.said.answers,
      accept: tallies.said.accept,
    },
    group: { group: form.group },
  };
  return {
    what: job.what,
    theme: form.theme,
    lang,
    paper: paper === "other" ? form.size : paper,
    seed: number(form.seed),
    tables: pupils.map(({ table }) => table),
    uploads: uploads.map(({ role, file }) => ({ role, name: file.name, size: file.size })),
    ...Object.assign(
      {},
      ...Object.keys(byOption)
        .filter(has)
        .map((option) => byOption[option]),
    ),
  };
}
