// A sheet, drawn from the same geometry as the printed one. It shows states and reports taps.

import { h } from "./dom.js";
import { say } from "./server.js";

const MAY_CROSS = ["open", "forced", "same-roll", "doubt"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const icon = (name) => h(`i.icon.${name}`, { "aria-hidden": true });

export class Sheet {
  // With a `photo`, the boxes lie unseen over its picture.
  constructor(layout, onTap, photo) {
    this.layout = layout;
    this.points = new Map();
    this.buttons = new Map(layout.spots.map((spot) => [spot.id, this.box(spot, onTap)]));
    const ground = photo
      ? this.place(h("img", { src: photo.picture, alt: "" }), photo.picture_area)
      : [layout.bands.map((band) => this.band(band)), this.backdrop()];
    const onkeydown = (event) => this.moveFocus(event);
    this.element = h(`.sheet.${photo ? "photo" : "drawn"}`, { role: "group", onkeydown }, ground, [
      ...this.buttons.values(),
    ]);
    this.element.style.setProperty("--width", layout.area[2]);
    this.element.style.setProperty("--height", layout.area[3]);
    this.buttons.values().next().value.tabIndex = 0;
  }

  show(states, { points = {}, pending = new Set(), editable = false } = {}) {
    for (const spot of this.layout.spots) {
      const state = pending.has(spot.id) ? "pending" : (states[spot.id] ?? "open");
      const button = this.buttons.get(spot.id);
      button.dataset.state = state;
      button.setAttribute("aria-pressed", state === "crossed");
      button.setAttribute("aria-disabled", !editable && !MAY_CROSS.includes(state));
      const plain = state === "open" || state === "crossed";
      button.setAttribute("aria-label", plain ? spot.name : `${spot.name}. ${this.explain(state)}`);
    }
    for (const [row, element] of this.points) element.textContent = points[row] ?? "";
  }

  explain(state) {
    return say(`state.${state}`, { needed: this.layout.crosses_to_lock });
  }

  place(element, [x, y, width, height], color) {
    const [left, top, wholeWidth, wholeHeight] = this.layout.area;
    Object.assign(element.style, {
      left: `${(100 * (x - left)) / wholeWidth}%`,
      top: `${(100 * (y - top)) / wholeHeight}%`,
      width: `${(100 * width) / wholeWidth}%`,
      height: `${(100 * height) / wholeHeight}%`,
    });
    for (const [name, value] of Object.entries(this.layout.colors[color] ?? {})) {
      element.style.setProperty(`--${name}`, value);
    }
    return element;
  }

  band({ row, name, shape, area, label }) {
    this.points.set(row, h("b"));
    const words = h(".label", {}, shape && icon(shape), h("span", {}, name), this.points.get(row));
    return [shape && this.place(h(".band"), area, row), this.place(words, label, row)];
  }

  // What is printed around the boxes, and cannot be tapped.
  backdrop() {
    const { links, legend, legend_area, tables, penalties } = this.layout;
    const column = (top, bottom) => h("span", {}, h("span", {}, top), h("b", {}, bottom));
    const entry = ([symbol, text]) => h("span", {}, icon(`badge.${symbol}`), text);
    const table = ({ area, cells }) =>
      this.place(h(".points", {}, column("✗", "="), cells.map((cell) => column(...cell))), area);
    return [
      links.map((area) => this.place(h(".link"), area)),
      legend_area && this.place(h(".legend", {}, legend.map(entry)), legend_area),
      tables.map(table),
      this.place(h(".caption", {}, penalties.text), penalties.area),
    ];
  }

  box(spot, onTap) {
    const picture = (p) => (p.text ? h("span.badge", {}, p.text) : icon(p.icon ?? `badge.${p.badge}`));
    const badges = spot.pictures.length > 0 && h("span.badges", {}, spot.pictures.map(picture));
    const content = spot.kind === "lock" ? icon("lock") : [spot.text, badges];
    const properties = { type: "button", tabIndex: -1, "data-spot": spot.id, "data-frame": spot.frame ?? "none", onclick: () => onTap(spot) };
    return this.place(h(`button.box.${spot.kind}`, properties, content), spot.area, spot.color);
  }

  // The sheet is one stop for Tab, and the arrow keys walk its boxes.
  moveFocus(event) {
    const from = this.layout.spots.find((spot) => spot.id === event.target.dataset.spot);
    if (!from || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const distance = ({ area }) => {
      const [x, y] = [area[0] - from.area[0], area[1] - from.area[1]];
      const ahead = x * across + y * down;
      return ahead > 2 ? ahead + 3 * Math.abs(x * down + y * across) : Infinity;
    };
    const to = this.layout.spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best), from);
    event.target.tabIndex = -1;
    this.buttons.get(to.id).tabIndex = 0;
    this.buttons.get(to.id).focus();
  }
}
