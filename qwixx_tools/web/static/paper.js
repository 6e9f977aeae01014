// Scoring finished paper sheets: tapped in as they are, or read from a photo.

import { button, field, fill, h, select } from "./dom.js";
import { header, results } from "./parts.js";
import { app, ask, layoutOf, requestId, ruleSets, say } from "./server.js";
import { Sheet } from "./sheet.js";

export async function paper(screen) {
  const edition = select("edition", app.editions);
  const rules = select("rules", ruleSets());
  const [problems, list, verdict] = [h(""), h(""), h("", { "aria-live": "polite" })];
  let sheets = [];
  let asked = 0;

  const onPaper = () => ({
    rules: rules.value,
    sheets: sheets.map((sheet) => ({ name: sheet.name.value, edition: sheet.edition, crossed: [...sheet.crossed] })),
  });

  async function judge() {
    const mine = ++asked;
    const result = sheets.length > 0 && (await ask("paper", onPaper()));
    if (mine !== asked) return;
    const doubts = sheets.reduce((count, sheet) => count + sheet.doubts.size, 0);
    const request = requestId();
    const keep = async () => (location.hash = `#/game/${(await ask("paper/keep", { request, ...onPaper() })).id}`);
    fill(
      verdict,
      doubts > 0 && h("p.notice.bad", {}, say("provisional", { count: doubts })),
      result && [results(result), !doubts && button(say("keep"), keep, "primary")],
    );
  }

  async function add(read) {
    const sheet = await paperSheet(read, judge, () => {
      sheets = sheets.filter((other) => other !== sheet);
      sheet.element.remove();
      judge();
    });
    sheets.push(sheet);
    list.append(sheet.element);
  }

  function dropUntouched() {
    for (const sheet of sheets) if (!sheet.crossed.size) sheet.element.remove();
    sheets = sheets.filter((sheet) => sheet.crossed.size);
  }

  async function addBlank() {
    await add({ edition: edition.value });
    await judge();
  }

  async function scan({ target }) {
    const [photo] = target.files;
    if (!photo) return;
    fill(problems, h("p.notice", {}, say("reading")));
    try {
      const found = await ask("scan", photo);
      const unread = (read, index) =>
        read.problem && h("p.notice.bad", {}, `${say("results.sheet", { number: index + 1 })}: ${read.problem}`);
      fill(problems, found.map(unread));
      dropUntouched();
      for (const read of found.filter((read) => !read.problem)) {
        rules.value = read.rules;
        await add(read);
      }
      await judge();
    } catch (problem) {
      fill(problems, h("p.notice.bad", {}, problem.message));
    }
    target.value = "";
  }

  edition.onchange = () => {
    dropUntouched();
    addBlank();
  };
  rules.onchange = judge;
  const camera = h("input", { type: "file", accept: "image/*,.heic,.pdf", onchange: scan });
  fill(
    screen,
    header(say("paper")),
    h(
      ".form",
      {},
      field(say("edition"), edition),
      field(say("rules"), rules),
      app.can_scan && h("label.button.primary.upload", {}, say("photo"), camera),
    ),
    problems,
    list,
    h(".buttons", {}, button(say("add_sheet"), addBlank)),
    verdict,
  );
  await addBlank();
}

async function paperSheet(read, changed, removed) {
  const crossed = new Set(read.crossed);
  const doubts = new Set(read.doubts);
  const questions = h("");
  const layout = await layoutOf(read.edition, read.size);

  function settle(id, isCrossed) {
    doubts.delete(id);
    if (isCrossed) crossed.add(id);
    else crossed.delete(id);
    show();
    changed();
  }

  function show() {
    const states = [...[...crossed].map((id) => [id, "crossed"]), ...[...doubts].map((id) => [id, "doubt"])];
    sheet.show(Object.fromEntries(states), { editable: true });
    const question = ({ id, name }) =>
      h("p.notice", {}, say("doubt", { name }), button(say("yes"), () => settle(id, true)), button(say("no"), () => settle(id, false)));
    fill(questions, layout.spots.filter((spot) => doubts.has(spot.id)).map(question));
  }

  const sheet = new Sheet(layout, ({ id }) => settle(id, doubts.has(id) || !crossed.has(id)), read.picture && read);
  const name = h("input", { maxLength: 40, autocomplete: "off", onchange: changed });
  const top = h(".join", {}, field(say("sheet.name"), name), button(say("remove"), removed));
  show();
  const element = h("section.paper-sheet", {}, top, h(".board", {}, sheet.element), questions);
  return { edition: read.edition, crossed, doubts, name, element };
}
