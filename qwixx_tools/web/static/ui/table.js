import { h } from "../vendor/preact.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */

/**
 * A ranking: each line has a place, a name and figures.
 * @param {{caption: string, headings: string[], lines: ComponentChildren[][]}} props
 */
export function Table({ caption, headings, lines }) {
  const head = headings.map((text) => (text ? h("th", { scope: "col" }, text) : h("td", null)));
  /** @param {ComponentChildren[]} cells */
  const line = (cells) => h("tr", null, ...cells.map((cell) => h("td", null, cell)));
  return h(
    "div",
    { class: "card scrolling", role: "group", tabIndex: 0, "aria-label": caption },
    h(
      "table",
      { class: "ranking" },
      h("caption", null, caption),
      h("thead", null, h("tr", null, head)),
      h("tbody", null, lines.map(line)),
    ),
  );
}
