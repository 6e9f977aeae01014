// Keeping score. The server says what state every box is in; this only shows it.

import { Coach } from "./coach.js";
import { button, fill, h, notice, signed, toast, update } from "./dom.js";
import { eveningSoFar, gameEnd, hostButtons } from "./ending.js";
import { Game } from "./game.js";
import { recall, remember } from "./memory.js";
import { Mending } from "./mending.js";
import { outbox } from "./outbox.js";
import { confirmed, editionTitle, finding, header, homeLink } from "./parts.js";
import { Seating, invite } from "./seating.js";
import { knownLayout, persist, say, wake } from "./server.js";
import { Sheet, icon } from "./sheet.js";

export async function play(screen, signal, id) {
  if (!/^\d+$/.test(id)) return location.replace("#/");
  const table = new Table(screen, signal, Number(id));
  await persist(() => table.game.load(), signal, (message) => fill(screen, header("Qwixx"), notice("bad", message)));
  table.game.watch();
}

const SLIP_TIME = 30_000;

class Table {
  constructor(screen, signal, id) {
    Object.assign(this, { screen, signal, declined: new Set(), told: new Set() });
    this.game = new Game(id, signal, (before) => this.changed(before));
    this.seating = new Seating(this);
    this.mending = new Mending(this);
    this.coach = new Coach(this);
    const notices = h(".notices", { "aria-live": "polite" });
    this.parts = { about: h(".about"), tabs: h("nav.tabs"), tools: h(".tools"), end: h(""), board: h(".board"), notices, advice: h("", { "aria-live": "polite" }), below: h("") };
    // A game that is long over is not watched, so a touch looks whether it has changed.
    screen.onpointerdown = () => this.view?.is_live || wake();
  }

  get view() {
    return this.game.view;
  }

  get closed() {
    return this.view.ended || this.view.discarded;
  }

  // Only a player's own choice changes the sheet under their thumb.
  get seat() {
    return this.view.seats.find((seat) => seat.id === this.chosen && seat.states);
  }

  choose(seat) {
    this.chosen = seat?.id;
    // The history's state is this tab's own, where memory is shared by all.
    const choice = { key: this.view.key, seat: this.chosen };
    history.replaceState({ ...history.state, choice }, "");
    remember("chosen seat", choice);
    this.draw();
  }

  firstSeat() {
    const seen = this.view.seats.filter((seat) => seat.states);
    const earlier = [history.state?.choice, recall("chosen seat")].find((choice) => choice?.key === this.view.key);
    return seen.find((seat) => seat.id === earlier?.seat) ?? seen.find((seat) => seat.mine) ?? seen[0];
  }

  changed(before) {
    const { view, parts } = this;
    if (view.discarded) this.mending.isOn = false;
    if (this.followed()) return;
    if (!before) {
      const top = h("header", {}, homeLink(), parts.about, parts.tabs, parts.tools);
      fill(this.screen, top, this.seating.above, parts.end, parts.board, parts.notices, parts.advice, parts.below, this.seating.below);
    }
    const totals = (game) => String(game.seats.map((seat) => seat.total));
    if (before?.ended && view.ended && totals(before) !== totals(view)) toast(say("result_changed"));
    if (view.ended > before?.ended) toast("");
    const won = before && this.seating.settled(before);
    const isFirst = this.chosen === undefined || (view.ended && !this.seat);
    if (won || (isFirst && this.firstSeat())) this.choose(won || this.firstSeat());
    else this.draw();
    if (before && (view.ended > before.ended || view.discarded > before.discarded)) scrollTo(0, 0);
  }

  // Whoever was here before the next game began goes along to it, also after a reload.
  followed() {
    const { next, key } = this.view;
    const wasWaiting = history.state?.waitsAt === key;
    if (wasWaiting === Boolean(next)) history.replaceState({ ...history.state, waitsAt: next ? null : key }, "");
    if (next && wasWaiting && !this.mending.isOn) location.hash = `#/game/${next}`;
    return next && wasWaiting && !this.mending.isOn;
  }

  async tap(spot) {
    const { seat, game } = this;
    if (this.mending.isOn) return this.mending.tap(seat, spot);
    if (this.closed) return toast(say("problems.ended"));
    const state = game.states(seat)[spot.id];
    if (state === "pending") return;
    if (state === "crossed") return toast(this.sheet.explain(state));
    const isLate = state === "closed" && seat.just_closed.includes(spot.id);
    if (isLate && !(await confirmed(say("late_question", spot), say("late_yes")))) return;
    if (state === "same-roll" && !(await confirmed(this.sheet.explain(state), say("same_roll")))) return;
    this.slip = !isLate && game.isBarred(seat, spot) && { seat: seat.id, spot, at: Date.now() };
    if (this.slip) return toast(this.sheet.explain(state));
    // Whoever goes on to another box did not lock on that roll.
    if (state === "open") for (const offer of this.offers()) this.declined.add(`${seat.id} ${offer.id}`);
    game.cross(seat, spot, isLate);
  }

  undo() {
    const { seat, game, slip } = this;
    this.slip = null;
    // Right after a mis-tap, Undo means that tap, and must not cost the cross before it.
    if (slip?.seat === seat.id && Date.now() - slip.at < SLIP_TIME) return toast(say("slip_undone", slip.spot));
    const [last] = game.crosses(seat).slice(-1);
    const spot = knownLayout(seat.edition).spots.find(({ id }) => id === last);
    toast(spot ? say("taken_back", spot) : say("nothing_to_undo"));
    if (spot) game.tap("take-back", seat, spot);
  }

