// Scoring finished paper sheets: tapped in, counted, or read from a photo. All of it is a draft
// that outlasts a reload, until it is kept.

import { button, fill, h, notice, update } from "./dom.js";
import { forget, recall, remember } from "./memory.js";
import { PaperSheet, blankSheet, isFilledIn } from "./paper_sheet.js";
import { confirmed, editionFields, header, results, rulesField } from "./parts.js";
import { SLOW, app, ask, persist, requestId, say } from "./server.js";

const DRAFT = "paper draft";

const blankDraft = () => ({ edition: app.pads[0][0], seed: "", rules: null, sheets: [], after: "", keeping: null });

// The same people, for the evening's next game.
export async function nextOnPaper(game) {
  if (recall(DRAFT)?.sheets.some(isFilledIn) && !(await confirmed(say("draft_question"), say("clear")))) return;
  const [, shuffle, seed = ""] = game.seats[0].edition.match(/^(.*)-(\d+)$/) ?? [];
  const edition = shuffle ?? app.pads.map(([pad]) => pad).find((pad) => game.seats[0].edition.startsWith(pad));
  const sheets = game.seats.map(({ name, edition, counts }) => ({ ...blankSheet(edition, Boolean(counts)), name }));
  remember(DRAFT, { ...blankDraft(), edition, seed, rules: game.rules, sheets, after: game.key });
  location.hash = "#/paper";
}

export function paper(screen, signal) {
  const table = new PaperTable(signal, recall(DRAFT) ?? blankDraft());
  fill(screen, header(say("paper")), table.element);
}

class PaperTable {
  constructor(signal, draft) {
    Object.assign(this, { signal, draft, edition: editionFields(say("seed_printed")), judging: new AbortController() });
    signal.addEventListener("abort", () => this.judging.abort());
    const camera = h("input", { type: "file", accept: "image/*,.heic,.pdf", onchange: () => this.scan(camera) });
    const upload = app.can_scan && h("label.button.primary.upload", {}, say("photo"), camera);
    this.form = h("form.form", { onsubmit: (event) => event.preventDefault() }, this.edition.fields, rulesField(), upload);
    const { edition, seed, rules } = this.form.elements;
    Object.assign(edition, { value: draft.edition, oninput: () => this.editionChanged() });
    Object.assign(seed, { value: draft.seed, oninput: () => this.editionChanged() });
    Object.assign(rules, { value: draft.rules ?? rules.value, oninput: () => this.setRules(rules.value) });

    const live = { "aria-live": "polite" };
    this.parts = { problems: h("", live), list: h(""), status: h("", live), verdict: h("", live) };
    this.keepButton = button(say("keep"), () => this.keep(), "primary");
    const buttons = h(".buttons", {}, button(say("add_sheet"), () => this.add()), this.keepButton, button(say("clear"), () => this.clear()));
    this.fields = h("fieldset", {}, this.form, this.parts.problems, this.parts.list, buttons);
    this.element = h("", {}, this.fields, this.parts.status, this.parts.verdict);
    this.sheets = [];
    for (const data of draft.sheets) this.show(data);
    if (!draft.sheets.length) this.add();
    this.changed();
    if (draft.keeping) this.send();
  }

  get present() {
    return this.sheets.filter((sheet) => !sheet.data.removed);
  }

  // The chosen edition, or for a pad of letters each in turn. A shuffle without its seed is none.
  editionFor(place) {
    const chosen = this.edition.chosen();
    if (app.shuffles.includes(chosen)) return null;
    const letters = app.families.find(([first]) => first.startsWith(`${chosen}-`));
    return letters?.[place % letters.length] ?? chosen;
  }

  show(data, replaced) {
    const sheet = new PaperSheet(data, this.signal, () => this.changed());
    if (replaced) replaced.element.replaceWith(sheet.element);
    else this.parts.list.append(sheet.element);
    this.sheets.splice(replaced ? this.sheets.indexOf(replaced) : Infinity, 1, sheet);
  }

  add() {
    const [last] = this.present.slice(-1);
    const edition = last?.data.photo ? last.data.edition : this.editionFor(this.present.length);
    this.show(blankSheet(edition, last?.data.byCounts));
    this.changed();
  }

  editionChanged() {
    this.sheets.forEach((sheet, place) => sheet.data.photo || sheet.setEdition(this.editionFor(place)));
    this.changed();
  }

  setRules(rules) {
    this.draft.rules = this.form.elements.rules.value = rules;
    this.changed();
  }

  async clear() {
    if (!(await confirmed(say("clear_question"), say("clear")))) return;
    Object.assign(this, { sheets: [], draft: blankDraft() });
    fill(this.parts.list);
    fill(this.parts.problems);
    this.add();
  }

  changed() {
    this.save();
    this.judge();
  }

