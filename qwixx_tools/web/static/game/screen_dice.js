// The dice of a table that has none of its own.

import { say } from "../app/setup.js";
import { Dice } from "../dice/dice.js";
import { Button } from "../ui/button.js";
import { h } from "../vendor/preact.js";

/** @import { AtTable } from "./types.js" */

/** @param {{table: AtTable}} props */
export function ScreenDice({ table: { game, view, isClosed } }) {
  if (!view.dice || isClosed) return null;
  const { number, dice, roller } = view.dice;
  const mayRoll = view.is_host || view.seats.some((seat) => seat.mine);
  const roll = () => game.change("roll", { seen: number });
  return h(
    "div",
    { class: "screen-dice" },
    h(
      "div",
      { role: "status" },
      number > 0 && [h(Dice, { dice, number }), h("b", { class: "roller" }, roller)],
    ),
    mayRoll && h(Button, { kind: "primary", onClick: roll }, say("roll")),
  );
}
