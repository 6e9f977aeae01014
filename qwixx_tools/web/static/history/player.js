// One player's record.

import { useAnswer } from "../app/hooks.js";
import { ask, SLOW } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { askFor } from "../ui/dialog.js";
import { NameField } from "../ui/fields.js";
import { Screen } from "../ui/screen.js";
import { h } from "../vendor/preact.js";
import { Chart } from "./chart.js";
import { PlayerLink, Tile } from "./league.js";
import { daysOf, PeriodPicker, usePeriod } from "./period.js";
import { renameEverywhere } from "./tidying.js";

/** @import { Outing } from "./chart.js" */
/**
 * @typedef {{title: string, wins: number, average: number, best: number, history: Outing[],
 *   colors: Record<string, number>, games_with_rows: number}} EditionRecord
 */
/** @typedef {{player: string, games: number, ahead: number, behind: number}} Opponent */
/** @typedef {{record: {editions: EditionRecord[], against: Opponent[]} | null, last_day: string}} PlayerView */

/** @param {number} number */
const tenths = (number) =>
  number.toLocaleString(app.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {{argument: string}} props */
export default function Player({ argument }) {
  const name = decodeURIComponent(argument);
  const [period, setPeriod] = usePeriod();
  const { value, problem } = useAnswer(
    (signal) => ask("player", { name, ...daysOf(period) }, { patience: SLOW, signals: [signal] }),
    [period],
  );
  /** @type {PlayerView | undefined} */
  const view = value;

  async function rename() {
    let typed = "";
    const isGiven = await askFor({
      title: say("rename", { name }),
      field: NameField,
      input: { label: say("sheet.name"), value: name },
      hint: say("rename_all_hint"),
      action: (text) => {
        typed = text.trim();
      },
    });
    if (!isGiven || typed === name || !(await renameEverywhere(name, typed))) return;
    location.replace(`#/player/${encodeURIComponent(typed)}`);
  }

  const tools = h(Button, { icon: "pencil", onClick: rename }, say("history.rename"));
  return h(
    Screen,
    { title: name, class: "history player", back: "#/history", tools },
    h(PeriodPicker, { period, onChange: setPeriod, lastDay: view?.last_day ?? "" }),
    problem && h("p", null, problem),
    view && !view.record && h("p", { class: "card empty" }, say("history.none_in_period")),
    view?.record?.editions.map((edition) => h(Edition, edition)),
    view?.record && h(HeadToHead, view.record),
  );
}

/** @param {EditionRecord} props */
function Edition({ title, wins, average, best, history, colors, games_with_rows }) {
  const figures = { games: history.length, wins, average: tenths(average), best };
  const tiles = Object.entries(figures).map(([key, figure]) =>
    h(Tile, { label: say(`standings.${key}`), figure }),
  );
  const most = Math.max(1, ...Object.values(colors));
  const bars = Object.entries(colors).map(([color, points]) =>
    h(
      "li",
      null,
      h("span", null, say(`rows.${color}`)),
      h("i", {
        class: "bar",
        style: { width: `${(100 * points) / most}%`, background: `var(--${color})` },
      }),
      h("b", null, tenths(points)),
    ),
  );
  return h(
    "section",
    null,
    h("h2", null, title),
    h("ul", { class: "tiles" }, tiles),
    h(
      "div",
      { class: "beside" },
      history.length > 1 && h(Chart, { history, average }),
      bars.length > 0 &&
        h(
          "div",
          { class: "card" },
          h("h3", null, say("standings.by_color")),
          h("ul", { class: "by-color" }, bars),
          h("p", { class: "soft" }, say("standings.with_rows", { count: games_with_rows })),
        ),
    ),
  );
}

/** @param {{against: Opponent[]}} props */
function HeadToHead({ against }) {
  if (against.length === 0) return null;
  const cards = against.map(({ player, games, ahead, behind }) => {
    const shares = Object.entries({ ahead, level: games - ahead - behind, behind });
    const parts = shares.map(
      ([kind, count]) => count > 0 && h("i", { class: kind, style: { flex: count } }),
    );
    return h(
      "li",
      { key: player, class: "card opponent" },
      h(PlayerLink, { player }),
      h("span", null, say("history.ahead_behind", { ahead, behind, games })),
      h("div", { class: "shares" }, parts),
    );
  });
  return [h("h2", null, say("standings.head_to_head")), h("ul", { class: "cards" }, cards)];
}
