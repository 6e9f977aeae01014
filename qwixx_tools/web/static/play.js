// Keeping score. The server says what state every box is in; this only shows it.

import { button, dialog, field, fill, h, onSubmit, signed, toast } from "./dom.js";
import { Outbox } from "./outbox.js";
import { homeLink, results } from "./parts.js";
import { app, ask, layoutOf, pause, requestId, say } from "./server.js";
import { Sheet, icon } from "./sheet.js";

const RECHECK = 25000; // longer than the server keeps a request waiting

export async function play(screen, signal, id) {
  const table = new Table(screen, signal, Number(id));
  await table.update(await ask(`games/${table.id}`));
  table.outbox.send();
  table.watch();
}

class Table {
  constructor(screen, signal, id) {
    Object.assign(this, { signal, id, layouts: {}, mending: false, connected: true });
    Object.assign(this, { declined: new Set(), told: new Set() });
    this.parts = { tabs: h("nav.tabs"), tools: h(".tools"), notices: h(".notices", { "aria-live": "polite" }) };
    Object.assign(this.parts, { result: h(""), board: h(".board"), below: h(".below") });
    const { tabs, tools, notices, result, board, below } = this.parts;
    this.joining = this.joinForm();
    fill(screen, h("header", {}, homeLink(), tabs, tools), notices, result, board, below, this.joining);
    this.outbox = new Outbox(id, signal, {
      answered: (game) => this.update(game),
      refused: toast,
      changed: () => this.draw(),
    });
  }

  get seat() {
    const visible = this.game.seats.filter((seat) => seat.states);
    return visible.find((seat) => seat.id === this.chosen) ?? visible.find((seat) => seat.mine) ?? visible[0];
  }

  get closed() {
    return this.game.ended || this.game.discarded;
  }

  async update(game) {
    for (const { edition } of game.seats) {
      if (!this.layouts[edition]) this.layouts[edition] = await layoutOf(edition);
    }
    if (game.version < this.game?.version) return;
    this.game = game;
    this.draw();
  }

  async watch() {
    let waking;
    // A phone that slept may hold a dead connection.
    addEventListener("visibilitychange", () => waking.abort(), { signal: this.signal });
    this.signal.addEventListener("abort", () => waking.abort());
    while (!this.signal.aborted) {
      waking = new AbortController();
      const timer = setTimeout(() => waking.abort(), RECHECK);
      try {
        const after = this.connected ? this.game.version : "";
        const game = await ask(`games/${this.id}?after=${after}`, undefined, waking.signal);
        this.connected = true;
        await this.update(game);
        await pause(150);
      } catch (problem) {
        if (problem.name !== "AbortError") {
          this.connected = false;
          this.draw();
          await pause(700);
        }
      }
      clearTimeout(timer);
    }
  }

  async change(path, details) {
    await this.update(await ask(`games/${this.id}/${path}`, { request: requestId(), ...details }));
  }

  async tap(spot) {
    const { seat, game } = this;
    const state = seat.states[spot.id];
    if (game.ended || this.outbox.spotsOf(seat.id).has(spot.id)) return;
    if (state === "same-roll" && !(await dialog(h("p", {}, this.sheet.explain(state)), say("same_roll"), say("cancel")))) {
      return;
    }
    // Whoever goes on to another box did not lock on that roll.
    if (state === "open") for (const offer of this.offers()) this.declined.add(`${seat.id} ${offer.id}`);
    // Even a barred box is sent: what is still on its way may have opened it.
    this.outbox.add({ seat: seat.id, action: this.mending ? "mend" : "cross", spot: spot.id });
  }

  spotsIn(state) {
    const { seat } = this;
    if (!seat || this.closed) return [];
    return this.layouts[seat.edition].spots.filter((spot) => seat.states[spot.id] === state);
  }

  // A declined lock looks closed, but a tap on its box still asks.
  offers() {
    return this.spotsIn("same-roll").filter((spot) => !this.declined.has(`${this.seat.id} ${spot.id}`));
  }

  shownStates() {
    const { seat, declined } = this;
    const states = { ...seat.states };
    for (const [id, state] of Object.entries(states)) {
      if (state !== "same-roll") declined.delete(`${seat.id} ${id}`);
      else if (declined.has(`${seat.id} ${id}`)) states[id] = "closed";
    }
    return states;
  }

  // On a low screen the notices lie out of sight, so each new one is also flashed up.
  flashNotices() {
    const notices = [...this.parts.notices.children].map((notice) => [notice.firstChild.textContent, notice]);
    const unseen = notices.filter(([text, notice]) => !this.told.has(text) && notice.getBoundingClientRect().bottom > innerHeight + 8);
    if (unseen.length) toast(unseen.map(([text]) => text).join(" "));
    this.told = new Set(notices.map(([text]) => text));
  }

  draw() {
    if (!this.game) return;
    const { game, seat, parts } = this;
    const focused = document.activeElement.dataset.focus;
    fill(parts.tabs, game.seats.map((other) => this.tab(other)));
    fill(parts.tools, this.tools());
    fill(parts.notices, this.notices());
    fill(parts.result, game.result && results(game.result));
    fill(parts.below, this.below());
    this.joining.hidden = this.closed;
    this.joining.classList.toggle("first", !game.seats.some((other) => other.mine) && !game.is_host);
    const layout = seat && this.layouts[seat.edition];
    if (layout !== this.sheet?.layout) {
      this.sheet = layout && new Sheet(layout, (spot) => this.tap(spot));
      fill(parts.board, this.sheet?.element);
    }
    this.sheet?.element.setAttribute("aria-label", seat.name);
    const pending = this.outbox.spotsOf(seat?.id);
    this.sheet?.show(this.shownStates(), { points: seat.points, pending, editable: this.mending });
    this.flashNotices();
    if (focused) document.querySelector(`[data-focus="${focused}"]`)?.focus();
  }

