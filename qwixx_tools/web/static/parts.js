// Pieces that several screens share.

import { dialog, field, h, select, signed } from "./dom.js";
import { Refused, app, say } from "./server.js";

export const homeLink = () => h("a.back", { href: "#/", "aria-label": say("home") }, "‹");

export const header = (title) => h("header", {}, homeLink(), h("h1", {}, title));

export const finding = ({ severity, message }) =>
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
  const verdict = result.verdict.map((paragraph) => h("p.verdict", {}, paragraph));
  return h("section.results", {}, verdict, result.findings.map(finding), h("ol.cards", {}, ranked.map(card)));
}

export function table(caption, headings, lines) {
  const head = h("tr", {}, headings.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))));
  const body = lines.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell))));
  return h(".scrolling", {}, h("table", {}, h("caption", {}, caption), h("thead", {}, head), h("tbody", {}, body)));
}

export const rulesField = () => field(say("rules"), select("rules", Object.entries(app.words.rules)));

export const editionTitle = (name) => app.editions.find(([known]) => known === name)?.[1] ?? name;

// A pad, and the seed where it is shuffled. Call `chosen` after each change, as it also shows that field.
export function editionFields(seedLabel) {
  const pad = select("edition", app.pads);
  const seed = h("input", { name: "seed", type: "number", inputMode: "numeric", min: 1, max: 9999 });
  const fields = [field(say("edition"), pad), field(seedLabel, seed)];
  const chosen = () => {
    fields[1].hidden = seed.disabled = !app.shuffles.includes(pad.value);
    return !seed.disabled && seed.value && seed.validity.valid ? `${pad.value}-${Number(seed.value)}` : pad.value;
  };
  return { fields, chosen };
}

export const nameInput = (properties) =>
  h("input", { maxLength: app.longest_name, autocomplete: "off", autocapitalize: "words", ...properties });

// Asks for one value, and hands it to `action`.
export function askFor(label, input, action, hint) {
  input.required = true;
  const content = [field(label, input), hint && h("p.soft", {}, hint)];
  return dialog(content, say("save"), say("cancel"), () => action(input.value));
}

export const saveFile = ({ url, name }) => h("a", { href: url, download: name }).click();

export const confirmed = (question, yes) => dialog(h("p", {}, question), yes, say("cancel"));

// A number for each color and one for the penalties. An empty field is 0.
export function countFields(layout, counts = []) {
  const colors = layout.bands.filter((band) => band.shape).map((band) => band.name);
  const input = (at) => h("input", { type: "number", inputMode: "numeric", min: 0, max: 99, placeholder: 0, value: counts[at] ?? "" });
  const inputs = [...colors, 0].map((_, at) => input(at));
  const fields = [...colors, say("sums.penalties")].map((label, at) => field(label, inputs[at]));
  const read = () => inputs.map((input) => (input.validity.badInput ? "?" : input.value));
  return { element: h("", {}, h(".counts", {}, fields), h("p.soft", {}, say("counts_hint"))), read };
}

export function countsFrom(texts) {
  if (!texts.every((text) => /^\d{0,2}$/.test(text))) throw new Refused(say("bad_count"));
  return texts.map(Number);
}
