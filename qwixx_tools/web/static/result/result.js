// What the referee says of a game.

import { say, signed } from "../app/setup.js";
import { classes } from "../ui/button.js";
import { h } from "../vendor/preact.js";

/** @typedef {{severity: string, message: string}} FindingView */
/**
 * @typedef {object} SheetResult
 * @property {string} name
 * @property {number} place
 * @property {number} total
 * @property {string[]} working
 * @property {FindingView[]} findings
 * @property {string[]} wrong
 * @property {string[]} void
 */
/**
 * @typedef {object} Result
 * @property {string | null} outcome
 * @property {string[]} verdict
 * @property {FindingView[]} findings
 * @property {SheetResult[]} sheets
 */

/** @param {{findings: FindingView[]}} props */
export function Findings({ findings }) {
  return findings.map(({ severity, message }) =>
    h(
      "p",
      { class: `finding ${severity}` },
      h("b", null, `${say(`results.${severity}`)}. `),
      message,
    ),
  );
}

/** @param {{result: Result}} props */
export function Results({ result }) {
  const ranked = [...result.sheets].sort((one, other) => one.place - other.place);
  const cards = ranked.map((sheet) => h(SheetCard, { sheet, hasPlace: ranked.length > 1 }));
  return h(
    "section",
    { class: "results" },
    result.verdict.map((paragraph) => h("p", { class: "verdict" }, paragraph)),
    h(Findings, { findings: result.findings }),
    h("ol", { class: "cards" }, cards),
  );
}

/** @param {{sheet: SheetResult, hasPlace: boolean}} props */
function SheetCard({ sheet, hasPlace }) {
  const working = sheet.working.map((line) => h("span", null, line));
  return h(
    "li",
    { class: "card" },
    h(
      "h3",
      null,
      hasPlace && h("span", { class: classes("place", sheet.place === 1 && "first") }, sheet.place),
      h("span", { class: "player" }, sheet.name),
      h("b", { class: "total" }, signed(sheet.total)),
    ),
    h("p", { class: "working" }, working),
    h(Findings, { findings: sheet.findings }),
  );
}
