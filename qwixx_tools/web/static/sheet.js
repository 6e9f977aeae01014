// A sheet, drawn from the same geometry as the printed one. It shows states and reports taps.

import { h } from "./dom.js";
import { say } from "./server.js";

const MAY_CROSS = ["open", "forced", "same-roll", "doubt", "leaving"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const icon = (name) => h(`i.icon.${name}`, { "aria-hidden": true });

// Lays `element` on its area of the printed sheet, in its row's colors.
function place(layout, element, [x, y, width, height], color) {
  const [left, top, wholeWidth, wholeHeight] = layout.area;
  const shares = { x: (x - left) / wholeWidth, y: (y - top) / wholeHeight, w: width / wholeWidth, h: height / wholeHeight };
  element.classList.add("placed");
  return styled(element, { ...Object.fromEntries(Object.entries(shares).map(([key, share]) => [key, `${100 * share}%`])), ...layout.colors[color] });
}

function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
  return element;
}

// A photo of a sheet, with what was read marked on it.
export class Photo {
  constructor({ picture, area, boxes }) {
    const frame = { area, colors: {} };
    this.marks = new Map(Object.entries(boxes).map(([id, box]) => [id, place(frame, h("span"), box)]));
    const image = place(frame, h("img", { src: picture, alt: "" }), area);
    this.element = styled(h(".photo", {}, image, [...this.marks.values()]), { width: area[2], height: area[3] });
  }

  show(states) {
    for (const [id, mark] of this.marks) mark.dataset.read = states[id] ?? "";
  }
}

export class Sheet {
  constructor(layout, onTap) {
    this.layout = layout;
    this.points = new Map();
    this.buttons = new Map(layout.spots.map((spot) => [spot.id, this.box(spot, onTap)]));
    const boxesIn = (row) => layout.spots.filter((spot) => spot.row === row && spot.kind !== "second").length;
    this.columns = Math.ceil(Math.max(...layout.bands.map(({ row }) => boxesIn(row))) / 2);
    const caption = this.place(h(".caption", {}, layout.penalties.text), layout.penalties.area);
    const penalties = h(".penalties", {}, caption, layout.spots.filter((spot) => spot.kind === "penalty").map(({ id }) => this.buttons.get(id)));
    const onkeydown = (event) => this.moveFocus(event);
    this.element = h(".sheet", { role: "group", onkeydown }, layout.bands.map((band) => this.row(band)), penalties, this.backdrop());
    styled(this.element, { width: layout.area[2], height: layout.area[3], columns: this.columns });
    this.buttons.values().next().value.tabIndex = 0;
  }

  show(states, { points = {}, wrong = [], voided = [], editable = false, ranks = {} } = {}) {
    for (const spot of this.layout.spots) {
      const [state, isWrong] = [states[spot.id] ?? "open", wrong.includes(spot.id)];
      const button = this.buttons.get(spot.id);
      button.dataset.state = state;
      button.dataset.rank = ranks[spot.id] ?? "";
      button.classList.toggle("wrong", isWrong);
      button.classList.toggle("void", voided.includes(spot.id));
      button.setAttribute("aria-pressed", state === "crossed" || state === "pending");
      button.setAttribute("aria-disabled", !editable && !MAY_CROSS.includes(state));
      const remark = voided.includes(spot.id) ? say("verdict.void") : isWrong ? say("results.error") : !["open", "crossed"].includes(state) && this.explain(state);
      button.setAttribute("aria-label", remark ? `${spot.name}. ${remark}` : spot.name);
    }
    for (const [row, element] of this.points) element.textContent = points[row] ?? "";
  }

  explain(state) {
    return say(`state.${state}`, { needed: this.layout.crosses_to_lock, undo: say("undo") });
  }

  place(...placing) {
    return place(this.layout, ...placing);
  }

  // On a narrow screen a row is folded into two lines, each with its second crosses under it.
  row({ row, name, shape, area, label }) {
    const spots = this.layout.spots.filter((spot) => spot.row === row);
    const step = spots.some((spot) => spot.kind === "second") ? 2 : 1;
    let at = -1;
    const boxes = spots.map(({ id, kind }) => {
      if (kind !== "second") at += 1;
      const line = 2 + step * Math.floor(at / this.columns) + (kind === "second");
      return styled(this.buttons.get(id), { column: 1 + (at % this.columns), line });
    });
    this.points.set(row, h("b"));
    const words = h(".label", {}, shape && icon(shape), h("span", {}, name), this.points.get(row));
    const parts = [shape && this.place(h(".band"), area), this.place(words, label), boxes];
    return styled(h(`.row.${shape ? "colored" : "side"}`, {}, parts), this.layout.colors[row] ?? {});
  }

  // What is printed around the boxes, and cannot be tapped.
  backdrop() {
    const { links, legend, legend_area, tables } = this.layout;
    const column = (top, bottom) => h("span", {}, h("span", {}, top), h("b", {}, bottom));
    const entry = ([symbol, text]) => h("span", {}, icon(`badge.${symbol}`), text);
    const table = ({ area, cells }) =>
      this.place(h(".points", {}, column("✗", "="), cells.map((cell) => column(...cell))), area);
    return [
      links.map((area) => this.place(h(".link"), area)),
      legend_area && this.place(h(".legend", {}, legend.map(entry)), legend_area),
      tables.map(table),
    ];
  }

  box(spot, onTap) {
    const picture = (p) => (p.text ? h("span.badge", {}, p.text) : icon(p.icon ?? `badge.${p.badge}`));
    const linked = spot.linked && h("span.linked", {}, icon("chain"), icon(spot.linked));
    const badges = (spot.pictures.length > 0 || linked) && h("span.badges", {}, spot.pictures.map(picture), linked);
    const content = spot.kind === "lock" ? icon("lock") : [spot.text, badges];
    const properties = { type: "button", tabIndex: -1, "data-spot": spot.id, "data-frame": spot.frame ?? "none", onclick: () => onTap(spot) };
    return this.place(h(`button.box.${spot.kind}`, properties, content), spot.area, spot.color);
  }

  // The sheet is one stop for Tab, and the arrow keys walk its boxes.
  moveFocus(event) {
    if (!event.target.dataset.spot || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [[across, down], from] = [ARROWS[event.key], event.target.getBoundingClientRect()];
    const distance = (button) => {
      const { left, top } = button.getBoundingClientRect();
      const ahead = (top - from.top) * down;
      return ahead > 12 ? ahead + 3 * Math.abs(left - from.left) : Infinity;
    };
    // Left and right follow a row around its fold.
    const inRow = [...event.target.parentNode.querySelectorAll(event.target.matches(".second") ? ".box.second" : ".box:not(.second)")];
    const nearest = [...this.buttons.values()].reduce((best, button) => (distance(button) < distance(best) ? button : best), event.target);
    const to = across ? (inRow[inRow.indexOf(event.target) + across] ?? event.target) : nearest;
    event.target.tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
  }
}
