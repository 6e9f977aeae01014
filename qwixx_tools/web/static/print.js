// Printing sheets and handouts, with a live preview.

import { button, checkbox, field, fill, h, notice, select, update, working } from "./dom.js";
import { recall, remember, rememberForm } from "./memory.js";
import { header, rulesField, saveFile } from "./parts.js";
import { pastingField } from "./pasting.js";
import { SLOW, app, ask, persist, say } from "./server.js";

const FOR_THE_COPIER = ["class-pack", "unit"];
const SHEETS = { uses: ["edition", "rules", "players"] };
const SLIDES = 2; // among a unit's files
const SUMS = "group,2,3,4,5,6,7,8,9,10,11,12\n";

export function print(screen, signal) {
  const number = (name, max, value = "") => h("input", { name, type: "number", inputMode: "numeric", min: 1, max, value });
  const themes = app.themes.map((name) => [name, say(`themes.${name}`)]);
  const counts = [["", say("automatic")], ...[1, 2, 4, 6].map((count) => [count, count])];
  const levels = [1, 2, 3].map((level) => [level, say(`level_${level}`)]);
  const forSheets = [
    field(say("title"), h("input", { name: "title", maxLength: 80 })),
    field(say("sheets"), number("sheets", 200)),
    field(say("games"), number("games", 200)),
    field(say("table_size"), number("table_size", 12)),
    field(say("per_page"), select("per_page", counts)),
    checkbox("back", say("back")),
  ];
  const topics = [["", say("mixed_topics")], ...Object.entries(app.words.topics)];
  const players = pastingField("names", say("names"), h("textarea", { name: "players", rows: 3 }), changed);
  const counted = h("textarea", { name: "tallies", rows: 9, value: SUMS, spellcheck: false });
  const dice = () => (fields.edition.hidden ? {} : { edition: form.elements.edition.value });
  const tallies = pastingField("tallies", say("tallies"), counted, changed, dice);
  // Each is shown where a handout uses it.
  const fields = {
    edition: field(say("edition"), select("edition", app.pads)),
    rules: rulesField(),
    players: players.element,
    topic: field(say("topic"), select("topic", topics)),
    level: field(say("level"), select("level", levels, 2)),
    versions: field(say("versions"), number("versions", 6, 2)),
    seed: field(say("seed"), number("seed", 9999, 1 + Math.floor(Math.random() * 9999))),
    tallies: tallies.element,
    group: field(say("tallies_group"), h("input", { name: "group", maxLength: app.longest_name })),
  };
  const pupils = h(".form");
  const perPupil = h("details.wide", { open: Boolean(recall("own levels")?.some(([, level]) => level)) }, h("summary", {}, say("own_levels")), pupils);
  let listed;
  let inList = []; // the pupils, as last read
  const form = h(
    "form.form",
    { onsubmit: (event) => event.preventDefault(), oninput: changed },
    field(say("what"), select("what", Object.entries(app.words.handouts))),
    fields.edition,
    field(say("theme"), select("theme", themes)),
    field(say("language"), select("lang", app.languages, app.lang)),
    field(say("paper_size"), select("paper", app.papers, app.paper)),
    fields.rules,
    fields.players,
    forSheets,
    ["topic", "level", "versions", "seed", "tallies", "group"].map((name) => fields[name]),
    perPupil,
  );
  const [pictures, notes] = [h(".previews"), h("", { "aria-live": "polite" })];
  const status = h("p.soft", { "aria-live": "polite" });
  const downloads = h(".buttons");
  let timer;
  let previewing = new AbortController();
  signal.addEventListener("abort", () => previewing.abort());

  function choices(file, page) {
    const value = (name) => form.elements[name].value;
    const numbers = (...names) => names.filter(value).map((name) => [name, Number(value(name))]);
    const shown = (...names) => names.filter((name) => !fields[name]?.hidden && value(name));
    const texts = shown("what", "edition", "theme", "lang", "paper", "rules", "topic", "tallies", "group");
    const chosen = [...texts.map((name) => [name, value(name)]), ...numbers(...shown("level", "versions", "seed"))];
    const named = fields.players.hidden ? [] : inList;
    chosen.push(["file", file], ["page", page], ["players", named.map(({ name }) => name)], ["tables", named.map(({ table }) => table)]);
    if (!fields.tallies.hidden) chosen.push(["answers", tallies.said().answers], ["accept", tallies.said().accept]);
    if (value("what") === "sheets") {
      chosen.push(["title", value("title")], ["back", form.elements.back.checked]);
      chosen.push(...numbers("sheets", "games", "per_page", "table_size"));
    }
    if (!perPupil.hidden) chosen.push(["levels", levelsChosen()]);
    // A screen takes no toner.
    if (file === SLIDES && value("what") === "unit" && !recall("look picked")) chosen.push(["theme", "color"]);
    return Object.fromEntries(chosen);
  }

  const levelsChosen = () => [...pupils.querySelectorAll("select")].map(({ value }) => Number(value) || null);

  // A level stays with its name when the list is edited.
  function listPupils() {
    const names = inList.slice(0, 60).map(({ name }) => name);
    const given = inList.map(({ level }) => level);
    perPupil.hidden = fields.level.hidden || fields.players.hidden || !names.length;
    if (!names.length) return;
    if (JSON.stringify([names, given]) !== listed) {
      const known = recall("own levels") ?? [];
      const levelOf = (name) => {
        const at = known.findIndex(([other]) => other === name);
        return at < 0 ? "" : (known.splice(at, 1)[0][1] ?? "");
      };
      const choices = [["", say("as_above")], ...levels];
      pupils.replaceChildren(...names.map((name, at) => field(name, select("", choices, given[at] ?? levelOf(name)))));
      listed = JSON.stringify([names, given]);
      if (given.some(Boolean)) perPupil.open = true;
    }
    const now = levelsChosen().map((level, at) => [names[at], level]);
    const others = (recall("own levels") ?? []).filter(([name, level]) => level && !names.includes(name));
    remember("own levels", [...now, ...others].slice(0, 300));
  }

  function changed(event) {
    const what = form.elements.what.value;
    // A class pack goes on the copier, unless a look was picked.
    if (event?.target.name === "theme") remember("look picked", true);
    if (!recall("look picked")) form.elements.theme.value = FOR_THE_COPIER.includes(what) ? "mono" : "color";
    const { uses } = app.handouts[what] ?? SHEETS;
    for (const [name, element] of Object.entries(fields)) element.hidden = !uses.includes(name);
    if (uses.includes("edition") && form.elements.edition.value.startsWith("shuffled")) fields.seed.hidden = false;
    for (const element of forSheets) element.hidden = what !== "sheets";
    listPupils();
    pictures.classList.add("stale");
    if (event?.target.name === "what") fill(notes);
    fill(status, say("making_preview"));
    status.setAttribute("aria-busy", true);
    previewing.abort();
    previewing = new AbortController();
    clearTimeout(timer);
    timer = setTimeout(preview, 250, previewing.signal);
  }

  async function readPasted() {
    if (!fields.tallies.hidden) await tallies.read();
    if (fields.players.hidden) return;
    const before = JSON.stringify(players.said());
    const { pupils } = await players.read();
    // The text may have changed while it was being read.
    if (JSON.stringify(players.said()) !== before) return readPasted();
    inList = pupils;
    listPupils();
  }

  async function printed(file, page, ...signals) {
    await readPasted();
    return ask("print", choices(file, page), { signals, patience: SLOW });
  }

  async function preview(signal) {
    const pages = choices(0).back ? [1, 2] : [1];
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
      const sides = await persist(() => Promise.all(pages.map((page) => printed(0, page, signal))), signal, fail);
      const [front, back] = sides;
      if (!signal.aborted) update(downloads, front.files.map(download));
      show(sides, say("pages", { count: front.files[0].pages }), back && notice("", say("flip")), front.notes.map((line) => notice("", line)));
    } catch ({ message, code }) {
      if (code === "open_question") show([], message);
      else fail(message);
    }
  }

  function download({ name }, file) {
    const part = name.match(/-(key|slides|seating|results)\.\w+$/)?.[1];
    const save = ({ target }) => working(target, async () => saveFile(await printed(file)));
    return button(say(part ? `download_${part}` : "download"), save, part ? "" : "primary");
  }

  fill(screen, header(say("print")), h(".halves", {}, form, h("", {}, downloads, status, notes, pictures)));
  const save = rememberForm(form, "print form");
  fill(downloads, download({ name: "" }, 0));
  changed();
  save();
}
