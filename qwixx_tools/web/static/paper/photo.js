// Photos of sheets: showing what was read on one, and placing its sheets in the draft.

import { variables } from "../sheet/sheet.js";
import { h } from "../vendor/preact.js";
import { blankSheet, choiceFor, editionFor, isFilledIn, presentSheets } from "./draft.js";

/** @import { Draft, DraftSheet } from "./draft.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Area */
/** @typedef {{picture: string, area: Area, boxes: Record<string, Area>, isPad: boolean,
 *   shot: number}} PhotoData */
/** @typedef {{edition: string, crossed: string[], doubts: string[]}} Reading */
/**
 * @typedef {object} ScannedSheet As the "scan" command gives it.
 * @property {string | null} name
 * @property {boolean} has_tag
 * @property {boolean} has_markers
 * @property {string} edition
 * @property {string} rules
 * @property {string[]} crossed
 * @property {string[]} doubts
 * @property {Reading[]} readings One for each edition, if the picture leaves that open.
 * @property {string} picture
 * @property {Area} picture_area
 * @property {Record<string, Area>} boxes
 */

/** @param {{photo: PhotoData, states: Record<string, string>}} props */
export function Photo({ photo, states }) {
  const [left, top, width, height] = photo.area;
  const marks = Object.entries(photo.boxes).map(([id, box]) => {
    const style = {
      left: `${(100 * (box[0] - left)) / width}%`,
      top: `${(100 * (box[1] - top)) / height}%`,
      width: `${(100 * box[2]) / width}%`,
      height: `${(100 * box[3]) / height}%`,
    };
    return states[id] && h("span", { key: id, style, "data-read": states[id] });
  });
  return h(
    "div",
    { class: "photo", style: variables({ width, height }) },
    h("img", { src: photo.picture, alt: "" }),
    marks,
  );
}

/**
 * One box and a little around it, enlarged.
 * @param {{photo: PhotoData, id: string, name: string}} props
 */
export function CutOut({ photo, id, name }) {
  const [x, y, width, height] = photo.boxes[id];
  const viewBox = [x - width / 2, y - height / 3, 2 * width, (5 * height) / 3].join(" ");
  const [left, top, wholeWidth, wholeHeight] = photo.area;
  return h(
    "svg",
    { class: "cut-out", viewBox, role: "img", "aria-label": name },
    h("image", { href: photo.picture, x: left, y: top, width: wholeWidth, height: wholeHeight }),
    h("rect", { x: x - width / 10, y: y - height / 10, width: 1.2 * width, height: 1.2 * height }),
  );
}

/** @param {Draft} draft */
export const lastShot = (draft) =>
  Math.max(0, ...presentSheets(draft).map((sheet) => sheet.photo?.shot ?? 0));

/**
 * A sheet goes to the player on its name tag, or in the place of an earlier photo of it. Any other
 * takes the place of one from the shot that is retaken, or of an empty one.
 * @param {Draft} draft
 * @param {ScannedSheet[]} found
 * @param {number} shot
 * @returns {Draft}
 */
export function withScanned(draft, found, shot) {
  if (found.length === 0) return draft;
  const present = presentSheets(draft);
  /** @type {(DraftSheet | undefined)[]} */
  const places = [];
  for (const read of found) {
    const free = present.filter((sheet) => !places.includes(sheet));
    const named = free.find((sheet) => sheet.name.trim() === read.name);
    places.push(named ?? free.find((sheet) => isSameSheet(sheet, read)));
  }
  const retaken = present.filter((sheet) => sheet.photo?.shot === shot);
  const spare = [...retaken, ...present.filter((sheet) => !isFilledIn(sheet) && !sheet.photo)];
  found.forEach((read, index) => {
    const fits = (/** @type {DraftSheet} */ sheet) =>
      !places.includes(sheet) && !(read.has_tag && sheet.name);
    places[index] ??= spare.find(fits);
  });

  const scanned = found.map((read, index) => {
    const { edition, crossed, doubts, readings, picture, boxes } = read;
    const photo = { picture, area: read.picture_area, boxes, isPad: !read.has_markers, shot };
    const name = places[index]?.name || read.name || "";
    return { ...blankSheet(edition), name, crossed, doubts, readings, photo };
  });
  const told = found.find((read) => read.readings.length === 0);
  const chosen = { ...draft, ...(told && choiceFor(told.edition)) };
  const sheets = draft.sheets.map((sheet, place) => {
    if (places.includes(sheet)) return scanned[places.indexOf(sheet)];
    if (retaken.includes(sheet)) return { ...sheet, removed: true };
    const isBlank = !sheet.photo && !isFilledIn(sheet);
    return isBlank ? { ...sheet, edition: editionFor(chosen, place) } : sheet;
  });
  return { ...chosen, sheets: [...sheets, ...scanned.filter((_, index) => !places[index])] };
}

/**
 * Two players hardly ever share so many crosses.
 * @param {DraftSheet} sheet
 * @param {ScannedSheet} read
 */
function isSameSheet({ photo, crossed }, read) {
  const shared = crossed.filter((id) => read.crossed.includes(id)).length;
  const different = crossed.length + read.crossed.length - 2 * shared;
  return Boolean(photo) && shared >= 8 && different <= 2;
}
