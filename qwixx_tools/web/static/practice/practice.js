// The screen of a practice game.

import { useMedia } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { say } from "../app/setup.js";
import { Dice } from "../dice/dice.js";
import { Tabs } from "../game/tabs.js";
import { knownLayout } from "../sheet/layouts.js";
import { explain, Legend, Sheet, UPRIGHT, variables } from "../sheet/sheet.js";
import { Button, classes } from "../ui/button.js";
import { Notice, Notices } from "../ui/notice.js";
import { Header, Screen, useTitle } from "../ui/screen.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import Choosing from "./choosing.js";
import { Finish } from "./finish.js";
import { keptPractice, startPractice } from "./kept.js";
import { usePlaying } from "./playing.js";

/** @import { Spot } from "../sheet/layouts.js" */
/** @import { Kept } from "./kept.js" */
/** @import { Playing } from "./playing.js" */
/** @import { PracticeSeat } from "./types.js" */

export default function Practice() {
  const [start, setStart] = useState(keptPractice()?.game);
  if (!start) return h(Choosing, null);
  const onAgain = () => setStart(startPractice({ ...start, is_guided: false }));
  return h(OneGame, { key: start.seed, start, onAgain });
}

/** @param {{start: Kept, onAgain: () => void}} props */
function OneGame({ start, onAgain }) {
  const { playing, problem } = usePlaying(start);
  const trouble = problem && h(Notice, { kind: "bad", text: problem });
  if (playing) return h(AtTheTable, { playing, trouble, onAgain });
  return h(Screen, { title: say("practice"), back: "#/practice" }, trouble);
}

/**
 * @param {{playing: Playing, trouble: import("../vendor/preact.js").ComponentChild,
 *   onAgain: () => void}} props
 */
function AtTheTable({ playing, trouble, onAgain }) {
  const { view } = playing;
  const [shown, setShown] = useState(0);
  const isUpright = useMedia(UPRIGHT);
  const seat = view.seats[shown];
  const layout = knownLayout(seat.edition);
  useTitle(say("practice"));
  useLayoutEffect(() => toast(""), [view]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [Boolean(view.result)]);

  const isOn = !view.result;
  const dice = h(RolledDice, { playing });
  const turn = h(Turn, { playing, seat, onMySheet: () => setShown(0) });
  const notices = h(Notices, null, trouble);
  const news = h(News, { playing, seat });
  const onChoose = (/** @type {PracticeSeat} */ chosen) => setShown(chosen.id);
  return h(
    "div",
    {
      class: classes("screen game practice", isOn && "in-play", playing.game.is_guided && "guided"),
      "aria-busy": playing.isWaiting,
    },
    h(
      Header,
      { back: "#/practice" },
      h("h1", { class: "unseen" }, say("practice")),
      h(Tabs, { seats: view.seats, chosen: shown, onChoose }),
      isOn && !isUpright && dice,
      isOn && h(Tools, { playing }),
    ),
    h(
      "main",
      null,
      !isOn && h(Finish, { playing, onAgain }),
      h(Sheet, sheetProps(playing, seat), isOn && !isUpright ? [notices, turn] : news),
      isOn && !isUpright && news,
      h(Legend, { layout }),
      layout.reminders.map((text) => h("p", { class: "soft small" }, text)),
    ),
    isOn && isUpright && h("footer", { class: "dock" }, notices, dice, turn),
  );
}

/**
 * @param {Playing} playing
 * @param {PracticeSeat} seat
 * @returns {import("../sheet/sheet.js").SheetProps & {key: number}}
 */
function sheetProps({ view, tap }, seat) {
  const layout = knownLayout(seat.edition);
  const isMine = seat.id === 0;
  const lit = (isMine && view.offered) || [];

  /** @param {Spot} spot */
  function onTap({ id }) {
    const state = seat.states[id];
    if (!isMine || !view.step) return;
    if (lit.includes(id)) tap(id);
    else if (id === view.penalty) tap(null);
    else if (state === "open") toast(say("problems.not_rolled"));
    else if (state !== "crossed") toast(explain(state, layout));
  }

  const best = view.hint?.spots.find((id) => lit.includes(id));
  return {
    key: seat.id,
    layout,
    label: seat.name,
    states: seat.states,
    points: seat.points,
    mayCross: isMine && view.penalty ? [...lit, view.penalty] : lit,
    lit,
    latest: isMine ? [] : seat.latest,
    ranks: best ? { [best]: 1 } : {},
    onTap,
  };
}

