// Dice, as they have fallen.

import { h } from "../vendor/preact.js";

/** @typedef {{color: string, name: string, face: number}} Die */

// Where each face has its pips, on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {{dice: Die[], number: number, isIdle?: (die: Die) => boolean}} props With another
 *   `number` they tumble. An idle die is not for this player to use now.
 */
export function Dice({ dice, number, isIdle }) {
  const label = dice.map(({ name, face }) => `${name} ${face}`).join(", ");
  const faces = dice.map((die) =>
    h(
      "svg",
      { class: `face ${die.color}`, viewBox: "0 0 30 30", "data-idle": isIdle?.(die) },
      PIPS[die.face]?.map((pip) =>
        h("circle", { cx: 7 + 8 * (pip % 3), cy: 7 + 8 * Math.floor(pip / 3), r: 2.9 }),
      ) ?? h("text", { x: 15, y: 23 }, die.face),
    ),
  );
  return h("div", { key: number, class: "dice", role: "img", "aria-label": label }, faces);
}
