// A sheet. It shows the states that it is given, and reports taps.

import { say } from "../app/setup.js";
import { classes } from "../ui/button.js";
import { Shape } from "../ui/icon.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { moveFocus } from "./arrow_keys.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { Band, Layout, Spot } from "./layouts.js" */

/**
 * @typedef {object} SheetProps
 * @property {Layout} layout
 * @property {string} label Whose it is.
 * @property {Record<string, string>} states By box. One that is not listed is "open".
 * @property {(spot: Spot) => unknown} onTap It hears of every tap, so that it can explain.
 * @property {string[]} [mayCross] Without this, every box may be tapped.
 * @property {Record<string, number>} [points] By row.
 * @property {string[]} [wrong]
 * @property {string[]} [voided]
 * @property {string[]} [lit] Those that the dice allow.
 * @property {string[]} [latest] Those that the last roll brought.
 * @property {Record<string, number>} [ranks] The coach's, by box.
 * @property {ComponentChildren} [children] They stand beside the penalties.
 */

// As in sheet.css.
export const UPRIGHT = "(orientation: portrait) and (max-width: 700px)";

/** @param {SheetProps} props */
export function Sheet(props) {
  const { layout, label, points, children } = props;
  // The sheet is one stop for Tab, and the arrow keys walk its boxes.
  const [focused, setFocused] = useState("");
  const stop = layout.spots.find(({ id }) => id === focused) ?? layout.spots[0];
  const columns = 1 + Math.max(...layout.spots.map((spot) => spot.column));
  const foldAt = Math.ceil(columns / 2);
  const seconds = layout.spots.filter((spot) => spot.kind === "second");
  const hasSeconds = (/** @type {string} */ row) => seconds.some((spot) => spot.row === row);

  /** @param {Spot} spot */
  function box(spot) {
    // Upright, a row is folded into two lines, each with its second crosses under it.
    const fold = Math.floor(spot.column / foldAt) * (hasSeconds(spot.row) ? 2 : 1);
    const place = {
      column: spot.column + 2,
      "folded-column": (spot.column % foldAt) + 1,
      "folded-line": fold + (spot.kind === "second" ? 3 : 2),
    };
    const onFocus = () => setFocused(spot.id);
    return h(Box, { key: spot.id, sheet: props, spot, place, isStop: spot === stop, onFocus });
  }

  /** @param {Band} band */
  function row({ row, name, shape }) {
    return h(
      "div",
      {
        key: row,
        class: classes("row", shape ? "colored" : "side", hasSeconds(row) && "with-seconds"),
        style: variables(layout.colors[row]),
      },
      h(
        "div",
        { class: "label" },
        shape && h(Shape, { name: shape }),
        h("span", null, name),
        h("b", null, points?.[row]),
      ),
      layout.spots.filter((spot) => spot.row === row).map(box),
    );
  }

  const lines = layout.bands.length + layout.bands.filter(({ row }) => hasSeconds(row)).length / 2;
  const style = variables({ columns, "folded-columns": foldAt, lines });
  return h(
    "div",
    { class: "sheet", role: "group", "aria-label": label, style, onKeyDown: moveFocus },
    h("div", { class: "rows" }, layout.bands.map(row)),
    h(
      "div",
      { class: "foot" },
      h("div", { class: "beside" }, children),
      h(
        "div",
        { class: "penalties" },
        h("span", { class: "caption" }, layout.penalties),
        layout.spots.filter((spot) => spot.kind === "penalty").map(box),
      ),
    ),
  );
}

/**
 * @param {{sheet: SheetProps, spot: Spot, place: Record<string, number>, isStop: boolean,
 *   onFocus: () => void}} props
 */
function Box({ sheet, spot, place, isStop, onFocus }) {
  const { layout, mayCross } = sheet;
  const state = sheet.states[spot.id] ?? "open";
  const isWrong = sheet.wrong?.includes(spot.id);
  const isVoid = sheet.voided?.includes(spot.id);
  const isCrossed = state === "crossed" || state === "pending";
  const isLit = sheet.lit?.includes(spot.id);
  const rank = sheet.ranks?.[spot.id];

  function remark() {
    if (isLit) return say("practice.lit");
    if (isVoid) return say("verdict.void");
    if (isWrong) return say("results.error");
    return state === "open" || state === "crossed" ? "" : explain(state, layout);
  }

  const attributes = {
    type: /** @type {const} */ ("button"),
    class: classes(
      "box",
      spot.kind,
      isWrong && "wrong",
      isVoid && "void",
      isLit && "lit",
      sheet.latest?.includes(spot.id) && "latest",
    ),
    style: variables({ ...place, ...layout.colors[spot.color ?? ""] }),
    tabIndex: isStop ? 0 : -1,
    "data-spot": spot.id,
    "data-state": state,
    "data-frame": spot.frame,
    "data-rank": rank,
    "aria-label": [spot.name, remark(), rank && say("coach_rank", { rank })]
      .filter(Boolean)
      .join(". "),
    "aria-pressed": isCrossed,
    "aria-disabled": mayCross && !mayCross.includes(spot.id),
    onClick: () => sheet.onTap(spot),
    onFocus,
  };
  return h(
    "button",
    attributes,
    spot.kind === "lock" ? h(Shape, { name: "padlock" }) : spot.text,
    h(Badges, { spot }),
    isCrossed && h(Cross, null),
    rank && h("span", { class: "rank", "data-number": rank }),
  );
}

function Cross() {
  return h(
    "svg",
    { class: "cross", viewBox: "0 0 20 20", preserveAspectRatio: "none", "aria-hidden": true },
    h("path", { d: "M2 2.4Q9 9 18 17.8", pathLength: 1 }),
    h("path", { d: "M17.8 2Q10 9 2.4 18", pathLength: 1 }),
  );
}

/** @param {{spot: Spot}} props */
function Badges({ spot }) {
  if (spot.pictures.length === 0 && !spot.linked) return null;
  const pictures = spot.pictures.map(({ text, icon, badge }) =>
    text ? h("span", { class: "badge" }, text) : h(Shape, { name: icon ?? `badge ${badge}` }),
  );
  return h(
    "span",
    { class: "badges" },
    pictures,
    spot.is_linked_down && h("span", { class: "link" }),
    spot.linked &&
      h("span", { class: "linked" }, h(Shape, { name: "chain" }), h(Shape, { name: spot.linked })),
  );
}

/** @param {{layout: Layout}} props */
export function PointsTable({ layout }) {
  const columns = [["✗", "="], ...layout.points].map(([crosses, points]) =>
    h("span", null, h("span", null, crosses), h("b", null, points)),
  );
  return h("div", { class: "points" }, columns);
}

/** @param {{layout: Layout}} props */
export function Legend({ layout }) {
  if (layout.legend.length === 0) return null;
  const entries = layout.legend.map(([symbol, text]) =>
    h("li", null, h(Shape, { name: `badge ${symbol}` }), text),
  );
  return h("ul", { class: "legend" }, entries);
}

/**
 * Why a box is as it is.
 * @param {string} state
 * @param {Layout} layout
 */
export function explain(state, layout) {
  return say(`state.${state}`, { needed: layout.crosses_to_lock, undo: say("undo") });
}

/** @param {Record<string, string | number>} values */
export function variables(values = {}) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`--${name}`, value]));
}
