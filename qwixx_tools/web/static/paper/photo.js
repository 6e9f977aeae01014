// Photos of sheets: showing what was read on one, and placing its sheets in the draft.

import { variables } from "../sheet/sheet.js";
import { h } from "../vendor/preact.js";
import { blankSheet, choiceFor, editionFor, isFilledIn, presentSheets } from "./draft.js";

/** @import { Draft, DraftSheet } from "./draft.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Area */
/** @typedef {{picture: string, area: Area, boxes: Record<string, Area>, isPad: boolean,
 *   hasTag: boolean}} PhotoData */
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
  Math.max(0, ...presentSheets(draft).map((sheet) => sheet.shot ?? 0));

/**
 * A sheet that could not be read keeps its place in the draft, as a question.
 * @param {Draft} draft
 * @param {(ScannedSheet | string)[]} lying In their order. Of one that is not read, the reason.
 * @param {number} shot
 * @returns {Draft}
 */
export function withScanned(draft, lying, shot) {
  const present = presentSheets(draft);
  const retaken = present.filter((sheet) => sheet.shot === shot);
  // A photo of some of the sheets may catch the edge of another.
  const isPartial = retaken.length > 0 && retaken.length !== lying.length;
  const found = isPartial ? lying.filter((read) => typeof read !== "string") : lying;
  if (found.length === 0) return draft;
  const known = knownPlaces(found, present, shot);
  const places = withOtherPlaces(known, found, retaken, isPartial, present);
  const told = found.find((read) => typeof read !== "string" && read.readings.length === 0);
  const chosen = { ...draft, ...(typeof told === "object" && choiceFor(told.edition)) };
  const scanned = found.map((read, index) => {
    const place = places[index];
    if (typeof read === "string") {
      const blank = { ...blankSheet(editionFor(chosen, index)), name: place?.name ?? "", shot };
      return place && !place.unread && isFilledIn(place) ? place : { ...blank, unread: read };
    }
    const { edition, crossed, doubts, readings, picture, boxes, has_tag } = read;
    const isPad = !read.has_markers;
    const photo = { picture, area: read.picture_area, boxes, isPad, hasTag: has_tag };
    const name = place?.name || read.name || "";
    return { ...blankSheet(edition), name, crossed, doubts, readings, photo, shot };
  });
  const sheets = draft.sheets.flatMap((sheet, place) => {
    const index = places.indexOf(sheet);
    if (index < 0) {
      const isBlank = !sheet.photo && !isFilledIn(sheet);
      return isBlank ? { ...sheet, edition: editionFor(chosen, place) } : sheet;
    }
    // Crosses that give way to quite different ones can be put back.
    const isLost = !known[index] && scanned[index] !== sheet && sheet.crossed.length > 0;
    return isLost ? [scanned[index], { ...sheet, removed: true }] : scanned[index];
  });
  return { ...chosen, sheets: [...sheets, ...scanned.filter((_, index) => !places[index])] };
}

/**
 * A sheet goes to the player on its name tag, or in the place of an earlier photo of it.
 * @param {(ScannedSheet | string)[]} found
 * @param {DraftSheet[]} present
 * @param {number} shot
 */
function knownPlaces(found, present, shot) {
  /** @type {(DraftSheet | undefined)[]} */
  const places = [];
  for (const read of found) {
    const free = present.filter((sheet) => !places.includes(sheet));
    const known =
      typeof read === "string"
        ? undefined
        : (free.find((sheet) => sheet.name.trim() === read.name) ?? earlierPhoto(read, free, shot));
    places.push(known);
  }
  return places;
}

/**
 * The others take the places of a shot that is retaken whole, or of its one unread sheet, or empty
 * ones. Where that would be a guess they get none, and so no name until somebody gives them one.
 * @param {(DraftSheet | undefined)[]} known
 * @param {(ScannedSheet | string)[]} found
 * @param {DraftSheet[]} retaken
 * @param {boolean} isPartial
 * @param {DraftSheet[]} present
 */
function withOtherPlaces(known, found, retaken, isPartial, present) {
  const free = present.filter((sheet) => !known.includes(sheet));
  const unread = free.filter((sheet) => sheet.unread);
  let spare = free.filter((sheet) => !isFilledIn(sheet) && !sheet.photo);
  if (retaken.length > 0 && !isPartial) spare = free.filter((sheet) => retaken.includes(sheet));
  else if (unread.length > 0) {
    const unplaced = known.filter((place) => !place);
    spare = isPartial && unread.length === 1 && unplaced.length === 1 ? unread : [];
  }
  const places = [...known];
  found.forEach((read, index) => {
    const isNamed = typeof read !== "string" && read.has_tag;
    places[index] ??= spare.find((sheet) => !places.includes(sheet) && !(isNamed && sheet.name));
  });
  return places;
}

/**
 * Two players hardly ever share so many crosses. In a retake, less of a likeness is enough.
 * @param {ScannedSheet} read
 * @param {DraftSheet[]} sheets
 * @param {number} shot
 */
function earlierPhoto(read, sheets, shot) {
  const likenesses = sheets.map((sheet) => {
    const shared = sheet.crossed.filter((id) => read.crossed.includes(id)).length;
    const different = sheet.crossed.length + read.crossed.length - 2 * shared;
    return { sheet, shared, different };
  });
  return likenesses
    .sort((one, other) => one.different - other.different)
    .find(({ sheet, shared, different }) =>
      sheet.shot === shot ? shared > 2 * different : sheet.photo && shared >= 8 && different <= 2,
    )?.sheet;
}