/** @param {{playing: Playing}} props */
function RolledDice({ playing: { view } }) {
  /** @param {import("../dice/dice.js").Die} die */
  const isIdle = (die) => die.color !== "white" && !view.is_mine;
  return h(Dice, { dice: view.dice ?? [], number: view.rolls.length, isIdle });
}

/** @param {{playing: Playing}} props */
function Tools({ playing }) {
  const { view } = playing;
  const undo = () => playing.beginRollAgain(false);
  return h(
    "div",
    { class: "tools" },
    view.has_coach &&
      h(Button, {
        icon: "coach",
        label: say("ask_coach"),
        disabled: !view.step,
        onClick: playing.askForHint,
      }),
    h(Button, { icon: "undo", label: say("undo"), disabled: !view.taps.length, onClick: undo }),
  );
}

/**
 * What the game waits for, and the buttons that answer it.
 * @param {{playing: Playing, seat: PracticeSeat, onMySheet: () => void}} props
 */
function Turn({ playing, seat, onMySheet }) {
  const { tutor, hint, lesson, prompt, pass, offered } = playing.view;
  /**
   * @param {string} kind
   * @param {import("../vendor/preact.js").ComponentChildren} words
   * @param {import("../vendor/preact.js").ComponentChildren[]} buttons
   */
  const turn = (kind, words, ...buttons) => [
    h("p", { class: `prompt ${kind}`, role: "status" }, words),
    h("div", { key: kind, class: `answers ${kind}` }, ...buttons),
  ];
  if (seat.id !== 0) {
    const back = h(Button, { onClick: onMySheet }, say("practice.my_sheet"));
    return turn("looking", say("practice.looking_at", seat), back);
  }
  if (tutor) {
    const chances = { best: tutor.best.chance, played: tutor.played.chance };
    const again = (/** @type {boolean} */ withHint) => () => playing.beginRollAgain(withHint);
    return turn(
      "tutor",
      [h("b", null, say("practice.mistake", chances)), " ", sentence(tutor.played.reason)],
      h(Button, { kind: "primary", onClick: again(false) }, say("practice.think_again")),
      h(Button, { onClick: again(true) }, say("practice.show_me")),
      h(Button, { onClick: playing.insist }, say("practice.keep_it")),
    );
  }
  const more = hint ? `${say("practice.hint", hint)} ${sentence(hint.reason)}` : lesson?.[1];
  const kind = offered?.length ? undefined : "primary";
  return turn(
    "asking",
    [more && h("span", { class: "lesson" }, more), h("b", null, prompt)],
    pass && h(Button, { kind, class: "pass", onClick: () => playing.tap(null) }, pass),
  );
}

/** @param {string} text */
const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}.`;

/**
 * What the others did with the last roll.
 * @param {{playing: Playing, seat: PracticeSeat}} props
 */
function News({ playing: { view }, seat }) {
  const lucky = seat.lucky_numbers.join(" · ");
  const crossers = view.seats.filter(({ id, latest }) => id !== 0 && latest.length > 0);
  return h(
    "p",
    { class: "news" },
    lucky && h("b", null, `${say("sheet.lucky")}: ${lucky}`),
    crossers.map((other) => h("span", null, other.name, h(Chips, { seat: other }))),
  );
}

/** @param {{seat: PracticeSeat}} props */
function Chips({ seat }) {
  const { spots, colors } = knownLayout(seat.edition);
  return spots
    .filter(({ id, kind }) => seat.latest.includes(id) && kind !== "lock")
    .map(({ row, color, name, text }) => {
      const style = variables(colors[color ?? row]);
      return h("i", { style, role: "img", "aria-label": name }, text || name);
    });
}
