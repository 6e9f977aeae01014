// Photos of sheets: showing what was read on one, and placing its sheets in the draft.

import { variables } from "../sheet/sheet.js";
import { h } from "../vendor/preact.js";
import { blankSheet, isFilledIn, presentSheets } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Area */
/** @typedef {{picture: string, area: Area, boxes: Record<string, Area>, isPad: boolean}} PhotoData */
/**
 * @typedef {object} ScannedSheet As the "scan" command gives it.
 * @property {string | null} name
 * @property {boolean} has_tag
 * @property {boolean} has_markers
 * @property {string} edition
 * @property {string} rules
 * @property {string[]} crossed
 * @property {string[]} doubts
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
 * A sheet with a name tag goes to that player. Any other takes the place of an empty one.
 * @param {Draft} draft
 * @param {ScannedSheet[]} found
 * @returns {Draft}
 */
export function withScanned(draft, found) {
  const [sheets, present] = [[...draft.sheets], presentSheets(draft)];
  const tagged = found.map((read) => present.find((sheet) => sheet.name.trim() === read.name));
  const empty = present.filter((sheet) => !isFilledIn(sheet) && !tagged.includes(sheet));
  found.forEach((read, index) => {
    const { edition, crossed, doubts, picture, boxes } = read;
    const isFree = (/** @type {typeof present[0]} */ sheet) =>
      sheets.includes(sheet) && !(read.has_tag && sheet.name);
    const place = tagged[index] ?? empty.find(isFree);
    const photo = { picture, area: read.picture_area, boxes, isPad: !read.has_markers };
    const sheet = { ...blankSheet(edition), name: place?.name ?? "", crossed, doubts, photo };
    if (place && sheets.includes(place)) sheets[sheets.indexOf(place)] = sheet;
    else sheets.push(sheet);
  });
  return { ...draft, sheets };
}
