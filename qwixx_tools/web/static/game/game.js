// Keeping score: the screen of one game.

import { longDate } from "../app/dates.js";
import { useAnswer, useChanges, useJob, useMedia } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { editionTitle, say } from "../app/setup.js";
import { wake } from "../app/waiting.js";
import { Findings } from "../result/result.js";
import { Legend, PointsTable, Sheet, UPRIGHT } from "../sheet/sheet.js";
import { Button, classes } from "../ui/button.js";
import { Notice, Notices } from "../ui/notice.js";
import { Header, Screen, useTitle } from "../ui/screen.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useChosenSeat } from "./chosen_seat.js";
import { Advice, useCoach } from "./coach.js";
import { useCrossing } from "./crossing.js";
import { Discarded, Ending, EveningTable, useNextGame } from "./ending.js";
import { GameNotices } from "./game_notices.js";
import { invite } from "./invite.js";
import { LiveGame } from "./live_game.js";
import { mendBox } from "./mending.js";
import { Menu } from "./menu.js";
import { ScreenDice } from "./screen_dice.js";
import { useSeating, Welcome } from "./seating.js";
import { Tabs } from "./tabs.js";

/** @import { Coach } from "./coach.js" */
/** @import { Crossing } from "./crossing.js" */
/** @import { AtTable } from "./types.js" */

/** @param {{argument: string}} props */
export default function Game({ argument }) {
  const { value: game, problem } = useAnswer(() => LiveGame.load(Number(argument) || 0), []);
  if (game) return h(LoadedGame, { game });
  return h(Screen, { title: "Qwixx" }, problem && h(Notice, { kind: "bad", text: problem }));
}

/** @param {{game: LiveGame}} props */
function LoadedGame({ game }) {
  useChanges(game);
  useJob((signal) => game.watch(signal), [game]);
  const { view } = game;
  const [seat, choose] = useChosenSeat(view);
  const [wantsToMend, setMending] = useState(false);
  const isClosed = view.ended || view.discarded;
  const isMending = wantsToMend && !view.discarded;
  /** @type {AtTable} */
  const table = { game, view, seat, choose, isClosed, isMending, setMending };
  const crossing = useCrossing(table);
  const seating = useSeating(table);
  const coach = useCoach(table);
  const isUpright = useMedia(UPRIGHT);
  useNextGame(table);
  useTitle(view.title);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (view.ended) toast("");
  }, [isClosed, isMending, seating.isNew]);

  // Sideways, the notices stand beside the penalties, and the tools in the header.
  const showsResult = isClosed && !isMending;
  const hasDock = isUpright || showsResult || !crossing;
  const notices = h(Notices, null, h(GameNotices, { table, crossing, seating }));
  const tools = h(Tools, { table, crossing, coach });
  const about = h(About, { table });
  // A game that is long over is not watched, so a touch looks whether it has changed.
  const onPointerDown = () => view.is_live || wake();
  return h(
    "div",
    {
      class: classes(
        "screen game",
        !showsResult && crossing && "in-play",
        view.dice && "with-dice",
      ),
      onPointerDown,
    },
    h(
      Header,
      null,
      h("h1", { class: "unseen" }, view.title),
      h(Tabs, {
        seats: view.seats,
        chosen: seat?.id,
        isBehind: (one) => game.isBehind(one),
        onChoose: choose,
      }),
      !isUpright && [h(ScreenDice, { table }), about, tools],
      h(Menu, { table, seating }),
    ),
    h(
      "main",
      null,
      view.discarded && h(Discarded, { table }),
      // While a sheet is mended, a result above it would move its boxes about.
      showsResult && !view.discarded && h(Ending, { table }),
      isUpright && h(ScreenDice, { table }),
      seating.isNew && h(Welcome, { table }),
      crossing &&
        seat?.has_boxes !== false &&
        h(
          Sheet,
          sheetProps(table, crossing, coach),
          isUpright && about,
          !hasDock && notices,
          h(PointsTable, { layout: crossing.layout }),
        ),
      h(Advice, { coach }),
      h(UnderTheSheet, { table, crossing }),
    ),
    hasDock && h("footer", { class: "dock" }, notices, isUpright && tools),
  );
}

/**
 * @param {AtTable} table
 * @param {Crossing} crossing
 * @param {Coach} coach
 * @returns {import("../sheet/sheet.js").SheetProps & {key: number}}
 */
function sheetProps({ game, isMending }, { seat, layout, states, tap }, coach) {
  return {
    key: seat.id,
    layout,
    label: seat.name,
    states,
    // Only the keeper knows what the taps on their way have opened.
    mayCross: isMending || game.taps(seat).length > 0 ? undefined : seat.may_cross,
    points: game.isBehind(seat) ? undefined : seat.points,
    wrong: seat.wrong,
    voided: seat.void,
    ranks: coach.ranks,
    onTap: isMending ? (spot) => mendBox(game, seat, spot) : tap,
  };
}

/** @param {{table: AtTable, crossing?: Crossing, coach: Coach}} props */
function Tools({ table, crossing, coach }) {
  const { view, isClosed, isMending, setMending } = table;
  if (isMending) {
    const done = h(Button, { kind: "primary", onClick: () => setMending(false) }, say("mend_done"));
    return h("div", { class: "tools" }, done);
  }
  if (isClosed || !(crossing || view.is_host)) return null;
  const hasBegun = view.seats.some((seat) => seat.cross_count > 0);
  return h(
    "div",
    { class: "tools" },
    !hasBegun &&
      h(Button, { class: "invite", icon: "invite", onClick: () => invite(view.id) }, say("invite")),
    coach.ask && h(Button, { icon: "coach", label: say("ask_coach"), onClick: coach.ask }),
    crossing && h(Button, { class: "undo", icon: "undo", onClick: crossing.undo }, say("undo")),
  );
}

/** @param {{table: AtTable}} props */
function About({ table: { view, seat } }) {
  const lucky = seat?.lucky_numbers.join(" · ");
  if (lucky) return h("p", { class: "about" }, `${say("sheet.lucky")}: `, h("b", null, lucky));
  return view.round > 1 && h("p", { class: "about" }, say("sheet.game", { number: view.round }));
}

/** @param {{table: AtTable, crossing?: Crossing}} props */
function UnderTheSheet({ table: { view, seat }, crossing }) {
  const letter = seat && editionTitle(seat.edition);
  const facts = [
    longDate(view.date),
    view.title,
    letter && !view.title.startsWith(letter) && letter,
  ];
  return [
    crossing && h(Legend, { layout: crossing.layout }),
    !view.ended && seat && h(Findings, { findings: seat.mistakes }),
    !view.ended && h(EveningTable, { evening: view.evening }),
    crossing?.layout.reminders.map((text) => h("p", { class: "soft small" }, text)),
    h("p", { class: "soft small facts" }, facts.filter(Boolean).join(" · ")),
  ];
}
