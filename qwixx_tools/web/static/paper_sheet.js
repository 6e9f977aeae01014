// One paper sheet of a draft. `data` is all that was typed, tapped or read, and can be stored.

import { button, deliberate, field, fill, h, notice, select, signed, toast, update } from "./dom.js";
import { countFields, countsFrom, editionTitle, finding, nameInput } from "./parts.js";
import { Refused, app, layoutOf, persist, say } from "./server.js";
import { Photo, Sheet } from "./sheet.js";

export const blankSheet = (edition, byCounts = false) => ({ name: "", edition, crossed: [], doubts: [], counts: ["", "", "", "", ""], byCounts });

export const isFilledIn = (data) => Boolean(data.photo) || data.crossed.length > 0 || data.counts.some(Boolean);

export class PaperSheet {
  constructor(data, signal, changed) {
    Object.assign(this, { data, signal, changed, wrong: [], voided: [], element: h("section.paper-sheet") });
    const oninput = () => this.set({ name: this.name.value });
    this.name = nameInput({ value: data.name, oninput });
    this.parts = { total: h("b.sum"), entry: h(""), questions: h(""), findings: h(""), options: h(".buttons") };
    const remove = button(say("remove"), deliberate(() => this.setRemoved(true)));
    const { total, ...rest } = this.parts;
    this.content = [h(".join", {}, field(say("sheet.name"), this.name), total, remove), Object.values(rest)];
    this.place();
    this.build();
  }

  set(changes) {
    Object.assign(this.data, changes);
    this.changed();
  }

  setRemoved(removed) {
    this.set({ removed });
    this.place();
  }

  place() {
    const name = this.data.name || say("a_sheet");
    const undo = notice("", say("removed", { name }), button(say("put_back"), deliberate(() => this.setRemoved(false))));
    fill(this.element, this.data.removed ? undo : this.content);
  }

  // Crosses that the new edition has no box for stay in the draft, in case it was a slip.
  setEdition(edition) {
    if (edition === this.data.edition) return;
    this.data.edition = edition;
    this.build();
  }

  async build() {
    const { data, parts } = this;
    const { edition, photo } = data;
    this.layout = this.sheet = null;
    fill(parts.entry, !edition && notice("", say("seed_needed")));
    fill(parts.options);
    if (!edition) return;
    const layout = await persist(() => layoutOf(edition), this.signal);
    if (edition !== data.edition) return;
    this.layout = layout;
    if (data.byCounts && layout.can_count) {
      const counts = countFields(layout, data.counts);
      counts.element.oninput = () => this.set({ counts: counts.read() });
      fill(parts.entry, counts.element);
    } else {
      this.sheet = new Sheet(layout, ({ id }) => this.settle(id, data.doubts.includes(id) || !data.crossed.includes(id)));
      this.photo = photo?.picture && new Photo(photo);
      fill(parts.entry, this.photo?.element, h(".board", {}, this.sheet.element));
    }
    const takenAs = photo?.isPad && h("p.soft", {}, say("taken_as", { edition: editionTitle(edition) }));
    fill(parts.options, photo ? takenAs : this.options());
    this.draw();
  }

  options() {
    const { data, layout } = this;
    const toggle = () => {
      this.set({ byCounts: !data.byCounts });
      this.build();
    };
    const family = app.families.find((names) => names.length > 1 && names.includes(data.edition));
    const letter = family && select("letter", family.map((name) => [name, editionTitle(name)]), data.edition);
    letter?.setAttribute("aria-label", say("edition"));
    letter?.addEventListener("input", () => {
      this.setEdition(letter.value);
      this.changed();
    });
    return [layout.can_count && button(say(data.byCounts ? "by_boxes" : "by_counts"), toggle), letter];
  }

  settle(id, isCrossed) {
    const others = (ids) => ids.filter((other) => other !== id);
    this.set({ doubts: others(this.data.doubts), crossed: [...others(this.data.crossed), ...(isCrossed ? [id] : [])] });
    this.draw();
  }

  draw() {
    const { data, layout, wrong, voided } = this;
    if (!this.sheet) return;
    const states = Object.fromEntries([...data.crossed.map((id) => [id, "crossed"]), ...data.doubts.map((id) => [id, "doubt"])]);
    this.sheet.show(states, { editable: true, wrong, voided });
    if (this.photo) this.photo.show(states);
    const question = ({ id, name }) => {
      const answer = (isCrossed) => deliberate(() => this.settle(id, isCrossed));
      return notice("", say("doubt", { name }), button(say("yes"), answer(true)), button(say("no"), answer(false)));
    };
    update(this.parts.questions, layout.spots.filter((spot) => data.doubts.includes(spot.id)).map(question));
  }

  // Without a result, nothing of the last one stays.
  showResult(result, problem) {
    this.wrong = result?.wrong ?? [];
    this.voided = result?.void ?? [];
    fill(this.parts.total, result ? signed(result.total) : problem && "…");
    update(this.parts.findings, result?.findings.map(finding));
    this.draw();
  }

  pointOut() {
    const isInDoubt = this.data.doubts.length > 0;
    toast(isInDoubt ? say("provisional", { count: this.data.doubts.length }) : say("problems.no_name"));
    (isInDoubt ? this.parts.questions.querySelector("button") : this.name)?.focus();
  }

  async asRequest() {
    const { name, edition, crossed, counts, byCounts } = this.data;
    if (!edition) throw new Refused(say("seed_needed"));
    const layout = await layoutOf(edition);
    if (byCounts && layout.can_count) return { name, edition, counts: countsFrom(counts) };
    return { name, edition, crossed: crossed.filter((id) => layout.spots.some((spot) => spot.id === id)) };
  }
}
