// One game as this device knows it: the keeper's last word, and the taps that are on their way.

import { tell } from "../app/messages.js";
import { addTap, isElsewhere, isHeld, outbox, sendAll, waitingTaps } from "../app/outbox.js";
import { ask, awaitGame, change, codeOf, describe, Refused } from "../app/server.js";
import { say } from "../app/setup.js";
import { pause, wake, waking } from "../app/waiting.js";
import { hasLayout, layoutOf } from "../sheet/layouts.js";
import { noteResults } from "./changed_results.js";

/** @import { Move, Tap } from "../app/outbox.js" */
/** @import { Spot } from "../sheet/layouts.js" */
/** @import { GameView, Seat, SeenSeat } from "./types.js" */

const LONGEST_POLL = 25000; // longer than the keeper lets a request wait

/** It sends "change" whenever there is something new to show. */
export class LiveGame extends EventTarget {
  /** @param {number} id */
  static async load(id) {
    const view = await ask("game", { game: id });
    await loadLayouts(view);
    return new LiveGame(view);
  }

  /** @param {GameView} view */
  constructor(view) {
    super();
    this.view = view;
    this.takenAt = performance.now();
    this.trouble = "";
    this.ownChanges = 0; // how many are unanswered
    /** @type {Promise<unknown>} */
    this.lastChange = Promise.resolve();
    noteResults(view);
  }

  /**
   * Keeps up with the keeper. A browser has only six connections to a server, so none is held for
   * a game that is unseen or long over.
   * @param {AbortSignal} signal
   */
  async watch(signal) {
    this.listenToOutbox(signal);
    let isCurrent = true;
    while (!signal.aborted) {
      const woken = waking();
      if (document.hidden || (isCurrent && !this.view.is_live)) {
        await pause(Infinity, woken, signal);
      } else {
        isCurrent = await this.refresh(isCurrent, [woken, signal]);
        await pause(isCurrent ? 150 : 700, woken);
      }
      if (woken.aborted) isCurrent = false;
    }
  }

  /**
   * @param {boolean} waitsForNews
   * @param {AbortSignal[]} signals
   * @returns {Promise<boolean>} Whether the view is now current.
   */
  async refresh(waitsForNews, signals) {
    const { id, version } = this.view;
    try {
      await this.receive(() =>
        waitsForNews
          ? awaitGame(id, version, { signals, patience: LONGEST_POLL })
          : ask("game", { game: id }, { signals }),
      );
      if (this.taps().some((tap) => isElsewhere(tap) || isHeld(tap))) sendAll();
      return true;
    } catch (problem) {
      if (signals.some((signal) => signal.aborted)) return false;
      this.trouble = codeOf(problem) === "gone" ? say("problems.other_game") : describe(problem);
      this.changed();
      return false;
    }
  }

  /** @param {AbortSignal} signal */
  listenToOutbox(signal) {
    /** @param {Event} event */
    const answered = (event) => {
      const { game, asked } = /** @type {CustomEvent<{game: GameView, asked: number}>} */ (event)
        .detail;
      const canBeDrawn = game.seats.every((seat) => hasLayout(seat.edition));
      if (game.key === this.view.key && canBeDrawn) this.take(game, asked);
    };
    const changed = () => this.changed();
    outbox.addEventListener("answer", answered);
    outbox.addEventListener("change", changed);
    signal.addEventListener("abort", () => {
      outbox.removeEventListener("answer", answered);
      outbox.removeEventListener("change", changed);
    });
  }

  /** @param {() => Promise<GameView>} request */
  async receive(request) {
    const asked = performance.now();
    const view = await request();
    if (view.key !== this.view.key) throw new Refused(say("problems.other_game"));
    await loadLayouts(view);
    this.take(view, asked);
  }

  /**
   * @param {GameView} view
   * @param {number} asked When it was asked for.
   */
  take(view, asked) {
    const before = this.view;
    if (view.version < before.version) {
      if (asked < this.takenAt) return; // it was overtaken by a newer answer
      tell(say("went_back"));
    }
    this.view = view;
    this.takenAt = performance.now();
    this.trouble = "";
    noteResults(view, this.ownChanges > 0);
    if (view.is_live && !before.is_live) wake();
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Anything but a tap. It is made now or not at all, after those asked for before it.
   * @param {string} command
   * @param {object} [details]
   */
  change(command, details = {}) {
    const request = () => change(command, { ...this.names, ...details });
    this.ownChanges += 1;
    const made = this.lastChange.then(() => this.receive(request));
    this.lastChange = made.catch(() => {}).then(() => (this.ownChanges -= 1));
    return made;
  }

  /** How a command names this game. */
  get names() {
    return { game: this.view.id, game_key: this.view.key };
  }

  /**
   * Those that are on their way.
   * @param {Seat} [seat]
   * @returns {Tap[]}
   */
  taps(seat) {
    return waitingTaps().filter(
      ({ move }) => move.game_key === this.view.key && (!seat || move.seat === seat.id),
    );
  }

  /**
   * A total leaves out the taps that have not got through, so it is not shown until they have.
   * @param {Seat} seat
   */
  isBehind(seat) {
    return this.taps(seat).some((tap) => outbox.trouble || this.trouble || isHeld(tap));
  }

  /**
   * @param {Move["action"]} action
   * @param {SeenSeat} seat
   * @param {Spot} spot
   * @param {boolean} [isBeforeTheLocks] It was rolled before any color was locked.
   */
  tap(action, seat, spot, isBeforeTheLocks = false) {
    const { id, key, round, seats } = this.view;
    const locks = isBeforeTheLocks ? [] : seats.flatMap((other) => other.locked);
    addTap({
      game: id,
      move: {
        action,
        game_key: key,
        seat: seat.id,
        spot: spot.id,
        seen_locks: [...new Set(locks)],
      },
      names: { player: seat.name, box: spot.name, round },
      doubtful: action === "cross" && !isBeforeTheLocks && !seat.may_cross.includes(spot.id),
    });
  }
}

/** @param {GameView} view */
async function loadLayouts(view) {
  for (const { edition } of view.seats) await layoutOf(edition);
}

/**
 * @param {Seat} seat
 * @returns {seat is SeenSeat}
 */
export const isSeen = (seat) => "states" in seat;
