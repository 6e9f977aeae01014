// The end of a practice game: who won, and its review.

import { ask, SLOW } from "../app/server.js";
import { say, signed } from "../app/setup.js";
import { Trophy } from "../game/ending.js";
import { Results } from "../result/result.js";
import { LineChart, percent } from "../review/line_chart.js";
import { Review } from "../review/review.js";
import { Button } from "../ui/button.js";
import { h } from "../vendor/preact.js";
import { keepLoss, pastLosses } from "./kept.js";

/** @import { Playing } from "./playing.js" */

const CHARTED = 30;
const AVERAGED = 10;

/** @param {{playing: Playing, onAgain: () => void}} props */
export function Finish({ playing: { game, view }, onAgain }) {
  if (!view.result) return null;
  const { winners } = view.result;
  const hasWon = winners.includes(view.seats[0].name);
  const totals = view.seats.map(({ name, total }) => `${name} ${signed(total)}`);
  const [alone, shared] = hasWon ? ["won", "shared"] : ["one_won", "lost"];
  const how = winners.length > 1 ? shared : alone;

  async function load() {
    const review = await ask("review-practice", game, { patience: SLOW });
    keepLoss(game.seed, review.loss);
    return review;
  }

  return [
    h(
      "div",
      { class: "ending" },
      h(
        "section",
        { class: "outcome" },
        hasWon && h(Trophy, null),
        h("h2", null, say(`practice.${how}`, { names: winners.join(", ") })),
        h("p", { class: "winning-total" }, totals.join(" · ")),
        h("p", null, view.result.outcome),
        h(Button, { icon: "again", onClick: onAgain }, say("again")),
      ),
      h(Results, { result: view.result }),
    ),
    view.has_coach && h(Review, { load }, h(Progress, null)),
  ];
}

function Progress() {
  const losses = pastLosses().map(({ loss }) => loss);
  if (losses.length < 2) return null;
  const latest = losses.slice(-AVERAGED);
  const average = percent(latest.reduce((sum, loss) => sum + loss) / latest.length);
  /** @type {[number, number][]} */
  const points = losses.map((loss, index) => [index + 1, loss]);
  return h(LineChart, {
    title: say("review.progress"),
    caption: say("review.progress_hint", { count: latest.length, average }),
    points: points.slice(-CHARTED),
    top: Math.max(0.2, Math.ceil(5 * Math.max(...losses.slice(-CHARTED))) / 5),
  });
}
