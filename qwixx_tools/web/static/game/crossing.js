// What a tap on the sheet, or on Undo, does. The keeper says what state every box is in.

import { useRemembered } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { say } from "../app/setup.js";
import { knownLayout } from "../sheet/layouts.js";
import { explain } from "../sheet/sheet.js";
import { confirmed } from "../ui/dialog.js";
import { useEffect } from "../vendor/hooks.js";
import { isSeen } from "./live_game.js";
import { crossesWith, isBarred, statesWith } from "./pending.js";

/** @import { Spot } from "../sheet/layouts.js" */
/** @import { AtTable, GameView, SeenSeat } from "./types.js" */
/** @typedef {NonNullable<ReturnType<typeof useCrossing>>} Crossing */

const MOST_DECLINED = 40;

/** @param {AtTable} table */
export function useCrossing({ game, view, seat, isClosed }) {
  const [{ declined }, keep] = useRemembered("declined locks", {
    declined: /** @type {string[]} */ ([]),
  });
  // If a lock is taken back and made again later, that is a new offer.
  const standing = declined.filter((key) => !hasLapsed(key, view));
  useEffect(() => {
    if (standing.length < declined.length) keep({ declined: standing });
  });
  if (!seat || seat.has_boxes === false) return undefined;
  const layout = knownLayout(seat.edition);
  const taps = game.taps(seat);
  const states = statesWith(seat, taps);

  const offerKey = (/** @type {Spot} */ spot) => `${view.key} ${seat.id} ${spot.id}`;
  const lockable = layout.spots.filter((spot) => states[spot.id] === "same-roll");
  const offers = lockable.filter((spot) => !isClosed && !declined.includes(offerKey(spot)));
  // A declined lock looks closed, but a tap on its box still asks.
  const looksClosed = lockable.filter((spot) => !offers.includes(spot));

  /** @param {Spot[]} spots */
  function decline(spots) {
    if (spots.length === 0) return;
    keep({ declined: [...declined, ...spots.map(offerKey)].slice(-MOST_DECLINED) });
  }

  /**
   * @param {SeenSeat} seat
   * @param {Spot} spot
   */
  async function tap(seat, spot) {
    const state = states[spot.id];
    toast("");
    if (isClosed) return toast(say("problems.ended"));
    if (state === "pending") return;
    if (state === "closed" && seat.just_closed.includes(spot.id)) {
      const isInTime = await confirmed(say("late_question", spot), say("late_yes"));
      return isInTime && game.tap("cross", seat, spot, true);
    }
    if (state === "same-roll") {
      const hasLocked = await confirmed(explain(state, layout), say("same_roll"));
      return hasLocked && game.tap("cross", seat, spot);
    }
    if (state === "crossed" || isBarred(seat, taps, spot.id)) return toast(explain(state, layout));
    // Whoever goes on to another box did not lock on that roll.
    if (state === "open") decline(offers);
    game.tap("cross", seat, spot);
  }

  /** @param {SeenSeat} seat */
  function undo(seat) {
    const [last] = crossesWith(seat, game.taps(seat)).slice(-1);
    const spot = layout.spots.find(({ id }) => id === last);
    toast(spot ? say("taken_back", spot) : say("nothing_to_undo"));
    if (spot) game.tap("take-back", seat, spot);
  }

  return {
    seat,
    layout,
    states: { ...states, ...Object.fromEntries(looksClosed.map(({ id }) => [id, "closed"])) },
    offers,
    decline,
    tap: (/** @type {Spot} */ spot) => tap(seat, spot),
    undo: () => undo(seat),
  };
}

/**
 * @param {string} offerKey
 * @param {GameView} view
 */
function hasLapsed(offerKey, view) {
  const [game, seatId, spot] = offerKey.split(" ");
  const seat = view.seats.filter(isSeen).find(({ id }) => String(id) === seatId);
  return game === view.key && seat?.states[spot] !== "same-roll";
}
