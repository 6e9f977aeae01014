// Who sits at a game: inviting, joining, taking one's seat back, renaming and removing.

import { button, deliberate, dialog, field, fill, h, notice, onSubmit, toast, update, working } from "./dom.js";
import { askFor, confirmed, nameInput } from "./parts.js";
import { app, invitationTo, say } from "./server.js";

export async function invite(game) {
  const { link, picture: src } = await invitationTo(game);
  if (!link) return dialog(h("p", {}, say("invite_closed")), say("close"));
  const picture = h("img.qr", { src, alt: say("invite") });
  // Without HTTPS there is no clipboard to write to.
  const text = h("input", { readOnly: true, value: link, onclick: () => text.select() });
  const words = h("", {}, h("p", {}, say("invite_hint")), field(say("invite_link"), text));
  dialog(h(".invitation", {}, picture, words), say("close"));
}

export class Seating {
  constructor(table) {
    Object.assign(this, { table, above: h(""), below: h(""), offers: h(""), removed: null });
    const name = h("input", { name: "player", required: true, autocomplete: "off", autocapitalize: "words" });
    const submit = h("button.primary", {}, say("join"));
    const onsubmit = onSubmit(() => working(submit, () => this.join(name)));
    this.form = h("form.join", { onsubmit }, field(say("join_hint"), name), submit);
    table.signal.addEventListener("abort", () => fill(document.getElementById("asks")));
  }

  async join(input) {
    const { table } = this;
    const typed = input.value.split(/[,;\t]/).map((name) => name.trim());
    for (let name, rest = typed.filter(Boolean); ([name, ...rest] = rest)[0]; input.value = rest.join(", ")) {
      const known = new Set(table.view.seats.map((seat) => seat.id));
      try {
        await table.game.change("join", { name });
        table.choose(table.view.seats.find((seat) => seat.mine && !known.has(seat.id)));
      } catch (problem) {
        const seat = table.view.seats.find((seat) => seat.name.localeCompare(name, app.lang, { sensitivity: "accent" }) === 0);
        if (problem.code !== "name_taken" || !seat) throw problem;
        if (seat.mine) table.choose(seat);
        else if (await confirmed(say("claim_question", seat), say("i_am", seat))) await this.claim(seat);
        else return;
      }
    }
    input.blur();
    this.draw();
    scrollTo(0, 0);
  }

  claim(seat) {
    return this.table.game.change("claim", { seat: seat.id });
  }

  // The seat that this device has just been given, if any.
  settled(before) {
    for (const seat of this.table.view.seats) {
      const old = before.seats.find(({ id }) => id === seat.id);
      if (old?.mine && !seat.mine) toast(say("seat_moved", seat));
      if (old?.is_asked_for && !seat.is_asked_for && !seat.mine) toast(say("claim_refused", seat));
      if (old && !old.mine && seat.mine) return seat;
    }
  }

  draw() {
    const { view, closed, game } = this.table;
    const isNew = !view.seats.some((seat) => seat.mine) && (!view.is_host || !view.seats.length);
    const asked = view.seats.filter((seat) => seat.is_asked_for);
    const others = isNew && !asked.length && view.seats.map((seat) => button(say("i_am", seat), () => this.claim(seat)));
    update(this.offers, asked.map((seat) => notice("", say("claim_waiting", seat))), others?.length > 0 && h(".buttons", {}, others));
    // The form stays where it is while somebody types in it.
    const { player } = this.form.elements;
    if (player !== document.activeElement || !player.value) this.isAbove = isNew;
    const parts = !closed && [this.form, this.offers];
    update(this.above, this.isAbove && parts);
    update(this.below, !this.isAbove && parts);

    const question = (seat) => {
      const answer = (allow) => () => game.change("answer-claim", { seat: seat.id, claim: seat.claim, allow });
      return notice("", say("claim_asked", seat), button(say("yes"), answer(true), "primary"), button(say("no"), answer(false)));
    };
    update(document.getElementById("asks"), view.seats.filter((seat) => seat.claim).map(question), this.undoing());
  }

  buttons() {
    const { view, seat, closed, game } = this.table;
    if (!seat || view.discarded || !(view.is_host || (seat.mine && !closed))) return null;
    const rename = () => askFor(say("sheet.name"), nameInput({ value: seat.name }), (name) => game.change("rename", { seat: seat.id, name }));
    const isUntouched = !closed && !seat.crosses.length && !game.taps(seat).length;
    return [button(say("rename", seat), rename), isUntouched && button(say("leave_named", seat), deliberate(() => this.remove(seat)))];
  }

  async remove(seat) {
    const { table } = this;
    await table.game.change("leave", { seat: seat.id });
    this.removed = seat;
    table.choose(table.firstSeat());
  }

  undoing() {
    const { table, removed } = this;
    if (!removed || table.closed) return null;
    const dismiss = () => {
      this.removed = null;
      table.draw();
    };
    const undo = async () => {
      await table.game.change("return", { seat: removed.id });
      this.removed = null;
      table.choose(removed);
    };
    return notice("", say("removed", removed), button(say("put_back"), deliberate(undo)), button(say("ok"), deliberate(dismiss)));
  }
}
