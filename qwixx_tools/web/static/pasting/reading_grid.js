// How a table would be read: its first lines, with a role to pick above each column.
// It knows no kind of table. The roles, and the words for a result, are the caller's.

import { say } from "../app/setup.js";
import { Button, Buttons, classes } from "../ui/button.js";
import { Select } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { h } from "../vendor/preact.js";

/** @typedef {{place: string, label: string, header: string, role: string}} Column */
/** @typedef {{title: string, columns: Column[], lines: {cells: string[], is_counted: boolean}[]}} Grid */
/** @typedef {{answer: Record<string, string>, class: string | null, result: any}} OtherReading */
/**
 * @typedef {object} Question As the "read" command gives it.
 * @property {string[]} causes
 * @property {Grid[]} tables
 * @property {string[]} left_out
 * @property {any} result
 * @property {OtherReading[]} other_readings
 */
/**
 * @typedef {object} ReadingProps
 * @property {Question} question
 * @property {boolean} isStale A grid that outlived its text answers nothing.
 * @property {[role: string, label: string][]} roles Those that can be picked.
 * @property {(result: any, other?: OtherReading) => string} describe
 * @property {(grid: Grid, column: Column, role: string) => unknown} onRole
 * @property {(answer: Record<string, string>) => unknown} onAnswer
 * @property {() => unknown} onAccept
 * @property {() => unknown} [onReset] Without it, there is nothing to start over from.
 */

/** @param {ReadingProps} props */
export function ReadingGrid(props) {
  const { question, isStale: disabled, describe, onAnswer, onAccept, onReset } = props;
  const { causes, tables, left_out, result, other_readings } = question;
  const others = other_readings.map((other) =>
    h(
      Button,
      { class: "other-reading", disabled, onClick: () => onAnswer(other.answer) },
      describe(other.result, other),
    ),
  );
  const notices = causes.map((text) => h(Notice, { text, kind: result ? undefined : "bad" }));
  return h(
    "section",
    { class: "reading" },
    h("div", { role: "status" }, notices),
    tables.map((grid) => h(GridTable, { ...props, grid })),
    left_out.length > 0 &&
      h("p", { class: "soft" }, say("problems.passed_over", { parts: left_out.join(", ") })),
    result && h("p", { class: "result" }, describe(result)),
    h(
      Buttons,
      null,
      result && h(Button, { kind: "primary", disabled, onClick: onAccept }, say("reading.accept")),
      onReset && h(Button, { onClick: onReset }, say("clear")),
    ),
    others.length > 0 && [h("p", { class: "soft" }, say("reading.others")), others],
  );
}

/** @param {ReadingProps & {grid: Grid}} props */
function GridTable({ grid, roles, isStale, onRole }) {
  const { columns, lines } = grid;
  /** @type {[string, string][]} */
  const options = [["", say("reading.no_role")], ...roles];

  /** @param {Column} column */
  function roleCell(column) {
    // Any other role comes from the header alone.
    const canBePicked = options.some(([role]) => role === column.role);
    const onChange = (/** @type {string} */ role) => isStale || onRole(grid, column, role);
    const picker = h(Select, { label: column.label, options, value: column.role, onChange });
    return h("td", null, canBePicked && picker);
  }

  /**
   * @param {"th" | "td"} tag
   * @param {string[]} texts
   */
  const cells = (tag, texts) =>
    texts.map((text, index) =>
      h(tag, { class: classes(!columns[index].role && "unused"), title: text }, text),
    );
  const headers = columns.map(({ header }) => header);
  const body = lines.map((line) =>
    h("tr", { class: classes(!line.is_counted && "unused") }, cells("td", line.cells)),
  );
  return h(
    "div",
    {
      class: "scrolling",
      role: "group",
      tabIndex: 0,
      "aria-label": grid.title || say("roles.table"),
    },
    h(
      "table",
      null,
      grid.title && h("caption", null, grid.title),
      h(
        "thead",
        null,
        h("tr", null, columns.map(roleCell)),
        headers.some(Boolean) && h("tr", null, cells("th", headers)),
      ),
      h("tbody", null, body),
    ),
  );
}
