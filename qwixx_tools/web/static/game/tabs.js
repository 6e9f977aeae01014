// A tab for each player, with their total and their locks.

import { say, signed } from "../app/setup.js";
import { knownLayout } from "../sheet/layouts.js";
import { variables } from "../sheet/sheet.js";
import { Shape } from "../ui/icon.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { isSeen } from "./live_game.js";

/** @import { AtTable, Seat } from "./types.js" */

/** @param {{table: AtTable}} props */
export function Tabs({ table }) {
  const { view, seat } = table;
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const chosen = strip.current?.querySelector('[aria-pressed="true"]');
    if (!(strip.current && chosen instanceof HTMLElement)) return;
    // scrollIntoView would move the sheet too.
    strip.current.scrollLeft =
      chosen.offsetLeft - (strip.current.clientWidth - chosen.offsetWidth) / 2;
  }, [seat?.id, view.seats.length]);
  const tabs = view.seats.map((seat) => h(Tab, { key: seat.id, table, seat }));
  return h("div", { class: "tabs", ref: strip }, tabs);
}

/** @param {{table: AtTable, seat: Seat}} props */
function Tab({ table, seat }) {
  const { bands, colors } = knownLayout(seat.edition);
  const locks = bands
    .filter((band) => seat.locked.includes(band.row))
    .map((band) => {
      const lock = { class: "locked", role: "img", "aria-label": say("locked", band) };
      const style = variables(colors[band.row]);
      return h("span", { ...lock, style }, h(Shape, { name: band.shape ?? "" }));
    });
  const total = table.game.isBehind(seat) ? "…" : signed(seat.total ?? "");
  return h(
    "button",
    {
      type: "button",
      class: "tab",
      "aria-pressed": seat === table.seat,
      "aria-disabled": !isSeen(seat),
      onClick: () => isSeen(seat) && table.choose(seat),
    },
    h("span", { class: "name" }, seat.name),
    h("span", { class: "score" }, seat.total !== undefined && h("b", null, total), locks),
  );
}