  // A button that keeps the keyboard's focus when it is drawn anew.
  control(name, action, kind) {
    const element = button(say(name), action, kind);
    element.dataset.focus = name;
    return element;
  }

  tab(seat) {
    const choose = () => {
      this.chosen = seat.id;
      this.draw();
    };
    const bands = this.layouts[seat.edition].bands.filter((band) => seat.locked.includes(band.row));
    const locks = bands.map((band) => h("span", { role: "img", "aria-label": say("locked", band) }, icon(band.shape)));
    const total = "total" in seat && h("b", {}, signed(seat.total));
    const properties = { "aria-pressed": seat === this.seat, "data-focus": `seat-${seat.id}`, onclick: choose };
    return h("button.tab", { ...properties, disabled: !seat.states }, h("span.name", {}, seat.name), total, locks);
  }

  tools() {
    const { seat } = this;
    const invitation = app.can_invite
      ? [h("img.qr", { src: `/api/games/${this.id}/invitation.png`, alt: say("invite") }), say("invite_hint")]
      : say("invite_closed");
    return (
      !this.closed && [
        // Undo takes back the last cross, which is not what a mend changed.
        seat && !this.mending && this.control("undo", () => this.outbox.add({ seat: seat.id, action: "undo" })),
        this.control("invite", () => dialog(h("p.invitation", {}, invitation), say("close"))),
      ]
    );
  }

  notices() {
    const { game, seat, outbox } = this;
    const notice = (kind, ...content) => h(`p.notice.${kind}`, {}, content);
    const forced = new Map(this.spotsIn("forced").map((spot) => [spot.id, spot.name]));
    const either = (ids) => ids.map((id) => forced.get(id)).join(` ${say("or")} `);
    const offer = (spot) => {
      const lockToo = () => outbox.add({ seat: seat.id, action: "cross", spot: spot.id });
      const decline = () => {
        this.declined.add(`${seat.id} ${spot.id}`);
        this.draw();
      };
      return notice("", say("offer", spot), button(say("same_roll"), lockToo), button(say("no"), decline));
    };
    if (game.discarded) {
      const restore = this.control("restore", () => this.change("discard", { discarded: false }));
      return notice("bad", say("discarded"), game.is_host && restore);
    }
    const end = this.control("end", () => this.change("end", { ended: true }), "primary");
    return [
      outbox.stuck ? notice("bad", say("not_sent")) : !this.connected && notice("bad", say("offline")),
      this.mending && notice("", say("mend_hint")),
      forced.size > 0 && notice("", say("forced", { boxes: seat.owed.map(either).join("; ") })),
      this.offers().map(offer),
      game.can_end && !game.ended && notice("good", say(game.is_host ? "confirm_end" : "await_end"), game.is_host && end),
    ];
  }

  below() {
    const { game, seat } = this;
    const toggleMending = () => {
      this.mending = !this.mending;
      this.draw();
    };
    const endEarly = async () => {
      const names = game.seats.filter(({ owed }) => owed.length > 0).map(({ name }) => name).join(", ");
      if (await dialog(h("p", {}, names ? say("end_owing", { names }) : say("end_early")), say("end"), say("cancel"))) await this.change("end", { ended: true });
    };
    const discard = async () => {
      if (await dialog(h("p", {}, say("discard_hint")), say("discard"), say("cancel"))) await this.change("discard", { discarded: true });
    };
    const untouched = seat && !Object.values(seat.states).includes("crossed");
    const whilePlaying = [
      game.is_host && seat && this.control(this.mending ? "mend_done" : "mend", toggleMending),
      untouched && this.control("leave", () => this.outbox.add({ seat: seat.id, action: "leave" })),
      game.is_host && seat && !game.can_end && this.control("end", endEarly),
    ];
    const reopen = game.is_host && !game.on_paper && this.control("reopen", () => this.change("end", { ended: false }));
    return [
      seat?.lucky_numbers.length > 0 && h("p.lucky", {}, `${say("sheet.lucky")}: `, h("b", {}, seat.lucky_numbers.join(" · "))),
      seat && this.layouts[seat.edition].reminders.map((text) => h("p.soft", {}, text)),
      h("p.soft", {}, game.title),
      !game.discarded && h(".buttons", {}, game.ended ? reopen : whilePlaying, game.is_host && this.control("discard", discard)),
    ];
  }

  joinForm() {
    const join = async ({ player }) => {
      await this.change("players", { name: player.value });
      this.chosen = this.game.seats.findLast((seat) => seat.mine)?.id;
      player.value = "";
      player.blur();
      this.draw();
      scrollTo(0, 0);
    };
    const name = h("input", { name: "player", required: true, maxLength: 40, autocomplete: "off" });
    return h("form.join", { onsubmit: onSubmit(join) }, field(say("join_hint"), name), h("button.primary", {}, say("join")));
  }
}
