// A list of games under their days, each with its winner first.

import { longDate } from "../app/dates.js";
import { useAnswer } from "../app/hooks.js";
import { ask, SLOW } from "../app/server.js";
import { say, signed } from "../app/setup.js";
import { Button, Buttons, classes } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { daysOf } from "./period.js";

/** @import { Period } from "./period.js" */
/** @typedef {[name: string, total: number, won: boolean]} Score */
/**
 * @typedef {{id: number, date: string, title: string, name: string | null, players: string[],
 *   left_out: boolean, in_doubt: boolean, ranking: Score[]}} GameCard
 */

const TYPING_PAUSE = 200;

/**
 * It is loaded again when `version` changes.
 * @param {{shelf: string, period: Period, search: string, version: unknown}} props
 */
export function Shelf({ shelf, period, search, version }) {
  const [pages, setPages] = useState(1);

  /** @param {AbortSignal} signal */
  async function load(signal) {
    const found = { count: 0, games: /** @type {GameCard[]} */ ([]) };
    for (let page = 0; page < pages; page++) {
      const body = { shelf, search, skip: found.games.length, ...daysOf(period) };
      const { count, games } = await ask("shelf", body, { patience: SLOW, signals: [signal] });
      found.count = count;
      found.games.push(...games);
    }
    return found;
  }

  const delay = search ? TYPING_PAUSE : 0;
  const { value, isStale } = useAnswer(load, [version, search, pages], { delay });
  if (!value) return null;
  const { count, games } = value;
  if (count === 0) return h("p", { class: "soft" }, say("history.nothing_found"));
  const days = [...new Set(games.map(({ date }) => date))].map((day) => {
    const cards = games
      .filter(({ date }) => date === day)
      .map((game) => h(Card, { key: game.id, ...game }));
    return h(
      "section",
      { key: day, class: "day" },
      h("h3", null, longDate(day)),
      h("ul", { class: "cards" }, cards),
    );
  });
  const more = h(Button, { busy: isStale, onClick: () => setPages(pages + 1) }, say("show_more"));
  return h("div", null, days, games.length < count && h(Buttons, null, more));
}

/** @param {GameCard} props */
function Card({ id, title, name, players, ranking, left_out, in_doubt }) {
  const scores = ranking.map(([player, total, won]) =>
    h(
      "span",
      { class: classes("score", won && "won") },
      won && h(Icon, { name: "trophy" }),
      player,
      " ",
      h("b", null, signed(total)),
    ),
  );
  const about = /\D/.test(name ?? "") ? `${name} · ${title}` : title;
  return h(
    "li",
    null,
    h(
      "a",
      { class: "card game-card", href: `#/game/${id}` },
      h("span", { class: "scores" }, scores.length > 0 ? scores : players.join(", ") || "…"),
      h("small", null, about),
      left_out && h("em", null, say("left_out")),
      in_doubt && h("em", null, say("history.in_doubt")),
    ),
  );
}
