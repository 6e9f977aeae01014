// How a table would be read: its first lines, with a role to pick above each column.
// It knows no kind of table. The roles, and the words for a result, are the caller's.

import { button, field, fill, h, notice, select } from "./dom.js";
import { say } from "./server.js";

// `question` is as the `read` command gives it. `roles` has [role, label] for those that can be picked.
// `describe` puts a result into words. Without `onReset` there is nothing to start over from.
export function showReading(element, question, { roles, describe, onRole, onAnswer, onAccept, onReset }) {
  const choices = [["", say("reading.no_role")], ...roles];

  function roleCell(table, column) {
    // Such a role comes from the header alone.
    if (!choices.some(([role]) => role === column.role)) return h("td");
    const picker = select("", choices, column.role);
    picker.onchange = () => onRole(table, column, picker.value);
    return h("td", {}, field(column.label, picker));
  }

  function grid(table) {
    const { columns, lines } = table;
    const cell = (tag, text, at) => h(`${tag}.${columns[at].role ? "" : "unused"}`, { title: text }, text);
    const headers = columns.some(({ header }) => header) && h("tr", {}, columns.map(({ header }, at) => cell("th", header, at)));
    const head = h("thead", {}, h("tr", {}, columns.map((column) => roleCell(table, column))), headers);
    const body = lines.map((line) => h(`tr.${line.is_counted ? "" : "unused"}`, {}, line.cells.map((text, at) => cell("td", text, at))));
    return h(".scrolling", {}, h("table", {}, head, h("tbody", {}, body)));
  }

  const { causes, tables, left_out, result, other_readings } = question;
  const others = other_readings.map((other) => button(describe(other.result, other), () => onAnswer(other.answer), "other-reading"));
  const section = h(
    // The pickers are no part of a form around them.
    "section.reading",
    { oninput: (event) => event.stopPropagation() },
    h("", { role: "status" }, causes.map((cause) => notice(result ? "" : "bad", cause))),
    tables.map(grid),
    left_out.length > 0 && h("p.soft", {}, say("problems.passed_over", { parts: left_out.join(", ") })),
    result && h("p.result", {}, describe(result)),
    h(".buttons", {}, result && button(say("reading.accept"), onAccept, "primary"), onReset && button(say("clear"), onReset)),
    others.length > 0 && [h("p.soft", {}, say("reading.others")), others],
  );
  keepingPlace(element, () => fill(element, section));
}

// The grid is drawn anew after each pick, perhaps while it is scrolled to a far column.
function keepingPlace(element, draw) {
  const all = (selector) => [...element.querySelectorAll(selector)];
  const focused = all("select").indexOf(document.activeElement);
  const scrolled = all(".scrolling").map((grid) => grid.scrollLeft);
  draw();
  all(".scrolling").forEach((grid, at) => (grid.scrollLeft = scrolled[at] ?? 0));
  all("select")[focused]?.focus({ preventScroll: true });
}
