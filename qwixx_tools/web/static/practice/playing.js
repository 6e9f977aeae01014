// Playing a practice game. Each tap goes to the keeper with the whole game, and is then kept.

import { useAnswer, useJob } from "../app/hooks.js";
import { ask, SLOW } from "../app/server.js";
import { layoutOf } from "../sheet/layouts.js";
import { useState } from "../vendor/hooks.js";
import { keepPractice, onOtherTab } from "./kept.js";

/** @import { Kept } from "./kept.js" */
/** @import { PracticeView } from "./types.js" */
/** @typedef {{anyway?: boolean, wants_hint?: boolean}} Wishes */
/** @typedef {NonNullable<ReturnType<typeof usePlaying>["playing"]>} Playing */

/** @param {Kept} start */
export function usePlaying(start) {
  const [step, setStep] = useState({ game: start, wishes: /** @type {Wishes} */ ({}) });
  const { value, problem, isStale } = useAnswer(
    (signal) => play(step.game, step.wishes, signal),
    [step],
  );
  // Tabs share the one game, so none may go on from a roll that another has played.
  useJob((signal) => onOtherTab((game) => setStep({ game, wishes: {} }), signal), []);
  if (!value) return { problem };
  const { game, view } = value;

  /**
   * A tap that comes before the last one is answered was not aimed at this roll.
   * @param {Partial<Kept>} changes
   * @param {Wishes} [wishes]
   */
  function go(changes, wishes = {}) {
    if (!isStale) setStep({ game: { ...game, ...changes }, wishes });
  }

  const told = view.lesson ? [...game.told, view.lesson[0]] : game.told;
  const playing = {
    game,
    view,
    isWaiting: isStale,
    /** @param {string | null} spot Null passes. */
    tap: (spot) => go({ taps: [...game.taps, spot], told }),
    /** @param {boolean} wants_hint */
    beginRollAgain: (wants_hint) => go({ taps: [] }, { wants_hint }),
    askForHint: () => go({}, { wants_hint: true }),
    insist: () => go({}, { anyway: true }),
  };
  return { playing, problem };
}

/**
 * @param {Kept} before
 * @param {Wishes} wishes
 * @param {AbortSignal} signal
 */
async function play(before, wishes, signal) {
  /** @type {PracticeView} */
  const view = await ask("practice", { ...before, ...wishes }, { patience: SLOW });
  for (const { edition } of view.seats) await layoutOf(edition);
  const game = { ...before, rolls: view.rolls, taps: view.taps };
  if (!signal.aborted) keepPractice(game, Boolean(view.result));
  return { game, view };
}
