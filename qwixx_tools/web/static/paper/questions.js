// Asking about what a photo leaves open.

import { editionTitle, say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { h } from "../vendor/preact.js";
import { CutOut } from "./photo.js";

/** @import { Layout } from "../sheet/layouts.js" */
/** @import { DraftSheet } from "./draft.js" */
/** @typedef {{text: string, changes: Partial<DraftSheet>}} Answer */

/**
 * @param {DraftSheet} sheet
 * @param {string[]} boxes
 * @param {string[]} crossed Those among them that are.
 */
export function settled(sheet, boxes, crossed) {
  const isOther = (/** @type {string} */ id) => !boxes.includes(id);
  return {
    unread: "",
    doubts: sheet.doubts.filter(isOther),
    crossed: [...sheet.crossed.filter(isOther), ...crossed],
  };
}

/**
 * @param {{sheet: DraftSheet, layout: Layout,
 *   onChange: (changes: Partial<DraftSheet>) => void}} props
 */
export function Questions({ sheet, layout, onChange }) {
  /**
   * @param {string} text
   * @param {Answer[]} answers
   * @param {{id: string, name: string}} [box] To show beside it.
   */
  function question(text, answers, box) {
    const { photo } = sheet;
    const buttons = answers.map((one) =>
      h(Button, { onClick: () => onChange(one.changes) }, one.text),
    );
    return h(
      "div",
      { key: text, class: "doubt" },
      box && photo?.picture && photo.boxes[box.id] && h(CutOut, { photo, ...box }),
      h(Notice, { text }, buttons),
    );
  }

  if (sheet.unread) {
    const tapIn = { text: say("entry.tap_in"), changes: { unread: "" } };
    return question(say("entry.unread", { why: sheet.unread }), [tapIn]);
  }

  // Which boxes are in doubt depends on the edition, so that comes first.
  if (sheet.readings.length > 0) {
    const editions = sheet.readings.map((reading) => ({
      text: editionTitle(reading.edition),
      changes: { ...reading, readings: [] },
    }));
    editions.sort((one, other) => one.text.localeCompare(other.text));
    return question(say("entry.which_edition"), editions);
  }

  const penalties = layout.spots.map(({ id }) => id).filter((id) => id.startsWith("penalties:"));
  const asksForCount = penalties.filter((id) => sheet.doubts.includes(id)).length > 1;
  const counts = [0, ...penalties.map((_, index) => index + 1)].map((count) => ({
    text: String(count),
    changes: settled(sheet, penalties, penalties.slice(0, count)),
  }));
  const boxes = layout.spots.filter(
    ({ id }) => sheet.doubts.includes(id) && !(asksForCount && penalties.includes(id)),
  );
  return [
    boxes.map(({ id, name }) => {
      const answers = [
        { text: say("yes"), changes: settled(sheet, [id], [id]) },
        { text: say("no"), changes: settled(sheet, [id], []) },
      ];
      return question(say("doubt", { name }), answers, { id, name });
    }),
    asksForCount && question(say("entry.how_many_penalties"), counts),
  ];
}
