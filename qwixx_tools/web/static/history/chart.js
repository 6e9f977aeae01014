// A player's totals, game by game.

import { shortDate } from "../app/dates.js";
import { say, signed } from "../app/setup.js";
import { h } from "../vendor/preact.js";

/** @typedef {[date: string, total: number, won: boolean]} Outing */

const [WIDTH, HEIGHT, LEFT, TOP, FOOT] = [320, 180, 30, 10, 24];
const GRID = 20; // points between two lines
const MOST_GAMES = 60;

/** @param {{history: Outing[], average: number}} props */
export function Chart({ history, average }) {
  const games = history.slice(-MOST_GAMES);
  const totals = games.map(([, total]) => total);
  const [least, most] = [Math.min(average, ...totals), Math.max(average, ...totals)];
  const step = most - least > 5 * GRID ? 2 * GRID : GRID;
  const [low, high] = [Math.floor(least / step) * step, (Math.floor(most / step) + 1) * step];
  const x = (/** @type {number} */ index) =>
    LEFT + 8 + (index * (WIDTH - LEFT - 16)) / (games.length - 1);
  const y = (/** @type {number} */ total) =>
    TOP + ((high - total) / (high - low)) * (HEIGHT - TOP - FOOT);
  /**
   * @param {number} level
   * @param {string} kind
   */
  const across = (level, kind) =>
    h("line", { class: kind, x1: LEFT, x2: WIDTH, y1: y(level), y2: y(level) });
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const size = games.length > 30 ? 0.75 : 1;
  const dots = games.map(([date, total, won], index) =>
    h(
      "circle",
      { class: won ? "won" : "", cx: x(index), cy: y(total), r: size * (won ? 5 : 3) },
      h("title", null, `${total} ${shortDate(date)}`),
    ),
  );
  const label = `${say("standings.over_time")}: ${totals.join(", ")}`;
  return h(
    "figure",
    { class: "card chart" },
    h("h3", null, say("standings.over_time")),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      levels.map((level) => [
        across(level, "level"),
        h("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, signed(level)),
      ]),
      across(average, "average"),
      h("polyline", { points: totals.map((total, index) => `${x(index)},${y(total)}`).join(" ") }),
      dots,
      h("text", { x: LEFT, y: HEIGHT - 4 }, shortDate(games[0][0])),
      h(
        "text",
        { x: WIDTH, y: HEIGHT - 4, "text-anchor": "end" },
        shortDate(games[games.length - 1][0]),
      ),
    ),
    h("figcaption", { class: "soft" }, say("history.chart_hint")),
  );
}
