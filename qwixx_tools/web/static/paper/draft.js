// Paper sheets that are typed in and not kept yet. They outlast a reload.

import { forget, recall, remember } from "../app/memory.js";
import { Refused } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { countsFrom } from "../sheet/counts.js";
import { layoutOf } from "../sheet/layouts.js";
import { confirmed } from "../ui/dialog.js";
import { editionName, usualEdition } from "../ui/edition_fields.js";

/** @import { GameView } from "../game/types.js" */
/** @import { PhotoData } from "./photo.js" */
/**
 * @typedef {object} DraftSheet
 * @property {string} name
 * @property {string | null} edition None for a shuffle whose number is not given yet.
 * @property {string[]} crossed
 * @property {string[]} doubts
 * @property {string[]} counts
 * @property {boolean} byCounts
 * @property {boolean} [removed]
 * @property {PhotoData} [photo]
 */
/**
 * @typedef {object} Draft
 * @property {string} edition
 * @property {string} seed
 * @property {string | null} rules None until they are chosen.
 * @property {DraftSheet[]} sheets
 * @property {string} after The key of the evening's last game.
 * @property {string | null} keeping The request that keeps it, while that is unanswered.
 */

const DRAFT = "paper draft";

/** @returns {Draft} */
export function blankDraft() {
  const { edition, seed } = usualEdition();
  return { edition, seed, rules: null, sheets: [], after: "", keeping: null };
}

/**
 * @param {string | null} edition
 * @returns {DraftSheet}
 */
export function blankSheet(edition, byCounts = false) {
  return { name: "", edition, crossed: [], doubts: [], counts: ["", "", "", "", ""], byCounts };
}

/** @param {DraftSheet} sheet */
export const isFilledIn = (sheet) =>
  Boolean(sheet.photo) || sheet.crossed.length > 0 || sheet.counts.some(Boolean);

/** @param {Draft} draft */
export const presentSheets = (draft) => draft.sheets.filter((sheet) => !sheet.removed);

/** @param {Draft} draft */
export const choiceOf = (draft) => ({ ...draft, rules: draft.rules ?? usualEdition().rules });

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
  return { ...draft, sheets: [...draft.sheets, blankSheet(edition, last?.byCounts)] };
}

/** @returns {Draft} */
export function loadDraft() {
  const draft = recall(DRAFT) ?? blankDraft();
  return draft.sheets.length > 0 ? draft : withAnotherSheet(draft);
}

/** @param {Draft} draft */
export function saveDraft(draft) {
  if (remember(DRAFT, draft)) return;
  // A browser has little room, and what was read matters more than the pictures.
  const sheets = draft.sheets.map((sheet) => ({
    ...sheet,
    photo: sheet.photo && { ...sheet.photo, picture: "" },
  }));
  remember(DRAFT, { ...draft, sheets });
}

/** @param {Draft} draft */
export function forgetDraft(draft) {
  if (recall(DRAFT)?.keeping === draft.keeping) forget(DRAFT);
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
async function sheetAsRequest({ name, edition, crossed, counts, byCounts }) {
  if (!edition) throw new Refused(say("seed_needed"));
  const { can_count, spots } = await layoutOf(edition);
  if (byCounts && can_count) return { name, edition, counts: countsFrom(counts) };
  return { name, edition, crossed: crossed.filter((id) => spots.some((spot) => spot.id === id)) };
}

/**
 * The same people, for the evening's next game.
 * @param {GameView} game
 */
export async function nextOnPaper(game) {
  const isInUse = loadDraft().sheets.some(isFilledIn);
  if (isInUse && !(await confirmed(say("draft_question"), say("clear")))) return;
  const first = game.seats[0].edition;
  const [, shuffle, seed = ""] = first.match(/^(.*)-(\d+)$/) ?? [];
  const edition = shuffle ?? app.pads.find(([pad]) => first.startsWith(pad))?.[0] ?? first;
  const sheets = game.seats.map((seat) => ({
    ...blankSheet(seat.edition, Boolean(seat.counts)),
    name: seat.name,
  }));
  saveDraft({ ...blankDraft(), edition, seed, rules: game.rules, sheets, after: game.key });
  location.hash = "#/paper";
}
