// The standings of one edition, its records, and its evenings side by side.

import { shortDate } from "../app/dates.js";
import { say, signed } from "../app/setup.js";
import { classes } from "../ui/button.js";
import { Table } from "../ui/table.js";
import { h } from "../vendor/preact.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */
/**
 * @typedef {{rank: number, player: string, games: number, wins: number, average: string,
 *   best: number, by_evening: (number | null)[]}} Line
 */
/** @typedef {{kind: string, player: string, figure: number, date: string}} BookRecord */
/** @typedef {{title: string, games: number, lines: Line[], evenings: string[], records: BookRecord[]}} League */

const RECORDS = ["best_game", "longest_run", "widest_win"];
const COLUMNS = ["player", "wins", "games", "average", "best"];

/** @param {League} props */
export function LeagueSection({ title, lines, evenings, records }) {
  const mostWins = Math.max(1, ...lines.map(({ wins }) => wins));
  const cells = lines.map(({ rank, player, wins, games, average, best }) => [
    h("span", { class: classes("medal", rank === 1 && "first") }, rank),
    h(
      PlayerLink,
      { player },
      h("i", {
        class: classes("bar", rank === 1 && "first"),
        style: { width: `${(100 * wins) / mostWins}%` },
      }),
    ),
    h("b", null, wins),
    games,
    average,
    signed(best),
  ]);
  const tiles = RECORDS.flatMap((kind) => records.filter((record) => record.kind === kind)).map(
    ({ kind, figure, player, date }) =>
      h(Tile, { label: say(`standings.${kind}`), figure }, h("b", null, player), shortDate(date)),
  );
  const headings = ["", ...COLUMNS.map((name) => say(`standings.${name}`))];
  return h(
    "section",
    { class: "league" },
    h(Table, { caption: title, headings, lines: cells }),
    h(
      "div",
      null,
      h("ul", { class: "tiles" }, tiles),
      evenings.length > 1 && h(Evenings, { lines, evenings }),
    ),
  );
}

/** @param {{player: string, children?: ComponentChildren}} props */
export function PlayerLink({ player, children }) {
  const href = `#/player/${encodeURIComponent(player)}`;
  return h("a", { class: "player-link", href }, h("span", null, player), children);
}

/** @param {{label: string, figure: string | number, children?: ComponentChildren}} props */
export function Tile({ label, figure, children }) {
  return h("li", null, h("span", null, label), h("strong", null, signed(figure)), children);
}

/**
 * The latest comes first, as a phone shows only a few.
 * @param {Pick<League, "lines" | "evenings">} props
 */
function Evenings({ lines, evenings }) {
  const most = evenings.map((_, index) =>
    Math.max(1, ...lines.map((line) => line.by_evening[index] ?? 0)),
  );
  const cells = lines.map(({ player, by_evening }) => {
    const wins = by_evening.map((count, index) =>
      h(
        "span",
        { class: classes("medal", count === most[index] ? "first" : "bare") },
        count ?? "–",
      ),
    );
    return ["", player, ...wins.reverse()];
  });
  const headings = ["", "", ...evenings.map(shortDate).reverse()];
  return h(
    "div",
    { class: "evenings" },
    h(Table, { caption: say("history.by_evening"), headings, lines: cells }),
  );
}
