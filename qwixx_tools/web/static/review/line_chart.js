// Percentages over rolls or games.

import { app } from "../app/setup.js";
import { h } from "../vendor/preact.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT] = [330, 170, 40, 12, 12, 24];

/**
 * @param {number} share
 * @param {boolean} [isSigned]
 */
export function percent(share, isSigned = false) {
  const signDisplay = isSigned ? "exceptZero" : "auto";
  return share.toLocaleString(app.lang, { style: "percent", signDisplay }).replace("-", "−");
}

/**
 * @param {{title: string, caption: string, points: [at: number, share: number][], top: number,
 *   marked?: number[]}} props The marked places are numbered in their order.
 */
export function LineChart({ title, caption, points, top, marked = [] }) {
  const [first, last] = [points[0][0], points[points.length - 1][0]];
  const x = (/** @type {number} */ at) =>
    LEFT + ((at - first) * (WIDTH - LEFT - RIGHT)) / (last - first);
  const y = (/** @type {number} */ share) => TOP + (1 - share / top) * (HEIGHT - TOP - FOOT);
  const levels = [0, top / 2, top].map((level) => [
    h("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(level), y2: y(level) }),
    h("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, percent(level)),
  ]);
  const ticks = points
    .filter(([at]) => at > 0 && (at % 5 === 0 || points.length < 10))
    .map(([at]) => h("text", { x: x(at), y: HEIGHT - 4, "text-anchor": "middle" }, at));
  const marks = points
    .filter(([at]) => marked.includes(at))
    .map(([at, share]) =>
      h(
        "g",
        { class: "mark", transform: `translate(${x(at)} ${y(share)})` },
        h("circle", { r: 9 }),
        h("text", { y: 4.5, "text-anchor": "middle" }, marked.indexOf(at) + 1),
      ),
    );
  const label = `${title}: ${points.map(([, share]) => percent(share)).join(", ")}`;
  return h(
    "figure",
    { class: "card line-chart" },
    h("h3", null, title),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      levels,
      ticks,
      h("polyline", { points: points.map(([at, share]) => `${x(at)},${y(share)}`).join(" ") }),
      marks,
    ),
    h("figcaption", { class: "soft" }, caption),
  );
}
