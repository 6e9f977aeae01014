// A finished game, gone through by the coach.

import { useAnswer } from "../app/hooks.js";
import { ask, SLOW } from "../app/server.js";
import { say, signed } from "../app/setup.js";
import { Dice } from "../dice/dice.js";
import { knownLayout, layoutOf } from "../sheet/layouts.js";
import { variables } from "../sheet/sheet.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { h } from "../vendor/preact.js";
import { LineChart, percent } from "./line_chart.js";

/** @import { Die } from "../dice/dice.js" */
/** @import { Layout, Spot } from "../sheet/layouts.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @typedef {{spots: string[], name: string, reason: string, cost: string, chance: string}} Way */
/**
 * @typedef {object} Mistake
 * @property {number} number Of the roll.
 * @property {Die[]} dice
 * @property {[name: string, total: number, penalties: number][]} totals
 * @property {Record<string, string>} states
 * @property {Way} played
 * @property {Way} best
 */
/**
 * As keeper/coaching.py gives it.
 * @typedef {object} ReviewView
 * @property {string} edition
 * @property {[roll: number, chance: number][]} chances
 * @property {number} luck
 * @property {number} loss
 * @property {Mistake[]} mistakes
 * @property {number} unjudged
 */

/** @param {{argument: string}} props A game and a seat, as "7/2". */
export default function ReviewScreen({ argument }) {
  const [game, seat] = argument.split("/").map((part) => Number(part) || 0);

  async function load() {
    const { key } = await ask("game", { game });
    return ask("review", { game, game_key: key, seat }, { patience: SLOW });
  }

  return h(Screen, { title: say("review.title"), back: `#/game/${game}` }, h(Review, { load }));
}

/** @param {{load: () => Promise<ReviewView>, children?: ComponentChildren}} props */
export function Review({ load, children }) {
  const { value: review, problem } = useAnswer(async () => {
    const review = await load();
    await layoutOf(review.edition);
    return review;
  }, []);
  if (problem) return h(Notice, { kind: "bad", text: problem });
  if (!review) return h(Notice, { busy: true, text: say("review.thinking") });
  const { chances, mistakes, unjudged } = review;
  const layout = knownLayout(review.edition);
  return h(
    "section",
    { class: "review" },
    h("h2", { class: "unseen" }, say("review.title")),
    unjudged > 0 && h(Notice, { text: say("review.unjudged", { count: unjudged }) }),
    h(
      "div",
      { class: "pair" },
      h(LineChart, {
        title: say("review.chance"),
        caption: say("review.chance_hint"),
        points: chances,
        top: 1,
        marked: mistakes.map(({ number }) => number),
      }),
      h(LuckOrSkill, { review }),
    ),
    h("h2", null, say("review.costliest")),
    mistakes.length === 0 && h(Notice, { kind: "good", text: say("review.flawless") }),
    mistakes.map((mistake, index) => h(MistakeCard, { mistake, place: index + 1, layout })),
    h("div", { class: "pair" }, children),
  );
}

/** @param {{review: ReviewView}} props */
function LuckOrSkill({ review: { chances, ...review } }) {
  // Rounded first, so that the column adds up.
  const [start, end, luck, loss] = [
    chances[0][1],
    chances[chances.length - 1][1],
    review.luck,
    review.loss,
  ].map((share) => Math.round(100 * share));
  const lines = Object.entries({
    start,
    luck,
    loss: -loss,
    others: end - start - luck + loss,
    end,
  });
  return h(
    "div",
    { class: "card" },
    h("h3", null, say("review.luck_or_skill")),
    h(
      "dl",
      { class: "ledger" },
      lines.map(([name, points]) =>
        h(
          "div",
          { class: `ledger-${name}` },
          h("dt", null, say(`review.${name}`)),
          h("dd", null, percent(points / 100, name !== "start" && name !== "end")),
        ),
      ),
    ),
  );
}

/** @param {{mistake: Mistake, place: number, layout: Layout}} props */
function MistakeCard({ mistake, place, layout }) {
  const { number, dice, totals, states, played, best } = mistake;
  /**
   * @param {string} title
   * @param {Way} way
   */
  const side = (title, way) =>
    h(
      "div",
      null,
      h("p", null, h("b", null, `${title}: ${way.name}`), ` (${say("wins_chance", way)})`),
      h(SmallSheet, { layout, states, made: way.spots }),
      h("p", { class: "soft" }, way.reason),
    );
  return h(
    "article",
    { class: "card mistake" },
    h(
      "h3",
      null,
      h("span", { class: "number" }, place),
      h("span", null, say("roll_number", { number })),
      h("b", null, played.cost),
    ),
    h(
      "div",
      { class: "then" },
      h(Dice, { dice, number }),
      h("span", { class: "soft" }, totals.map(standing).join(" · ")),
    ),
    h(
      "div",
      { class: "pair" },
      side(say("review.played"), played),
      side(say("review.better"), best),
    ),
  );
}

/** @param {Mistake["totals"][number]} line */
function standing([name, total, penalties]) {
  const more = penalties > 0 ? ` (${say("sums.penalties")}: ${penalties})` : "";
  return `${name} ${signed(total)}${more}`;
}

/**
 * A picture of a classic sheet, with one move's crosses ringed.
 * @param {{layout: Layout, states: Record<string, string>, made: string[]}} props
 */
function SmallSheet({ layout, states, made }) {
  /** @param {Spot} spot */
  function cell({ id, text }) {
    const skipper = layout.spots.find((spot) => made.includes(spot.id) && spot.skips.includes(id));
    const state = made.includes(id)
      ? "made"
      : skipper && states[id] === "open"
        ? "lost"
        : states[id];
    return h("span", { "data-was": state }, text);
  }
  const rows = [...layout.bands.map(({ row }) => row), "penalties"].map((row) =>
    h(
      "div",
      { style: variables(layout.colors[row]) },
      layout.spots.filter((spot) => spot.row === row && spot.kind !== "lock").map(cell),
    ),
  );
  return h("div", { class: "small-sheet", "aria-hidden": true }, rows);
}
