// One game as this device knows it: the server's last word, and the taps that are still on their way.

import { addTap, isElsewhere, outbox, sendAll, tell, waitingTaps } from "./outbox.js";
import { Refused, ask, awaitGame, change, knownLayout, layoutOf, pause, say, wake, waking } from "./server.js";

const LONGEST_POLL = 25000; // longer than the server keeps a request waiting
const MAY_CROSS = ["open", "forced", "same-roll"];

export class Game {
  // `changed` is called with the view before, whenever there is something new to show.
  constructor(id, signal, changed) {
    Object.assign(this, { id, signal, changed, view: null, trouble: "", changes: Promise.resolve() });
    const listeners = {
      change: () => this.view && changed(this.view),
      answer: ({ detail }) => detail.game.key === this.view?.key && this.hasLayouts(detail.game) && this.take(detail.game, detail.asked),
    };
    for (const [event, listener] of Object.entries(listeners)) {
      outbox.addEventListener(event, listener);
      signal.addEventListener("abort", () => outbox.removeEventListener(event, listener));
    }
  }

  hasLayouts(view) {
    return view.seats.every((seat) => knownLayout(seat.edition));
  }

  async receive(request) {
    const asked = performance.now();
    const view = await request();
    if (this.view && view.key !== this.view.key) throw new Refused(say("problems.other_game"));
    for (const { edition } of view.seats) await layoutOf(edition);
    this.take(view, asked);
  }

  take(view, asked) {
    const before = this.view;
    if (view.version < before?.version) {
      if (asked < this.taken) return; // it was overtaken by a newer answer
      tell(say("went_back"));
    }
    Object.assign(this, { view, taken: performance.now(), trouble: "" });
    if (this.signal.aborted) return;
    if (before && view.is_live && !before.is_live) wake();
    this.changed(before);
  }

  load(options) {
    return this.receive(() => ask("game", { game: this.id }, options));
  }

  // A browser has only six connections to a server, so none is held for a game that is unseen or over.
  async watch() {
    let isCurrent = true;
    while (!this.signal.aborted) {
      const woken = waking();
      if (document.hidden || (isCurrent && !this.view.is_live)) {
        await pause(Infinity, woken, this.signal);
      } else {
        try {
          const signals = [woken, this.signal];
          if (isCurrent) await this.receive(() => awaitGame(this.id, this.view.version, { signals, patience: LONGEST_POLL }));
          else await this.load({ signals });
          if (this.taps().some(isElsewhere)) sendAll();
          isCurrent = true;
          await pause(150);
        } catch (problem) {
          isCurrent = false;
          if (woken.aborted || this.signal.aborted) continue;
          this.trouble = problem.code === "gone" ? say("problems.other_game") : problem.message;
          this.changed(this.view);
          await pause(700, woken);
        }
      }
      if (woken.aborted) isCurrent = false;
    }
  }

  // Anything but a tap. It is made now or not at all, after those asked for before it.
  change(command, details = {}) {
    const request = () => change(command, { game: this.id, game_key: this.view.key, ...details });
    const made = this.changes.then(() => this.receive(request));
    this.changes = made.catch(() => {});
    return made;
  }

  taps(seat) {
    return waitingTaps().filter(({ move }) => move.game_key === this.view.key && (!seat || move.seat === seat.id));
  }

  // In the order of play, as its player sees them.
  crosses(seat) {
    let crosses = seat.crosses;
    for (const { action, spot } of this.taps(seat).map((tap) => tap.move)) {
      if (action === "take-back") crosses = crosses.filter((cross) => cross !== spot);
      else if (!crosses.includes(spot)) crosses = [...crosses, spot];
    }
    return crosses;
  }

  states(seat) {
    const crosses = this.crosses(seat);
    const waiting = this.taps(seat).map(({ move }) => [move.spot, crosses.includes(move.spot) ? "pending" : "leaving"]);
    const isOpen = (id) => seat.states[id] === "open";
    const coming = knownLayout(seat.edition).spots.filter(({ id }) => isOpen(id) && crosses.includes(id));
    const skipped = coming.flatMap((spot) => spot.skips).filter(isOpen);
    return { ...seat.states, ...Object.fromEntries([...skipped.map((id) => [id, "passed"]), ...waiting]) };
  }

  // Whether it is no use to send it: none of the taps that are on their way can have opened it.
  isBarred(seat, spot) {
    const [state, taps] = [this.states(seat)[spot.id], this.taps(seat)];
    if (MAY_CROSS.includes(state)) return false;
    if (state !== "passed") return !taps.length;
    return seat.states[spot.id] === "open" || taps.every(({ move }) => move.action === "cross");
  }

  cross(seat, spot, beforeTheLocks = false) {
    const doubtful = !MAY_CROSS.includes(seat.states[spot.id]) && !beforeTheLocks;
    this.tap("cross", seat, spot, beforeTheLocks, doubtful);
  }

  tap(action, seat, spot, beforeTheLocks, doubtful) {
    const seen_locks = beforeTheLocks ? [] : [...new Set(this.view.seats.flatMap((other) => other.locked))];
    const move = { game_key: this.view.key, seat: seat.id, action, spot: spot.id, seen_locks };
    addTap(this.id, move, { player: seat.name, box: spot.name, round: this.view.round }, doubtful);
  }
}
