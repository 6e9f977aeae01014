// Telling the coach what the dice show.

import { Refused } from "../app/server.js";
import { say } from "../app/setup.js";
import { knownLayout } from "../sheet/layouts.js";
import { variables } from "../sheet/sheet.js";
import { Dialog } from "../ui/dialog.js";
import { Checkbox, Choice } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { OnClose } from "../ui/dialog.js" */
/** @import { GameView, Seat } from "./types.js" */
/** @typedef {{white: number[], colored: Record<string, number>}} Roll */

/** @type {[string, string][]} */
const FACES = ["1", "2", "3", "4", "5", "6"].map((face) => [face, face]);

/** @param {{view: GameView, seat: Seat, onRoll: (roll: Roll) => Promise<void>, onClose: OnClose}} props */
export function DiceDialog({ view, seat, onRoll, onClose }) {
  const isAlone = view.seats.length === 1;
  const [faces, setFaces] = useState(/** @type {Record<string, string>} */ ({}));
  const [isRoller, setRoller] = useState(isAlone && !view.can_end);
  const [isThinking, setThinking] = useState(false);
  const { bands, colors } = knownLayout(seat.edition);
  const closed = view.seats.flatMap((other) => other.locked);
  const colored = isRoller ? bands.filter(({ row }) => !closed.includes(row)) : [];

  /** @param {string} die */
  function faceOf(die) {
    if (!faces[die]) throw new Refused(say("every_die"));
    return Number(faces[die]);
  }

  async function action() {
    const roll = {
      white: [faceOf("white 1"), faceOf("white 2")],
      colored: Object.fromEntries(colored.map(({ row }) => [row, faceOf(row)])),
    };
    setThinking(true);
    await onRoll(roll).finally(() => setThinking(false));
  }

  /**
   * @param {string} name
   * @param {string} label
   */
  function die(name, label) {
    const onChange = (/** @type {string} */ face) => setFaces({ ...faces, [name]: face });
    return h(
      "div",
      { key: name, class: "die", style: variables(colors[name]) },
      h(Choice, { label, options: FACES, value: faces[name], onChange }),
    );
  }

  return h(
    Dialog,
    { title: say("ask_coach"), yes: say("ask"), action, onClose },
    !isAlone && !view.can_end && h("p", { class: "soft" }, say("ask_first")),
    [1, 2].map((number) => die(`white ${number}`, `${say("white_die")} ${number}`)),
    !isAlone &&
      !view.can_end &&
      h(Checkbox, { label: say("my_roll"), value: isRoller, onChange: setRoller }),
    colored.map(({ row, name }) => die(row, name)),
    h(
      "div",
      { role: "status" },
      isAlone && isRoller && isThinking && h(Notice, { busy: true, text: say("solitaire_wait") }),
    ),
  );
}
