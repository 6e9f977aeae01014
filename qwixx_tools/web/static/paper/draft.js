// Paper sheets that are typed in and not kept yet. They outlast a reload.

import { today } from "../app/dates.js";
import { useJob } from "../app/hooks.js";
import { forget, recall, remember } from "../app/memory.js";
import { Refused, requestId } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { countsFrom, totalFrom } from "../sheet/counts.js";
import { layoutOf } from "../sheet/layouts.js";
import { confirmed } from "../ui/dialog.js";
import { editionName, usualEdition } from "../ui/edition_fields.js";
import { useState } from "../vendor/hooks.js";

/** @import { GameView } from "../game/types.js" */
/** @import { PhotoData, Reading } from "./photo.js" */
/**
 * @typedef {object} DraftSheet
 * @property {string} name
 * @property {string | null} edition None for a shuffle whose number is not given yet.
 * @property {string[]} crossed
 * @property {string[]} doubts
 * @property {Reading[]} readings Of a photo, while it is open which edition this is.
 * @property {string[]} counts
 * @property {string} total
 * @property {string} entry Which of the three counts: "boxes", "counts" or "total".
 * @property {string} [unread] Why its photo could not be read, until it is tapped in.
 * @property {boolean} [removed]
 * @property {PhotoData} [photo]
 * @property {number} [shot] The photo that it was seen in. A retake has the same number.
 */
/**
 * @typedef {object} Draft
 * @property {string} request It names the draft, so that no two tabs can keep it twice.
 * @property {string} date
 * @property {string} [edited] The day.
 * @property {string} entry For new sheets.
 * @property {string} edition
 * @property {string} seed
 * @property {string | null} rules None until they are chosen.
 * @property {DraftSheet[]} sheets
 * @property {string} after The key of the evening's last game.
 * @property {boolean} keeping While that is unanswered.
 */
/** @typedef {(change: (draft: Draft) => Draft) => void} Update */

const DRAFT = "paper draft";

/** @returns {Draft} */
export function blankDraft() {
  const { edition, seed } = usualEdition();
  const settings = { date: today(), edition, seed, rules: null, entry: "boxes" };
  return { request: requestId(), ...settings, sheets: [], after: "", keeping: false };
}

/**
 * @param {string | null} edition
 * @returns {DraftSheet}
 */
export function blankSheet(edition, entry = "boxes") {
  const counts = ["", "", "", "", ""];
  return { name: "", edition, entry, crossed: [], doubts: [], readings: [], counts, total: "" };
}

/** @param {DraftSheet} sheet */
export const isFilledIn = (sheet) =>
  sheet.crossed.length > 0 || isInDoubt(sheet) || [sheet.total, ...sheet.counts].some(Boolean);

/** @param {DraftSheet} sheet */
export const isInDoubt = (sheet) =>
  sheet.doubts.length + sheet.readings.length > 0 || Boolean(sheet.unread);

/** @param {Draft} draft */
export const presentSheets = (draft) => draft.sheets.filter((sheet) => !sheet.removed);

/** @param {Draft} draft */
export const choiceOf = (draft) => ({ ...draft, rules: draft.rules ?? usualEdition().rules });

/**
 * What to choose in the form for a sheet of this edition.
 * @param {string} name
 */
export function choiceFor(name) {
  const [, shuffle, seed = ""] = name.match(/^(.*)-(\d+)$/) ?? [];
  return { edition: shuffle ?? app.pads.find(([pad]) => name.startsWith(pad))?.[0] ?? name, seed };
}

/**
 * The chosen edition, or for a pad of letters each in turn.
 * @param {Draft} draft
 * @param {number} place
 */
export function editionFor(draft, place) {
  const chosen = editionName(choiceOf(draft));
  if (app.shuffles.includes(chosen)) return null;
  const letters = app.families.find(([first]) => first.startsWith(`${chosen}-`));
  return letters?.[place % letters.length] ?? chosen;
}

/** @param {Draft} draft */
export function withAnotherSheet(draft) {
  const present = presentSheets(draft);
  const [last] = present.slice(-1);
  const edition = last?.photo ? last.edition : editionFor(draft, present.length);
  return { ...draft, sheets: [...draft.sheets, blankSheet(edition, draft.entry)] };
}

/** @returns {Draft} */
function loadDraft() {
  /** @type {Draft} */
  const draft = { ...blankDraft(), ...recall(DRAFT) };
  const sheets = draft.sheets.map((sheet) => ({ ...blankSheet(null), ...sheet }));
  // Names that were left from another day are for a game of today.
  const date = sheets.some(isFilledIn) || draft.edited === today() ? draft.date : today();
  return sheets.length > 0 ? { ...draft, date, sheets } : withAnotherSheet(draft);
}

/**
 * All the tabs of a browser show one draft, so none can overwrite another's.
 * @returns {[Draft, Update]}
 */
export function useDraft() {
  const [draft, setDraft] = useState(loadDraft);
  useJob((signal) => {
    /** @param {StorageEvent} event */
    function follow({ key, newValue }) {
      // Where another tab was the first to hear that it is kept, this one still goes to the result.
      if (key === DRAFT) setDraft((now) => (now.keeping && !newValue ? now : loadDraft()));
    }
    addEventListener("storage", follow, { signal });
  }, []);
  /** @type {Update} */
  function update(change) {
    const changed = change(loadDraft());
    saveDraft(changed);
    setDraft(changed);
  }
  return [draft, update];
}

/** @param {Draft} draft */
function saveDraft(draft) {
  const whole = { ...draft, edited: today() };
  if (remember(DRAFT, whole)) return;
  // A browser has little room, so the pictures last only as long as the page.
  const sheets = draft.sheets.map((sheet) => ({
    ...sheet,
    photo: sheet.photo && { ...sheet.photo, picture: "" },
  }));
  remember(DRAFT, { ...whole, sheets });
  remember(DRAFT, whole);
}

/** @param {Draft} draft */
export function forgetDraft(draft) {
  if (recall(DRAFT)?.request === draft.request) forget(DRAFT);
}

/** @param {Draft} draft */
export async function asRequest(draft) {
  const sheets = await Promise.all(presentSheets(draft).map(sheetAsRequest));
  return { rules: choiceOf(draft).rules, sheets };
}

/**
 * Crosses that the edition has no box for stay in the draft, in case choosing it was a slip.
 * @param {DraftSheet} sheet
 */
async function sheetAsRequest({ name, edition, entry, crossed, counts, total }) {
  if (!edition) throw new Refused(say("seed_needed"));
  if (entry === "total") return { name, edition, total: totalFrom(total) };
  const { can_count, spots } = await layoutOf(edition);
  if (entry === "counts" && can_count) return { name, edition, counts: countsFrom(counts) };
  return { name, edition, crossed: crossed.filter((id) => spots.some((spot) => spot.id === id)) };
}

/**
 * The same people, for the evening's next game.
 * @param {GameView} game
 */
export async function nextOnPaper(game) {
  const isInUse = loadDraft().sheets.some(isFilledIn);
  if (isInUse && !(await confirmed(say("draft_question"), say("clear")))) return;
  const { edition, seed } = choiceFor(game.seats[0].edition);
  const [{ has_boxes, counts }] = game.seats;
  const entry = has_boxes ? "boxes" : counts ? "counts" : "total";
  const sheets = game.seats.map((seat) => ({
    ...blankSheet(seat.edition, entry),
    name: seat.name,
  }));
  const settings = { date: game.date || today(), edition, seed, rules: game.rules, entry };
  saveDraft({ ...blankDraft(), ...settings, sheets, after: game.key });
  location.hash = "#/paper";
}
