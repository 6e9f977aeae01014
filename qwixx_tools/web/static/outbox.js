// Taps on their way. They go one by one, are sent again until answered, and outlast a reload.

import { Refused, ask, pause, requestId } from "./server.js";

const PATIENCE = 4000;

export class Outbox {
  constructor(game, signal, { answered, refused, changed }) {
    Object.assign(this, { game, signal, answered, refused, changed });
    this.key = `outbox ${game}`;
    this.moves = JSON.parse(localStorage.getItem(this.key) ?? "[]");
    this.stuck = false;
    this.sending = false;
  }

  add(move) {
    this.moves.push({ ...move, request: requestId() });
    this.keep();
    this.send();
  }

  spotsOf(seat) {
    return new Set(this.moves.filter((move) => move.seat === seat).map((move) => move.spot));
  }

  keep() {
    if (this.moves.length) localStorage.setItem(this.key, JSON.stringify(this.moves));
    else localStorage.removeItem(this.key);
    this.changed();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.moves.length && !this.signal.aborted) {
      try {
        this.answered(await ask(`games/${this.game}/moves`, this.moves[0], AbortSignal.timeout(PATIENCE)));
      } catch (problem) {
        if (!(problem instanceof Refused)) {
          this.stuck = true;
          this.changed();
          await pause(700);
          continue;
        }
        this.refused(problem.message);
      }
      this.moves.shift();
      this.stuck = false;
      this.keep();
    }
    this.sending = false;
  }
}
