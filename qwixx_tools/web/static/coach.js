// "What would the coach do?": the dice go in, and the ranking shows on the sheet and under it.

import { button, dialog, h, update } from "./dom.js";
import { Refused, SLOW, ask, knownLayout, say } from "./server.js";

const FACES = [1, 2, 3, 4, 5, 6];
const SHOWN = 4;

export class Coach {
  constructor(table) {
    this.table = table;
  }

  get theirCrosses() {
    const { view, seat } = this.table;
    return JSON.stringify(view.seats.filter((other) => other.id !== seat.id).map((other) => other.cross_count));
  }

  // Advice lasts until it is followed or left. After a first cross, the ways that begin with it remain.
  get ways() {
    const { view, seat, game } = this.table;
    if (!this.asked || this.asked.seat !== seat?.id || !view.has_coach || !view.may_have_coach) return undefined;
    const [before, now] = [this.asked.crosses, game.crosses(seat)];
    const made = now.filter((id) => !before.includes(id));
    if (made.length > 1 || now.length !== before.length + made.length) return undefined;
    if (!made.length) return this.answer;
    const left = this.answer.filter(({ spots }) => spots[0] === made[0]);
    return left.some(({ spots }) => spots[1]) ? left : undefined;
  }

  // Each box bears the rank of the best way that crosses it.
  get ranks() {
    const all = this.ways ?? [];
    const ways = all.includes(this.picked) ? [this.picked] : all.slice(0, this.showsAll ? undefined : SHOWN);
    return Object.fromEntries(ways.flatMap(({ spots, rank }) => spots.map((id) => [id, rank])).reverse());
  }

  ask() {
    const { view, seat, game } = this.table;
    const closed = view.seats.flatMap((other) => other.locked);
    const { bands, colors } = knownLayout(seat.edition);
    const die = (name, label, color) => {
      const face = (value) => h("label", {}, h("input", { type: "radio", name, value }), h("span", {}, value));
      const element = h(".die", { role: "radiogroup", "aria-label": label }, h("b", {}, label), FACES.map(face));
      if (color) element.style.setProperty("--die", color);
      return element;
    };
    const open = bands.filter(({ row }) => !closed.includes(row));
    const colored = h("", { hidden: view.seats.length > 1 }, open.map(({ row, name }) => die(row, name, colors[row].band)));
    const isRoller = h("input", { type: "checkbox", checked: !colored.hidden, onchange: () => (colored.hidden = !isRoller.checked) });
    const whites = [1, 2].map((n) => die(`white${n}`, `${say("white_die")} ${n}`));
    const form = h(".dice", {}, whites, view.seats.length > 1 && h("label.check", {}, isRoller, say("my_roll")), colored);
    const shown = (name) => {
      const input = form.querySelector(`[name=${name}]:checked`);
      if (!input) throw new Refused(say("every_die"));
      return Number(input.value);
    };
    const send = async () => {
      if (game.taps(seat).length) throw new Refused(say("not_sent"));
      const dice = { white: [shown("white1"), shown("white2")], colored: Object.fromEntries(isRoller.checked ? open.map(({ row }) => [row, shown(row)]) : []) };
      const asked = { seat: seat.id, crosses: game.crosses(this.table.seat), theirs: this.theirCrosses };
      const { ways } = await ask("advice", { game: view.id, game_key: view.key, seat: seat.id, ...dice }, { patience: SLOW });
      this.show({ answer: ways, asked, picked: undefined, showsAll: false });
    };
    dialog([h("h2", {}, say("ask_coach")), view.seats.length > 1 && h("p.soft", {}, say("ask_first")), form], say("ask"), say("cancel"), send);
  }

  show(changes) {
    Object.assign(this, changes);
    this.table.draw();
  }

  draw(element) {
    const { ways } = this;
    const line = (way) => {
      const figures = h("span.figures", {}, h("b", {}, way.cost), way.chance && say("wins_chance", way));
      const words = h("span", {}, h("b", {}, way.name), way.reason);
      const onclick = () => this.show({ picked: way === this.picked ? undefined : way });
      return h("button.way", { type: "button", "aria-pressed": way === this.picked, onclick }, h("b.rank", {}, way.rank), words, figures);
    };
    const more = ways?.length > SHOWN && !this.showsAll && button(say("all_ways"), () => this.show({ showsAll: true }));
    const close = button(say("ok"), () => this.show({ asked: undefined }));
    const list = ways && (ways.length ? ways.slice(0, this.showsAll ? undefined : SHOWN).map(line) : say("problems.ended"));
    const isOld = ways && this.asked.theirs !== this.theirCrosses;
    update(element, ways && h(".advice", { "data-old": isOld }, isOld && h("b", {}, say("old_advice")), list, h(".buttons", {}, more, close)));
  }

  buttons() {
    const { view, seat, game } = this.table;
    const allow = () => game.change("coach", { allowed: !view.has_coach });
    return view.may_have_coach && [
      view.has_coach && seat && button(say("ask_coach"), () => this.ask()),
      view.is_host && button(say(view.has_coach ? "coach_off" : "coach_on"), allow),
    ];
  }
}
