// "What would the coach do?": the dice go in, and the ranking shows on the sheet and under it.

import { ask, Refused, SLOW } from "../app/server.js";
import { say } from "../app/setup.js";
import { Button, Buttons } from "../ui/button.js";
import { showDialog } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { DiceDialog } from "./dice.js";
import { crossesWith } from "./pending.js";

/** @import { Roll } from "./dice.js" */
/** @import { AtTable, GameView, SeenSeat } from "./types.js" */
/**
 * @typedef {{rank: number, spots: string[], name: string, reason: string, cost: string,
 *   chance: string | null}} Way
 */
/**
 * @typedef {object} Asked
 * @property {Way[]} ways
 * @property {number} seat
 * @property {string[]} crosses The seat's, when it asked.
 * @property {string} theirCrosses
 * @property {Way} [picked]
 * @property {boolean} [showsAll]
 */
/** @typedef {ReturnType<typeof useCoach>} Coach */

const SHOWN = 4;

/** @param {AtTable} table */
export function useCoach({ game, view, seat }) {
  const [asked, setAsked] = useState(/** @type {Asked | undefined} */ (undefined));
  const isAllowed = seat && view.has_coach && view.may_have_coach;
  const isForThisSheet = isAllowed && asked?.seat === seat.id;
  const ways = isForThisSheet ? waysLeft(asked, crossesWith(seat, game.taps(seat))) : [];
  const shown = asked?.showsAll ? ways : ways.slice(0, SHOWN);

  /** @param {SeenSeat} seat */
  function askAbout(seat) {
    /** @param {Roll} roll */
    async function onRoll(roll) {
      if (game.taps(seat).length > 0) throw new Refused(say("not_sent"));
      const about = {
        seat: seat.id,
        crosses: seat.crosses,
        theirCrosses: theirCrosses(game.view, seat),
      };
      const { ways } = await ask(
        "advice",
        { ...game.names, seat: seat.id, ...roll },
        { patience: SLOW },
      );
      setAsked({ ...about, ways });
    }
    showDialog((onClose) => h(DiceDialog, { view, seat, onRoll, onClose }));
  }

  return {
    ask: isAllowed ? () => askAbout(seat) : undefined,
    shown,
    hasMore: shown.length < ways.length,
    picked: asked?.picked,
    isOld: isForThisSheet && asked.theirCrosses !== theirCrosses(view, seat),
    ranks: ranksOf(asked?.picked && ways.includes(asked.picked) ? [asked.picked] : shown),
    /** @param {Partial<Asked>} changes */
    change: (changes) => setAsked(asked && { ...asked, ...changes }),
    close: () => setAsked(undefined),
  };
}

/**
 * @param {GameView} view
 * @param {SeenSeat} seat
 */
function theirCrosses(view, seat) {
  const others = view.seats.filter((other) => other.id !== seat.id);
  return others.map((other) => other.cross_count).join();
}

/**
 * Advice lasts until it is followed or left. After a first cross, the ways that begin with it remain.
 * @param {Asked} asked
 * @param {string[]} crosses
 */
function waysLeft(asked, crosses) {
  const made = crosses.filter((id) => !asked.crosses.includes(id));
  if (made.length > 1 || crosses.length !== asked.crosses.length + made.length) return [];
  if (made.length === 0) return asked.ways;
  const left = asked.ways.filter(({ spots }) => spots[0] === made[0]);
  return left.some(({ spots }) => spots.length > 1) ? left : [];
}

/**
 * Each box bears the rank of the best way that crosses it.
 * @param {Way[]} ways
 */
function ranksOf(ways) {
  /** @type {Record<string, number>} */
  const ranks = {};
  for (const { spots, rank } of ways) {
    for (const id of spots) ranks[id] ??= rank;
  }
  return ranks;
}

/** @param {{coach: Coach}} props */
export function Advice({ coach }) {
  const showAll = () => coach.change({ showsAll: true });
  return h(
    "div",
    { "aria-live": "polite" },
    coach.shown.length > 0 &&
      h(
        "div",
        { class: "advice", "data-old": coach.isOld, ref: scrollToFirstWay },
        coach.isOld && h(Notice, { text: say("old_advice") }),
        coach.shown.map((way) => h(WayButton, { coach, way })),
        h(
          Buttons,
          null,
          coach.hasMore && h(Button, { onClick: showAll }, say("all_ways")),
          h(Button, { onClick: coach.close }, say("ok")),
        ),
      ),
  );
}

/** @param {HTMLElement | null} advice */
function scrollToFirstWay(advice) {
  // Only once the dialog has closed, as that scrolls to the button that opened it.
  requestAnimationFrame(() => advice?.querySelector(".way")?.scrollIntoView({ block: "nearest" }));
}

/** @param {{coach: Coach, way: Way}} props */
function WayButton({ coach, way }) {
  const pressed = way === coach.picked;
  return h(
    Button,
    { class: "way", pressed, onClick: () => coach.change({ picked: pressed ? undefined : way }) },
    h("b", { class: "place" }, way.rank),
    h("span", null, h("b", null, way.name), way.reason),
    h("span", { class: "figures" }, h("b", null, way.cost), way.chance && say("wins_chance", way)),
  );
}
