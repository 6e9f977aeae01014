// What a host can put right in any game: crosses, counts, the edition and the date.

import { button, dialog, h } from "./dom.js";
import { askFor, confirmed, countFields, countsFrom, editionFields, rulesField } from "./parts.js";
import { knownLayout, say } from "./server.js";

export class Mending {
  constructor(table) {
    Object.assign(this, { table, isOn: false });
  }

  async tap(seat, spot) {
    const { game } = this.table;
    const move = { seat: seat.id, spot: spot.id };
    try {
      await game.change(seat.states[spot.id] === "crossed" ? "mend-out" : "mend-in", move);
    } catch (problem) {
      if (problem.code !== "lock_needs") throw problem;
      if (await confirmed(problem.message, say("remove"))) await game.change("mend-out", { ...move, anyway: true });
    }
  }

  turn(isOn) {
    this.isOn = isOn;
    this.table.draw();
    scrollTo(0, 0);
  }

  begin() {
    const { seat, game } = this.table;
    if (!seat.counts) return this.turn(true);
    const counts = countFields(knownLayout(seat.edition), seat.counts);
    const save = () => game.change("counts", { seat: seat.id, counts: countsFrom(counts.read()) });
    dialog([h("h2", {}, seat.name), counts.element], say("save"), say("cancel"), save);
  }

  setEdition() {
    const { view, game } = this.table;
    const edition = editionFields(say(view.on_paper ? "seed_printed" : "seed_or_random"));
    const fields = h(".form", { oninput: edition.chosen }, edition.fields, rulesField());
    const [pad, rules] = fields.querySelectorAll("select");
    // A seed or a letter is not in the list, and stays unless another edition is chosen.
    [pad.value, rules.value] = [view.pad, view.rules];
    const before = edition.chosen();
    const save = () => game.change("edition", { edition: edition.chosen() === before ? null : edition.chosen(), rules: rules.value });
    dialog(fields, say("save"), say("cancel"), save);
  }

  buttons() {
    const { view, seat, game } = this.table;
    const setDate = () => askFor(say("date"), h("input", { type: "date", value: view.date }), (date) => game.change("date", { date }));
    const mend = seat && (!this.isOn || seat.counts) && button(say("mend"), () => this.begin());
    const isFresh = !view.ended && view.seats.every(({ crosses }) => !crosses?.length) && !game.taps().length;
    const setEdition = (view.on_paper || isFresh) && button(say("set_edition"), () => this.setEdition());
    return view.is_host && !view.discarded && [mend, setEdition, button(say("set_date"), setDate)];
  }
}
