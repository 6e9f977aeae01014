import { h } from "../vendor/preact.js";

// Strokes on a grid of 24 by 24.
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M8 4L3 9l5 5M3 9h11.5a5.5 5.5 0 0 1 0 11H9",
  again: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  upload: "M12 16V4M7 9l5-5 5 5M4 20h16",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  chart: "M5 20v-8M12 20V4M19 20V9",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  sheet: "M3 5h18v14H3zM3 12h18M9 5v14M15 5v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21a8 6 0 0 1 16 0",
  invite: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 3 1.5 5 4 5M17 6h4c0 3-1.5 5-4 5M12 15v5M8 20h8",
  die: "M4 4h16v16H4zM8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1",
  coach: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName}} props */
export function Icon({ name }) {
  const svg = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg", svg, h("path", { d: PATHS[name] }));
}

/**
 * A color's shape, or another symbol of a sheet.
 * @param {{name: string}} props
 */
export function Shape({ name }) {
  return h("i", { class: `shape ${name}`, "aria-hidden": true });
}
