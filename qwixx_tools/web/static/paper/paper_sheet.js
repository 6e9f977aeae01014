// One paper sheet of a draft.

import { useAnswer } from "../app/hooks.js";
import { app, editionTitle, say, signed } from "../app/setup.js";
import { Findings } from "../result/result.js";
import { CountFields, TotalField } from "../sheet/counts.js";
import { layoutOf } from "../sheet/layouts.js";
import { Legend, PointsTable, Sheet } from "../sheet/sheet.js";
import { Button, Buttons } from "../ui/button.js";
import { NameField, Select } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { h } from "../vendor/preact.js";
import { isFilledIn, isInDoubt } from "./draft.js";
import { Photo } from "./photo.js";
import { Questions, settled } from "./questions.js";

/** @import { SheetResult } from "../result/result.js" */
/** @import { Layout } from "../sheet/layouts.js" */
/** @import { DraftSheet } from "./draft.js" */
/**
 * @typedef {object} PaperSheetProps
 * @property {DraftSheet} sheet
 * @property {(changes: Partial<DraftSheet>) => void} onChange
 * @property {DraftSheet[]} others Those that have a name.
 * @property {(other: DraftSheet) => void} onGive This sheet is that player's.
 * @property {SheetResult} [result]
 */

/** @param {PaperSheetProps} props */
export function PaperSheet(props) {
  const { sheet, onChange, result, others, onGive } = props;
  const { edition } = sheet;
  const { value: layout } = useAnswer(async () => edition && layoutOf(edition), [edition]);
  if (sheet.removed) {
    return h(
      Notice,
      { text: say("removed", { name: sheet.name || say("a_sheet") }) },
      h(Button, { onClick: () => onChange({ removed: false }) }, say("put_back")),
    );
  }
  return h(
    "section",
    { class: "paper-sheet" },
    h(
      "div",
      { class: "paper-head" },
      h(NameField, {
        label: say("sheet.name"),
        placeholder: " ",
        value: sheet.name,
        onChange: (name) => onChange({ name }),
      }),
      sheet.entry === "total"
        ? h(TotalField, {
            label: say("sums.total"),
            value: sheet.total,
            onChange: (total) => onChange({ total }),
          })
        : h("b", { class: "sum" }, result && !isInDoubt(sheet) ? signed(result.total) : "…"),
      h(Button, {
        icon: "trash",
        label: say("remove"),
        onClick: () => onChange({ removed: true }),
      }),
    ),
    sheet.photo &&
      others.length > 0 &&
      h(
        "div",
        { class: "give" },
        h("span", { class: "soft" }, say("entry.give_to")),
        others.map((other) =>
          h(Button, { key: other.name, onClick: () => onGive(other) }, other.name),
        ),
      ),
    sheet.photo?.hasTag && !sheet.name && h(Notice, { text: say("entry.name_unknown") }),
    !edition && h(Notice, { text: say("seed_needed") }),
    layout && sheet.entry !== "total" && h(Entry, { ...props, layout }),
    result &&
      !isInDoubt(sheet) &&
      isFilledIn(sheet) && [
        h(
          "p",
          { class: "working" },
          result.working.map((line) => h("span", null, line)),
        ),
        h(Findings, { findings: result.findings }),
      ],
    layout && h(Buttons, null, h(Options, { ...props, layout })),
  );
}

/** @param {PaperSheetProps & {layout: Layout}} props */
function Entry({ sheet, onChange, result, layout }) {
  const { crossed, doubts, photo } = sheet;
  if (sheet.entry === "counts" && layout.can_count) {
    return h(CountFields, {
      layout,
      value: sheet.counts,
      onChange: (counts) => onChange({ counts }),
    });
  }

  const states = Object.fromEntries([
    ...crossed.map((id) => [id, "crossed"]),
    ...doubts.map((id) => [id, "doubt"]),
  ]);
  return [
    h(Questions, { sheet, onChange, layout }),
    photo?.picture && h(Photo, { photo, states }),
    h(
      Sheet,
      {
        layout,
        label: sheet.name,
        states,
        wrong: result?.wrong,
        voided: result?.void,
        onTap: ({ id }) => onChange(settled(sheet, [id], states[id] === "crossed" ? [] : [id])),
      },
      h(PointsTable, { layout }),
    ),
    h(Legend, { layout }),
  ];
}

/** @param {PaperSheetProps & {layout: Layout}} props */
function Options({ sheet: { photo, edition, readings }, onChange }) {
  if (!edition) return null;
  if (photo) {
    const takenAs = say("taken_as", { edition: editionTitle(edition) });
    return photo.isPad && readings.length === 0 && h("p", { class: "soft" }, takenAs);
  }
  const family = app.families.find((names) => names.length > 1 && names.includes(edition));
  return [
    family &&
      h(Select, {
        label: say("edition"),
        hideLabel: true,
        name: "letter",
        options: app.editions.filter(([name]) => family.includes(name)),
        value: edition,
        onChange: (edition) => onChange({ edition }),
      }),
  ];
}
