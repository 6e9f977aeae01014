// Past games, their standings and their records.

import { saveFile } from "../app/files.js";
import { useAnswer } from "../app/hooks.js";
import { ask, SLOW } from "../app/server.js";
import { say } from "../app/setup.js";
import { Button, Buttons, classes } from "../ui/button.js";
import { TextField } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { LeagueSection } from "./league.js";
import { daysOf, PeriodPicker, usePeriod } from "./period.js";
import { Shelf } from "./shelf.js";
import { Lookalikes, PastChanges } from "./tidying.js";

/** @import { League } from "./league.js" */
/** @import { Period } from "./period.js" */
/** @import { PastImport, PastRenaming } from "./tidying.js" */
/**
 * @typedef {object} HistoryView
 * @property {League[]} leagues
 * @property {Record<string, number>} counts By shelf.
 * @property {string} last_day
 * @property {number} undated
 * @property {number} left_out
 * @property {string[]} champions
 * @property {[string, string][]} similar
 * @property {PastImport[]} imports
 * @property {PastRenaming[]} renamings
 */

export default function History() {
  const [period, setPeriod] = usePeriod();
  const { value, problem, isStale } = useAnswer(
    (signal) => ask("history", daysOf(period), { patience: SLOW, signals: [signal] }),
    [period],
    { refresh: Infinity },
  );
  /** @type {HistoryView | undefined} */
  const history = value;
  const tools = h(
    "a",
    { class: "button", href: "#/import" },
    h(Icon, { name: "upload" }),
    say("history.import"),
  );
  const notices = problem && h(Notice, { kind: "bad", text: problem });
  return h(
    Screen,
    { title: say("history"), class: classes("history", isStale && "stale"), tools, notices },
    !history && !problem && h("p", { class: "soft", "aria-busy": true }, say("loading")),
    h(PeriodPicker, { period, onChange: setPeriod, lastDay: history?.last_day ?? period.until }),
    history && h(Standings, { history, period }),
    history && h(Games, { history, period }),
    history && h(PastChanges, history),
  );
}

/** @param {{history: HistoryView, period: Period}} props */
function Standings({ history, period }) {
  const { leagues, similar, counts, champions, undated, left_out } = history;
  const hasEnds = Boolean(period.since || period.until);
  if (!counts.ended) {
    const text = say(hasEnds ? "history.none_in_period" : "no_games");
    return h("p", { class: "card empty" }, h(Icon, { name: "trophy" }), text);
  }
  return [
    champions.length > 0 &&
      h(Notice, { kind: "good", text: say("history.champion", { names: champions.join(" · ") }) }),
    leagues.map((league) => h(LeagueSection, { key: league.title, ...league })),
    left_out > 0 && h(Notice, { text: say("evening_left_out", { count: left_out }) }),
    hasEnds && undated > 0 && h(Notice, { text: say("history.undated", { count: undated }) }),
    similar.map(([one, other]) => h(Lookalikes, { one, other })),
  ];
}

/** @param {{history: HistoryView, period: Period}} props */
function Games({ history, period }) {
  const [search, setSearch] = useState("");
  const save = async () => saveFile(await ask("download-history", {}, { patience: SLOW }));
  const shown = { period, search, version: history };
  /**
   * @param {string} shelf
   * @param {string} title
   */
  const aside = (shelf, title) =>
    history.counts[shelf] > 0 &&
    h(
      "details",
      { key: shelf },
      h("summary", null, `${say(title)} (${history.counts[shelf]})`),
      h(Shelf, { shelf, ...shown }),
    );
  return [
    history.counts.ended > 0 && [
      h(
        "div",
        { class: "games-head" },
        h("h2", null, `${say("past_games")} (${history.counts.ended})`),
        h(TextField, {
          label: say("history.search"),
          type: "search",
          value: search,
          onChange: setSearch,
        }),
      ),
      h(Shelf, { shelf: "ended", ...shown }),
      h(Buttons, null, h(Button, { icon: "download", onClick: save }, say("download_games"))),
    ],
    aside("open", "open_games"),
    aside("discarded", "discarded_games"),
  ];
}