  save() {
    const { edition, seed } = this.form.elements;
    this.edition.chosen();
    Object.assign(this.draft, { edition: edition.value, seed: seed.value, sheets: this.sheets.map((sheet) => sheet.data) });
    if (remember(DRAFT, this.draft)) return;
    // A browser has little room, and what was read matters more than the pictures.
    const sheets = this.draft.sheets.map((data) => ({ ...data, photo: data.photo && { ...data.photo, picture: "" } }));
    remember(DRAFT, { ...this.draft, sheets });
  }

  async asRequest() {
    const sheets = await Promise.all(this.present.map((sheet) => sheet.asRequest()));
    return { rules: this.form.elements.rules.value, sheets };
  }

  async judge() {
    const { status, verdict } = this.parts;
    this.judging.abort();
    const { signal } = (this.judging = new AbortController());
    const show = (result, problem) => {
      if (signal.aborted) return;
      const doubts = this.present.reduce((count, sheet) => count + sheet.data.doubts.length, 0);
      this.element.classList.remove("stale");
      this.present.forEach((sheet, at) => sheet.showResult(result?.sheets[at], problem));
      update(status, problem && notice("bad", problem), doubts > 0 && notice("bad", say("provisional", { count: doubts })));
      update(verdict, result && [result.outcome && h("h2", {}, result.outcome), results(result)]);
    };
    if (!this.present.length) return show();
    this.element.classList.add("stale");
    try {
      const attempt = async () => ask("check-paper", await this.asRequest(), { signals: [signal], patience: 4000 });
      show(await persist(attempt, signal, (message) => show(undefined, message)));
    } catch ({ message }) {
      show(undefined, message);
    }
  }

  async keep() {
    const { present, draft } = this;
    const unfinished = present.find((sheet) => sheet.data.doubts.length || !sheet.data.name.trim());
    if (unfinished) return unfinished.pointOut();
    if (draft.keeping || !present.length) return;
    draft.keeping = requestId();
    this.save();
    await this.send();
  }

  // Until the server has answered, the draft cannot change, so it is never kept twice.
  async send() {
    const { draft, fields, keepButton, parts } = this;
    const attempt = async () => ask("keep-paper", { request: draft.keeping, after: draft.after, ...(await this.asRequest()) });
    fields.disabled = true;
    keepButton.setAttribute("aria-busy", true);
    try {
      const game = await persist(attempt, this.signal, (message) => update(parts.status, notice("bad", `${message} ${say("keeping")}`)));
      if (recall(DRAFT)?.keeping === draft.keeping) forget(DRAFT);
      if (!this.signal.aborted) location.replace(`#/game/${game.id}`);
    } catch ({ message }) {
      draft.keeping = null;
      fields.disabled = false;
      keepButton.removeAttribute("aria-busy");
      this.save();
      update(parts.status, notice("bad", message));
    }
  }

  async scan(camera) {
    const [[photo], { problems }] = [camera.files, this.parts];
    if (!photo) return;
    const reading = h("p.notice", { "aria-busy": true }, say("reading"));
    fill(problems, reading);
    try {
      const players = this.present.map((sheet) => sheet.data.name);
      const attempt = () => ask("scan", { edition: this.editionFor(0), players }, { upload: photo, patience: SLOW, signals: [this.signal] });
      const found = await persist(attempt, this.signal, (message) => fill(problems, notice("bad", message), reading));
      fill(problems, found.problems.map((problem) => notice("bad", problem)), this.take(found.sheets));
    } catch ({ message }) {
      fill(problems, notice("bad", message));
    }
    camera.value = "";
  }

  // A sheet with a name tag goes to that player. Any other takes the place of an empty one.
  take(found) {
    const named = (name) => this.present.find((sheet) => sheet.data.name.trim() === name);
    const tagged = found.map((read) => named(read.name));
    const empty = this.present.filter((sheet) => !isFilledIn(sheet.data) && !tagged.includes(sheet));
    const printedFor = found.find((read) => read.has_markers && read.rules !== this.form.elements.rules.value)?.rules;
    found.forEach(({ edition, crossed, doubts, has_markers, has_tag, picture, picture_area, boxes }, at) => {
      const free = empty.findIndex((sheet) => !has_tag || !sheet.data.name);
      const place = tagged[at] ?? (free < 0 ? undefined : empty.splice(free, 1)[0]);
      const photo = { picture, area: picture_area, boxes, isPad: !has_markers };
      this.show({ ...blankSheet(edition), name: place?.data.name ?? "", crossed, doubts, photo }, place);
    });
    if (printedFor && !this.draft.rules) this.setRules(printedFor);
    this.changed();
    if (!printedFor) return null;
    const rules = say(`rules.${printedFor}`);
    const use = ({ target }) => {
      this.setRules(printedFor);
      target.remove();
    };
    return notice("", say("printed_for", { rules }), this.draft.rules !== printedFor && button(say("use_rules"), use));
  }
}