  spotsIn(state) {
    const { seat } = this;
    if (!seat || this.closed) return [];
    const states = this.game.states(seat);
    return knownLayout(seat.edition).spots.filter((spot) => states[spot.id] === state);
  }

  // A declined lock looks closed, but a tap on its box still asks.
  offers() {
    return this.spotsIn("same-roll").filter((spot) => !this.declined.has(`${this.seat.id} ${spot.id}`));
  }

  shownStates() {
    const { seat, declined } = this;
    const states = this.game.states(seat);
    for (const [id, state] of Object.entries(states)) {
      if (state !== "same-roll") declined.delete(`${seat.id} ${id}`);
      else if (declined.has(`${seat.id} ${id}`) || this.closed) states[id] = "closed";
    }
    return states;
  }

  // A total leaves out the taps that have not got through, so it is not shown until they have.
  isBehind(seat) {
    return Boolean(outbox.trouble || this.game.trouble) && this.game.taps(seat).length > 0;
  }

  draw() {
    if (this.signal.aborted) return;
    const { view, seat, parts } = this;
    const lucky = seat?.lucky_numbers.length > 0 && [`${say("sheet.lucky")}: `, h("b", {}, seat.lucky_numbers.join(" · "))];
    update(parts.about, lucky || (view.round > 1 && say("sheet.game", { number: view.round })));
    update(parts.tabs, view.seats.map((other) => this.tab(other)));
    update(parts.tools, this.tools());
    update(parts.end, gameEnd(this));
    update(parts.notices, this.notices());
    parts.board.classList.toggle("has-notices", parts.notices.hasChildNodes());
    update(parts.below, this.below());
    this.seating.draw();
    this.coach.draw(parts.advice);
    const layout = seat && !seat.counts ? knownLayout(seat.edition) : undefined;
    if (layout !== this.sheet?.layout) {
      this.sheet = layout && new Sheet(layout, (spot) => this.tap(spot));
      fill(parts.board, this.sheet?.element);
    }
    this.sheet?.element.setAttribute("aria-label", seat.name);
    const points = seat && !this.isBehind(seat) ? seat.points : {};
    this.sheet?.show(this.shownStates(), { points, wrong: seat.wrong, voided: seat.void, editable: this.mending.isOn, ranks: this.coach.ranks });
    this.flashNotices();
  }

  // On a low screen the notices lie out of sight, so each new one is also flashed up.
  flashNotices() {
    const notices = [...this.parts.notices.querySelectorAll(".notice")].map((notice) => [notice.dataset.key, notice]);
    const unseen = notices.filter(([text, notice]) => !this.told.has(text) && notice.getBoundingClientRect().bottom > innerHeight + 8);
    if (unseen.length) toast(unseen.map(([text]) => text).join(" "));
    this.told = new Set(notices.map(([text]) => text));
  }

  tab(seat) {
    const bands = knownLayout(seat.edition).bands.filter((band) => seat.locked.includes(band.row));
    const locks = bands.map((band) => h("span", { role: "img", "aria-label": say("locked", band) }, icon(band.shape)));
    const total = "total" in seat && h("b", {}, this.isBehind(seat) ? "…" : signed(seat.total));
    const properties = { "aria-pressed": seat === this.seat, "data-key": seat.id, onclick: () => this.choose(seat), disabled: !seat.states };
    return h("button.tab", properties, h("span.name", {}, seat.name), h("span.score", {}, total, locks));
  }

  tools() {
    if (this.mending.isOn) return button(say("mend_done"), () => this.mending.turn(false), "primary");
    return !this.closed && [button(say("invite"), () => invite(this.view.id)), this.seat && button(say("undo"), () => this.undo())];
  }

  notices() {
    const { view, seat, game } = this;
    const forced = new Map(this.spotsIn("forced").map((spot) => [spot.id, spot.name]));
    const either = (ids) => ids.map((id) => forced.get(id)).filter(Boolean).join(` ${say("or")} `);
    const offer = (spot) => {
      const decline = () => {
        this.declined.add(`${seat.id} ${spot.id}`);
        this.draw();
      };
      return notice("", say("offer", spot), button(say("same_roll"), () => game.cross(seat, spot)), button(say("no"), decline));
    };
    const isStuck = game.taps().length > 0 && outbox.trouble;
    const trouble = isStuck && outbox.trouble === say("offline") ? say("not_sent") : isStuck || game.trouble;
    const end = view.is_host && button(say("end"), () => game.change("end", { ended: true }), "primary");
    return [
      trouble && notice("bad", trouble),
      !seat && view.seats.some((other) => other.states) && notice("", say("pick_a_name")),
      this.mending.isOn && notice("", say(seat?.counts ? "problems.only_counts" : "mend_hint")),
      forced.size > 0 && notice("", say("forced", { boxes: seat.owed.map(either).filter(Boolean).join("; ") })),
      this.offers().map(offer),
      view.can_end && !this.closed && notice("good", say(view.is_host ? "confirm_end" : "await_end"), end),
    ];
  }

  below() {
    const { view, seat } = this;
    const letter = seat && !view.title.startsWith(editionTitle(seat.edition)) && editionTitle(seat.edition);
    return [
      !view.ended && seat?.mistakes.map(finding),
      h(".buttons", {}, this.coach.buttons(), hostButtons(this), this.mending.buttons(), this.seating.buttons()),
      eveningSoFar(this),
      seat && knownLayout(seat.edition).reminders.map((text) => h("p.soft", {}, text)),
      h("p.soft", {}, [view.date, view.title, letter].filter(Boolean).join(" · ")),
    ];
  }
}
