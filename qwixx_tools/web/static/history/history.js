// Past games and the standings.

import { saveFile } from "../app/files.js";
import { useAnswer } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { ask, change, SLOW } from "../app/server.js";
import { say, signed } from "../app/setup.js";
import { wake } from "../app/waiting.js";
import { Button, Buttons } from "../ui/button.js";
import { askFor, confirmed } from "../ui/dialog.js";
import { NameField } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { Table } from "../ui/table.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/**
 * @typedef {{id: number, date: string, title: string, players: string[], left_out: boolean,
 *   ranking: [name: string, total: number][]}} GameCard
 */
/** @typedef {{title: string, lines: [number, string, ...(string | number)[]][]}} League */
/**
 * @typedef {{games: GameCard[], counts: Record<string, number>, leagues: League[],
 *   similar: [string, string][]}} HistoryView
 */

const COLUMNS = ["player", "games", "wins", "average", "best"];
const SHELVES = { ended: "past_games", open: "open_games", discarded: "discarded_games" };

/**
 * @param {AbortSignal} signal
 * @returns {Promise<HistoryView>}
 */
const loadHistory = (signal) => ask("history", {}, { patience: SLOW, signals: [signal] });

export default function History() {
  const { value: history, problem } = useAnswer(loadHistory, [], { refresh: Infinity });
  const notices = problem && h(Notice, { kind: "bad", text: problem });
  return h(
    Screen,
    { title: say("history"), class: "history", notices },
    !history && h("p", { class: "soft", "aria-busy": true }, say("loading")),
    history && h(Standings, { history }),
    history && Object.entries(SHELVES).map(([name, title]) => h(Shelf, { history, name, title })),
  );
}

/** @param {{history: HistoryView}} props */
function Standings({ history: { leagues, similar, counts } }) {
  if (!counts.ended) return h("p", { class: "soft" }, say("no_games"));
  const save = async () => saveFile(await ask("download-history", {}, { patience: SLOW }));
  return [
    leagues.map((league) => h(LeagueTable, league)),
    leagues.length > 0 && h("p", { class: "soft" }, say("rename_hint")),
    similar.map(([one, other]) => h(Lookalikes, { one, other })),
    h(Buttons, null, h(Button, { icon: "download", onClick: save }, say("download_games"))),
  ];
}

/** @param {League} props */
function LeagueTable({ title, lines }) {
  /** @param {string} old */
  function askForName(old) {
    askFor({
      title: say("rename", { name: old }),
      field: NameField,
      input: { label: say("sheet.name"), value: old },
      hint: say("rename_all_hint"),
      action: (name) => rename(old, name),
    });
  }
  return h(Table, {
    caption: title,
    headings: ["", ...COLUMNS.map((name) => say(`standings.${name}`))],
    lines: lines.map(([rank, name, ...figures]) => [
      rank,
      h(Button, { kind: "plain", onClick: () => askForName(name) }, name),
      ...figures.map(signed),
    ]),
  });
}

/** @param {{one: string, other: string}} props */
function Lookalikes({ one, other }) {
  /**
   * @param {string} old
   * @param {string} name
   */
  function choice(old, name) {
    async function onClick() {
      if (await confirmed(say("merge_question", { old, name }), say("save")))
        await rename(old, name);
    }
    return h(Button, { onClick }, say("both_are", { name }));
  }
  return h(
    Notice,
    { text: say("similar", { one, other }) },
    choice(other, one),
    choice(one, other),
  );
}

/**
 * @param {string} old
 * @param {string} name
 */
async function rename(old, name) {
  const { changed, left } = await change("rename-everywhere", { old, new: name });
  toast(`${say("renamed", { count: changed })} ${left ? say("not_renamed", { count: left }) : ""}`);
  wake();
}

/** @param {{history: HistoryView, name: string, title: string}} props */
function Shelf({ history, name, title }) {
  const count = history.counts[name];
  const first = name === "ended" ? history.games : [];
  const [wanted, setWanted] = useState(0);

  /** @param {AbortSignal} signal */
  async function loadWanted(signal) {
    const games = [...first];
    while (games.length < Math.min(wanted, count)) {
      const body = { shelf: name, skip: games.length };
      const more = await ask("shelf", body, { patience: SLOW, signals: [signal] });
      if (more.length === 0) break;
      games.push(...more);
    }
    return games;
  }

  const { value: games = first, isStale } = useAnswer(loadWanted, [history, wanted]);
  if (count === 0) return null;
  const more = h(
    Button,
    { busy: isStale, onClick: () => setWanted(games.length + 1) },
    say(games.length > 0 ? "show_more" : "show"),
  );
  return h(
    "section",
    null,
    h("h2", null, `${say(title)} (${count})`),
    h("ul", { class: "cards" }, ...games.map((game) => h(Card, { key: game.id, ...game }))),
    games.length < count && h(Buttons, null, more),
  );
}

/** @param {GameCard} props */
function Card({ id, date, title, players, ranking, left_out }) {
  const scores = ranking.map(([name, total]) => `${name}\u00a0${signed(total)}`).join(" · ");
  return h(
    "li",
    null,
    h(
      "a",
      { class: "card", href: `#/game/${id}` },
      h("b", null, scores || players.join(", ") || "…"),
      `${date} · ${title}`,
      left_out && h("em", null, say("left_out")),
    ),
  );
}
