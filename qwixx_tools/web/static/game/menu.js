// All that is done now and then, in groups, so that the screen is left to the sheet.

import { say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { askFor, closeDialogs, confirmed, Dialog, showDialog } from "../ui/dialog.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { invite } from "./invite.js";
import { endGame, mendingItems, RenameDialog } from "./mending.js";
import { join } from "./seating.js";

/** @import { IconName } from "../ui/icon.js" */
/** @import { Seating } from "./seating.js" */
/** @import { AtTable } from "./types.js" */
/** @typedef {{icon: IconName, text: string, run: () => unknown} | false | undefined} MenuItem */

/** @param {{table: AtTable, seating: Seating}} props */
export function Menu({ table, seating }) {
  const [isOpen, setOpen] = useState(false);
  const groups = Object.entries({
    players: playerItems(table, seating),
    game: gameItems(table),
    mending: mendingItems(table),
    discarding: discardItems(table),
  }).filter(([, items]) => items.some(Boolean));
  if (groups.length === 0) return null;

  /** @param {MenuItem} item */
  function button(item) {
    if (!item) return null;
    const onClick = () => {
      closeDialogs();
      item.run();
    };
    return h(Button, { key: item.text, kind: "quiet", icon: item.icon, onClick }, item.text);
  }

  const sections = groups.map(([name, items]) =>
    h(
      "section",
      { key: name, class: `menu-${name}` },
      name !== "discarding" && h("h3", null, say(`menu.${name}`)),
      items.map(button),
    ),
  );
  return [
    h(Button, {
      kind: "quiet",
      icon: "menu",
      label: say("menu.open"),
      onClick: () => setOpen(true),
    }),
    isOpen &&
      h(
        Dialog,
        { title: table.view.title, class: "menu", onClose: () => setOpen(false) },
        h("div", { class: "menu-groups" }, sections),
      ),
  ];
}

/**
 * @param {AtTable} table
 * @param {Seating} seating
 * @returns {MenuItem[]}
 */
function playerItems(table, seating) {
  const { game, view, seat, isClosed } = table;
  const addPlayer = () =>
    askFor({
      title: say("add_player"),
      input: { label: say("join_hint"), value: "", autocapitalize: "words" },
      yes: say("join"),
      action: (names) => join(table, names),
    });
  const rename = () => seat && showDialog((onClose) => h(RenameDialog, { game, seat, onClose }));
  const mayChange = seat && !view.discarded && (view.is_host || (seat.mine && !isClosed));
  const mayRemove = mayChange && !isClosed && seat.cross_count + game.taps(seat).length === 0;
  return [
    !isClosed && { icon: "invite", text: say("invite"), run: () => invite(view.id) },
    !isClosed && { icon: "plus", text: say("add_player"), run: addPlayer },
    mayChange && { icon: "person", text: say("rename", seat), run: rename },
    mayRemove && { icon: "minus", text: say("leave_named", seat), run: () => seating.remove(seat) },
  ];
}

/**
 * @param {AtTable} table
 * @returns {MenuItem[]}
 */
function gameItems({ game, view, isClosed }) {
  if (!view.is_host) {
    const claim = () => game.change("claim-hosting");
    return [
      !isClosed && !view.is_asking_to_host && { icon: "flag", text: say("i_am_host"), run: claim },
    ];
  }
  if (view.discarded) return [];

  async function end() {
    const owing = view.seats.filter(({ owed }) => owed.length > 0).map(({ name }) => name);
    const question =
      owing.length > 0 ? say("end_owing", { names: owing.join(", ") }) : say("end_early");
    if (view.can_end || (await confirmed(question, say("end")))) await endGame(game);
  }

  async function toggleDice() {
    const losesRolls = view.dice?.number && view.may_have_coach;
    if (losesRolls && !(await confirmed(say("dice_off_question"), say("dice_off")))) return;
    await game.change("dice", { on_screen: !view.dice });
  }

  const diceText = say(view.dice ? "dice_off" : "dice_on");
  const reopen = () => game.change("end", { ended: false });
  const toggleCoach = () => game.change("coach", { allowed: !view.has_coach });
  const coachText = say(view.has_coach ? "coach_off" : "coach_on");
  return [
    !view.ended && { icon: "die", text: diceText, run: toggleDice },
    view.may_have_coach && { icon: "coach", text: coachText, run: toggleCoach },
    !view.ended && view.seats.length > 0 && { icon: "flag", text: say("end"), run: end },
    view.ended && !view.on_paper && { icon: "undo", text: say("reopen"), run: reopen },
  ];
}

/**
 * @param {AtTable} table
 * @returns {MenuItem[]}
 */
function discardItems({ game, view }) {
  async function discard() {
    if (!(await confirmed(say("discard_hint"), say("discard"), true))) return;
    await game.change("discard", { discarded: true });
  }
  return [view.is_host && !view.discarded && { icon: "trash", text: say("discard"), run: discard }];
}
