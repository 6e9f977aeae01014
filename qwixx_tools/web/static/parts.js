// Pieces that several screens share.

import { h, signed } from "./dom.js";
import { say } from "./server.js";

export const homeLink = () => h("a.back", { href: "#/", "aria-label": say("home") }, "‹");

export const header = (title) => h("header", {}, homeLink(), h("h1", {}, title));

const finding = ({ severity, message }) =>
  h(`p.finding.${severity}`, {}, h("b", {}, `${say(`results.${severity}`)}. `), message);

export function results(result) {
  const ranked = [...result.sheets].sort((one, other) => one.place - other.place);
  const card = (sheet) =>
    h(
      "li.card",
      {},
      h("h3", {}, ranked.length > 1 && `${sheet.place}. `, sheet.name, h("b.total", {}, signed(sheet.total))),
      h("p.working", {}, sheet.working.map((line) => h("span", {}, line))),
      sheet.findings.map(finding),
    );
  return h(
    "section.results",
    {},
    result.outcome && h("h2", {}, result.outcome),
    result.findings.map(finding),
    h("ol.cards", {}, ranked.map(card)),
  );
}
