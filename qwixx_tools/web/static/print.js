// Printing sheets and handouts, with a live preview.

import { button, checkbox, field, fill, h, lines, select } from "./dom.js";
import { header } from "./parts.js";
import { app, call, ruleSets, say } from "./server.js";

const WITH_KEY = ["worksheet", "class-pack"];

export function print(screen, signal) {
  const number = (name, max, value = "") => h("input", { name, type: "number", min: 1, max, value });
  const themes = app.themes.map((name) => [name, say(`themes.${name}`)]);
  const counts = [["", say("automatic")], ...[1, 2, 4, 6].map((count) => [count, count])];
  const levels = [1, 2, 3].map((level) => [level, say(`level_${level}`)]);
  const forSheets = [
    field(say("title"), h("input", { name: "title", maxLength: 80 })),
    field(say("sheets"), number("sheets", 200)),
    field(say("games"), number("games", 200)),
    field(say("per_page"), select("per_page", counts)),
    checkbox("back", say("back")),
  ];
  const forWorksheets = [
    field(say("level"), select("level", levels, 2)),
    field(say("versions"), number("versions", 6, 2)),
  ];
  const seed = field(say("seed"), number("seed", 9999, 1 + Math.floor(Math.random() * 9999)));
  const names = field(say("names"), h("textarea", { name: "players", rows: 3 }));
  const form = h(
    "form.form",
    { onsubmit: (event) => event.preventDefault(), oninput: changed },
    field(say("what"), select("what", Object.entries(app.words.handouts))),
    field(say("edition"), select("edition", app.pads)),
    field(say("theme"), select("theme", themes)),
    field(say("language"), select("lang", app.languages, app.lang)),
    field(say("paper_size"), select("paper", app.papers, app.paper)),
    field(say("rules"), select("rules", ruleSets())),
    names,
    forSheets,
    forWorksheets,
    seed,
  );
  const [picture, notes] = [h("img.preview", { alt: say("preview") }), h("", { "aria-live": "polite" })];
  const key = button(say("download_key"), () => download("key"));
  let timer;
  let latest = 0;
  let themePicked = false;

  function choices(part) {
    const value = (name) => form.elements[name].value;
    const numbers = (...names) => names.filter(value).map((name) => [name, Number(value(name))]);
    const chosen = ["what", "edition", "theme", "lang", "paper", "rules"].map((name) => [name, value(name)]);
    chosen.push(["part", part], ["players", names.hidden ? [] : lines(value("players"))]);
    if (value("what") === "sheets") {
      chosen.push(["title", value("title")], ["back", form.elements.back.checked]);
      chosen.push(...numbers("sheets", "games", "per_page"));
    } else if (!key.hidden) {
      chosen.push(...numbers("level", "versions"));
    }
    if (!seed.hidden) chosen.push(...numbers("seed"));
    return Object.fromEntries(chosen);
  }

  function changed(event) {
    const what = form.elements.what.value;
    // A class pack goes on the copier, unless a look was picked.
    themePicked ||= event?.target.name === "theme";
    if (!themePicked) form.elements.theme.value = what === "class-pack" ? "mono" : "color";
    key.hidden = !WITH_KEY.includes(what);
    seed.hidden = key.hidden && !form.elements.edition.value.startsWith("shuffled");
    names.hidden = key.hidden && what !== "sheets";
    for (const element of forSheets) element.hidden = what !== "sheets";
    for (const element of forWorksheets) element.hidden = key.hidden;
    picture.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(preview, 250, ++latest);
  }

  async function preview(mine) {
    try {
      const response = await call("print", choices("preview"), signal);
      const image = await response.blob();
      if (mine !== latest) return;
      URL.revokeObjectURL(picture.src);
      picture.src = URL.createObjectURL(image);
      picture.classList.remove("stale");
      const text = decodeURIComponent(response.headers.get("x-notes") ?? "");
      fill(notes, text && h("p.notice", {}, text));
    } catch (problem) {
      if (mine === latest) fill(notes, h("p.notice.bad", {}, problem.message));
    }
  }

  async function download(part) {
    const href = URL.createObjectURL(await (await call("print", choices(part))).blob());
    h("a", { href, download: `qwixx-${form.elements.what.value}${part === "key" ? "-key" : ""}.pdf` }).click();
  }

  const buttons = h(".buttons", {}, button(say("download"), () => download("pdf"), "primary"), key);
  fill(screen, header(say("print")), h(".halves", {}, form, h("", {}, buttons, notes, picture)));
  changed();
}
