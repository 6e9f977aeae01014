// Whose sheet is shown. Only a player's own choice changes the sheet under their thumb.

import { recall, remember } from "../app/memory.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { isSeen } from "./live_game.js";

/** @import { GameView, Seat, SeenSeat } from "./types.js" */

/**
 * @param {GameView} view
 * @returns {[SeenSeat | undefined, (seat: Seat | undefined) => void]}
 */
export function useChosenSeat(view) {
  const [chosen, setChosen] = useState(() => firstSeat(view)?.id);
  const seat = view.seats.filter(isSeen).find(({ id }) => id === chosen);

  /** @param {Seat | undefined} seat */
  function choose(seat) {
    setChosen(seat?.id);
    // The history's state is this tab's own, where memory is shared by all.
    const choice = { key: view.key, seat: seat?.id };
    history.replaceState({ ...history.state, choice }, "");
    remember("chosen seat", choice);
  }

  const before = useRef(view);
  useLayoutEffect(() => {
    const wasMine = before.current.seats.filter(({ mine }) => mine).map(({ id }) => id);
    const gained = view.seats.find(({ id, mine }) => mine && !wasMine.includes(id));
    const hasNone = chosen === undefined || (view.ended && !seat);
    if (gained || (hasNone && firstSeat(view))) choose(gained ?? firstSeat(view));
    before.current = view;
  }, [view]);

  return [seat, choose];
}

/**
 * @param {GameView} view
 * @returns {Seat | undefined}
 */
export function firstSeat(view) {
  const seen = view.seats.filter(isSeen);
  const choices = [history.state?.choice, recall("chosen seat")];
  const earlier = choices.find((choice) => choice?.key === view.key);
  return seen.find(({ id }) => id === earlier?.seat) ?? seen.find(({ mine }) => mine) ?? seen[0];
}
