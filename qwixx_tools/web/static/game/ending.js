// The end of a game: its winner, the evening so far, and the way to the next one.

import { additions } from "../app/messages.js";
import { change } from "../app/server.js";
import { say, signed } from "../app/setup.js";
import { nextOnPaper } from "../paper/draft.js";
import { Results } from "../result/result.js";
import { Button, Buttons } from "../ui/button.js";
import { Icon, Shape } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";
import { Table } from "../ui/table.js";
import { useLayoutEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { AtTable, Evening, Seat } from "./types.js" */

const SHAPES = ["circle", "triangle", "square", "diamond"];

/** @param {{table: AtTable}} props */
export function Ending({ table }) {
  const { result, evening } = table.view;
  if (!result) return null;
  const { winners, sheets, outcome } = result;
  const named = sheets.length === 1 ? [sheets[0].name] : winners;
  const total = sheets.find((sheet) => sheet.name === named[0])?.total;
  /** @param {Seat} seat */
  const reviewLink = (seat) =>
    h(
      "a",
      { class: "button", href: `#/review/${table.view.id}/${seat.id}` },
      say("review.of", seat),
    );
  return h(
    "div",
    { class: "ending" },
    h(
      "section",
      { class: "outcome" },
      total !== undefined && [
        h(Trophy, null),
        h("h2", null, named.join(" · ")),
        h(
          "p",
          { class: "winning-total" },
          say(Math.abs(total) === 1 ? "one_point" : "points", { total: signed(total) }),
        ),
      ],
      outcome && h("p", null, outcome),
      h(PlayAgain, { table }),
    ),
    h(
      "div",
      null,
      additions.afterGame.map((addition) => h(addition, null)),
      h(Results, { result }),
      h(Buttons, null, table.view.has_review && table.view.seats.map(reviewLink)),
      h(EveningTable, { evening }),
    ),
  );
}

export function Trophy() {
  const confetti = [...SHAPES, ...SHAPES].map((name) => h(Shape, { name }));
  return [
    h("div", { class: "confetti" }, confetti),
    h("span", { class: "trophy" }, h(Icon, { name: "trophy" })),
  ];
}

/** @param {{table: AtTable}} props */
function PlayAgain({ table: { game, view } }) {
  if (view.next) return h("a", { class: "button", href: `#/game/${view.next}` }, say("next_game"));
  if (!view.is_host && !view.seats.some((seat) => seat.mine)) return null;

  async function start() {
    const next = await change("again", game.names);
    history.replaceState({ ...history.state, waitsAt: null }, "");
    location.hash = `#/game/${next.id}`;
  }

  const onClick = view.on_paper ? () => nextOnPaper(view) : start;
  return h(Button, { icon: "again", onClick }, say("again"));
}

/**
 * Whoever was here before the next game began goes along to it, also after a reload.
 * @param {AtTable} table
 */
export function useNextGame({ view: { id, key, next }, isMending }) {
  useLayoutEffect(() => {
    if (location.hash !== `#/game/${id}`) return;
    const wasWaiting = history.state?.waitsAt === key;
    history.replaceState({ ...history.state, waitsAt: next ? null : key }, "");
    if (next && wasWaiting && !isMending) location.hash = `#/game/${next}`;
  }, [next]);
}

/** @param {{table: AtTable}} props */
export function Discarded({ table: { game, view } }) {
  const restore = () => game.change("discard", { discarded: false });
  return h(
    Notice,
    { kind: "bad", text: say("discarded") },
    view.is_host && h(Button, { onClick: restore }, say("restore")),
  );
}

/** @param {{evening: Evening | null}} props */
export function EveningTable({ evening }) {
  if (!evening?.lines.length) return null;
  const { lines, left_out } = evening;
  const games = lines[0].totals.map((_, index) => `${index + 1}.`);
  const headings = [
    "",
    say("standings.player"),
    say("standings.wins"),
    say("sums.total"),
    ...games,
  ];
  const cells = lines.map(({ name, wins, total, totals }) => [
    1 + lines.findIndex((line) => line.wins === wins && line.total === total),
    name,
    wins,
    signed(total),
    ...totals.map((one) => signed(one ?? "–")),
  ]);
  return [
    h(Table, { caption: say("evening"), headings, lines: cells }),
    left_out > 0 && h(Notice, { text: say("evening_left_out", { count: left_out }) }),
  ];
}
