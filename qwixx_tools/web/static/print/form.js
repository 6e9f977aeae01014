// What has been chosen for a job. Each job remembers its own, so that none spoils the next.

import { useRemembered } from "../app/hooks.js";
import { recall, remember } from "../app/memory.js";
import { app } from "../app/setup.js";
import { usualEdition } from "../ui/edition_fields.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";

/** @import { Job } from "./jobs.js" */
/** @import { OwnLevels } from "./levels.js" */
/** @typedef {ReturnType<typeof blankForm>} PrintForm */
/** @typedef {ReturnType<typeof usePrintForm>} Choices */
/** @typedef {{role: "font" | "results", file: File}} Upload */

export const LARGEST_SEED = 9999;
export const SUMS = "group,2,3,4,5,6,7,8,9,10,11,12\n";

const PAPER = "usual paper";
// A set lasts for a day's work, so that a key agrees with the pages that were printed before it.
const LIFE_OF_A_SET = 12 * 3600 * 1000;

/** Numbers are text here, as their fields may be empty. */
function blankForm() {
  return {
    ...usualEdition(),
    setUsedAt: 0,
    /** The set before this one, whose key may still be wanted. */
    earlierSeed: "",
    theme: "color",
    /** Empty for the usual paper, or "other" for `size`. */
    paper: "",
    size: "150x200mm",
    /** A language that was picked holds until the page's own is changed. */
    language: { picked: "", onPage: "" },
    players: "",
    title: "",
    sheets: "",
    games: "",
    table_size: "",
    next: "lot",
    final: "4",
    by: "wins",
    names_differ: false,
    back: false,
    duplex: "long-edge",
    side: "both",
    per_page: "",
    gap: "",
    print_shop: false,
    markers: true,
    level: "2",
    /** @type {OwnLevels} */
    ownLevels: { names: [], changed: {} },
    topic: "",
    versions: "1",
    tallies: SUMS,
    group: "",
    dpi: "200",
  };
}

/** @returns {string} */
export const usualPaper = () => recall(PAPER) ?? app.paper;

/**
 * @param {string} last
 * @returns {Partial<PrintForm>}
 */
function newSet(last) {
  const seed = String(1 + Math.floor(Math.random() * LARGEST_SEED));
  return seed === last ? newSet(last) : { seed, earlierSeed: last, setUsedAt: Date.now() };
}

/** @param {Job} job */
export function usePrintForm(job) {
  const usual = { ...blankForm(), ...job.usual };
  const [form, set] = useRemembered(`print ${job.name}`, usual);
  const [uploads, setUploads] = useState(/** @type {Upload[]} */ ([]));
  useLayoutEffect(() => {
    const isOld = Date.now() - form.setUsedAt > LIFE_OF_A_SET;
    set(isOld ? newSet(form.seed) : { setUsedAt: Date.now() });
  }, []);

  return {
    job,
    form,
    set,
    uploads,
    setUploads,
    lang: form.language.onPage === app.lang ? form.language.picked : app.lang,
    paper: form.paper || usualPaper(),
    /** @param {string} option */
    has: (option) => job.options.includes(option),
    renew: () => set(newSet(form.seed)),
    /** @param {string} paper Office paper is the printer's, and so stays for every job. */
    pickPaper(paper) {
      const isOfficePaper = paper === "a4" || paper === "letter";
      if (isOfficePaper) remember(PAPER, paper);
      set({ paper: isOfficePaper ? "" : paper });
    },
    reset() {
      set({ ...usual, ...newSet(form.seed), earlierSeed: "" });
      setUploads([]);
    },
  };
}
