// A tab for each player, with their total and their locks.

import { say, signed } from "../app/setup.js";
import { knownLayout } from "../sheet/layouts.js";
import { variables } from "../sheet/sheet.js";
import { Shape } from "../ui/icon.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { Seat } from "./types.js" */
/**
 * @typedef {object} TabsProps
 * @property {Pick<Seat, "id" | "name" | "edition" | "locked" | "total">[]} seats Only one that
 *   comes with its `states` can be chosen.
 * @property {number} [chosen]
 * @property {(seat: any) => unknown} onChoose
 * @property {(seat: any) => boolean} [isBehind] Its total is not up to date.
 */

/** @param {TabsProps} props */
export function Tabs(props) {
  const { seats, chosen } = props;
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const tab = strip.current?.querySelector('[aria-pressed="true"]');
    if (!(strip.current && tab instanceof HTMLElement)) return;
    // scrollIntoView would move the sheet too.
    strip.current.scrollLeft = tab.offsetLeft - (strip.current.clientWidth - tab.offsetWidth) / 2;
  }, [chosen, seats.length]);
  const tabs = seats.map((seat) => h(Tab, { key: seat.id, ...props, seat }));
  return h("div", { class: "tabs", ref: strip }, tabs);
}

/** @param {TabsProps & {seat: TabsProps["seats"][number]}} props */
function Tab({ seat, chosen, onChoose, isBehind }) {
  const { bands, colors } = knownLayout(seat.edition);
  const locks = bands
    .filter((band) => seat.locked.includes(band.row))
    .map((band) => {
      const lock = { class: "locked", role: "img", "aria-label": say("locked", band) };
      const style = variables(colors[band.row]);
      return h("span", { ...lock, style }, h(Shape, { name: band.shape ?? "" }));
    });
  const total = isBehind?.(seat) ? "…" : signed(seat.total ?? "");
  return h(
    "button",
    {
      type: "button",
      class: "tab",
      "aria-pressed": seat.id === chosen,
      "aria-disabled": !("states" in seat),
      onClick: () => "states" in seat && onChoose(seat),
    },
    h("span", { class: "name" }, seat.name),
    h("span", { class: "score" }, seat.total !== undefined && h("b", null, total), locks),
  );
}
