// Printing sheets and handouts, with a live preview.

import { button, checkbox, field, fill, h, notice, select, working } from "./dom.js";
import { recall, remember, rememberForm } from "./memory.js";
import { header, namesIn, namesSeen, rulesField } from "./parts.js";
import { SLOW, app, ask, persist, say } from "./server.js";

const WITH_KEY = ["worksheet", "class-pack"];

export function print(screen, signal) {
  const number = (name, max, value = "") => h("input", { name, type: "number", inputMode: "numeric", min: 1, max, value });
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
  const seen = h("p.soft");
  const names = h(".wide", {}, field(say("names"), h("textarea", { name: "players", rows: 3 })), seen);
  const form = h(
    "form.form",
    { onsubmit: (event) => event.preventDefault(), oninput: changed },
    field(say("what"), select("what", Object.entries(app.words.handouts))),
    field(say("edition"), select("edition", app.pads)),
    field(say("theme"), select("theme", themes)),
    field(say("language"), select("lang", app.languages, app.lang)),
    field(say("paper_size"), select("paper", app.papers, app.paper)),
    rulesField(),
    names,
    forSheets,
    forWorksheets,
    seed,
  );
  const [pictures, notes] = [h(".previews"), h("", { "aria-live": "polite" })];
  const status = h("p.soft", { "aria-live": "polite" });
  const key = button(say("download_key"), () => download(key, "key"));
  const pdf = button(say("download"), () => download(pdf, "pdf"), "primary");
  let timer;
  let previewing = new AbortController();
  signal.addEventListener("abort", () => previewing.abort());

  function choices(part) {
    const value = (name) => form.elements[name].value;
    const numbers = (...names) => names.filter(value).map((name) => [name, Number(value(name))]);
    const chosen = ["what", "edition", "theme", "lang", "paper", "rules"].map((name) => [name, value(name)]);
    chosen.push(["part", part], ["players", names.hidden ? [] : namesIn(value("players"))]);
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
    if (event?.target.name === "theme") remember("look picked", true);
    if (!recall("look picked")) form.elements.theme.value = what === "class-pack" ? "mono" : "color";
    key.hidden = !WITH_KEY.includes(what);
    seed.hidden = key.hidden && !form.elements.edition.value.startsWith("shuffled");
    names.hidden = key.hidden && what !== "sheets";
    for (const element of forSheets) element.hidden = what !== "sheets";
    for (const element of forWorksheets) element.hidden = key.hidden;
    fill(seen, namesSeen(namesIn(form.elements.players.value)));
    pictures.classList.add("stale");
    fill(status, say("making_preview"));
    status.setAttribute("aria-busy", true);
    previewing.abort();
    previewing = new AbortController();
    clearTimeout(timer);
    timer = setTimeout(preview, 250, previewing.signal);
  }

  function printed(part, ...signals) {
    const read = async (response) => ({ url: URL.createObjectURL(await response.blob()), headers: response.headers });
    return ask("print", choices(part), { signals, patience: SLOW, read });
  }

  async function preview(signal) {
    const parts = choices("preview").back ? ["preview", "back"] : ["preview"];
    const show = (sides, words, ...remarks) => {
      if (signal.aborted) return;
      for (const old of pictures.children) URL.revokeObjectURL(old.src);
      fill(pictures, sides.map(({ url }, at) => h("img.preview", { src: url, alt: say(at ? "preview_back" : "preview") })));
      pictures.classList.remove("stale");
      status.removeAttribute("aria-busy");
      fill(status, words);
      fill(notes, remarks);
    };
    const fail = (message) => show([], "", notice("bad", message));
    try {
      const sides = await persist(() => Promise.all(parts.map((part) => printed(part, signal))), signal, fail);
      const [{ headers }] = sides;
      const text = decodeURIComponent(headers.get("x-notes") ?? "");
      show(sides, say("pages", { count: headers.get("x-pages") }), sides[1] && notice("", say("flip")), text && notice("", text));
    } catch ({ message }) {
      fail(message);
    }
  }

  function download(control, part) {
    const name = `qwixx-${form.elements.what.value}${part === "key" ? "-key" : ""}.pdf`;
    return working(control, async () => h("a", { href: (await printed(part)).url, download: name }).click());
  }

  fill(screen, header(say("print")), h(".halves", {}, form, h("", {}, h(".buttons", {}, pdf, key), status, notes, pictures)));
  const save = rememberForm(form, "print form");
  changed();
  save();
}
