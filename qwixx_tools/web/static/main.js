// Starts the page, and shows the screen that the address names.

import { guardAgainstStrayTaps } from "./app/finger.js";
import { toast } from "./app/messages.js";
import { sendAll } from "./app/outbox.js";
import { describe, isWorded, persist } from "./app/server.js";
import { app, loadSetup, say } from "./app/setup.js";
import { Home } from "./home/home.js";
import { closeDialogs } from "./ui/dialog.js";
import { Notice } from "./ui/notice.js";
import { Screen } from "./ui/screen.js";
import { h, options, render } from "./vendor/preact.js";

/** @import { FunctionComponent } from "./vendor/preact.js" */
/** @typedef {FunctionComponent<{argument: string}>} ScreenComponent */

/**
 * Each is loaded when it is first shown. `#/game/7` shows "game" with the argument "7".
 * @type {Map<string, {load: () => Promise<{default: ScreenComponent}>, styles: string[]}>}
 */
const SCREENS = new Map([
  ["new", { load: () => import("./new_game/new_game.js"), styles: ["pasting", "new_game"] }],
  ["game", { load: () => import("./game/game.js"), styles: ["sheet", "result", "dice", "game"] }],
  ["practice", { load: () => import("./practice/choosing.js"), styles: ["practice"] }],
  [
    "play",
    {
      load: () => import("./practice/practice.js"),
      styles: ["sheet", "result", "dice", "game", "review", "practice"],
    },
  ],
  ["review", { load: () => import("./review/review.js"), styles: ["dice", "review"] }],
  ["paper", { load: () => import("./paper/paper.js"), styles: ["sheet", "result", "paper"] }],
  ["print", { load: () => import("./print/print.js"), styles: ["pasting", "print"] }],
  ["history", { load: () => import("./history/history.js"), styles: ["history"] }],
  ["player", { load: () => import("./history/player.js"), styles: ["history"] }],
  ["import", { load: () => import("./history/import.js"), styles: ["pasting", "history"] }],
]);

// `text && h(...)` may give "". As a node of its own, that makes Preact mix up its neighbors.
options.vnode = ({ props }) => {
  if (Array.isArray(props?.children)) {
    props.children = props.children.map((child) => (child === "" ? null : child));
  }
};

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const connecting = /** @type {HTMLElement} */ (document.getElementById("connecting"));

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @param {string} name The folder, and the stylesheet in it. */
function loadStyle(name) {
  if (!stylesheets.has(name)) {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = new URL(`${name}/${name}.css`, import.meta.url).href;
    const loaded = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    stylesheets.set(name, loaded);
    document.head.append(link);
  }
  return stylesheets.get(name);
}

function Unreachable() {
  return h(Screen, { title: "Qwixx" }, h(Notice, { kind: "bad", text: say("offline") }));
}

/**
 * @param {string} name
 * @returns {Promise<ScreenComponent>}
 */
async function screenNamed(name) {
  const screen = SCREENS.get(name);
  if (!screen) return Home;
  try {
    const [module] = await Promise.all([screen.load(), Promise.all(screen.styles.map(loadStyle))]);
    return module.default;
  } catch (problem) {
    console.error(problem);
    dispatchEvent(new Event("modulemissing"));
    return Unreachable;
  }
}

async function route() {
  const address = location.hash;
  const [, name, ...rest] = address.split("/");
  closeDialogs();
  const screen = await screenNamed(name);
  if (address !== location.hash) return;
  connecting.remove();
  render(h(screen, { key: `${app.lang} ${address}`, argument: rest.join("/") }), page);
  scrollTo(0, 0);
  sendAll();
  dispatchEvent(new Event("screenshown"));
}

async function start() {
  await persist(loadSetup, new AbortController().signal, (message) => {
    if (!message) return;
    if (connecting.isConnected) connecting.textContent = message;
    else toast(message);
  });
  addEventListener("hashchange", route);
  route();
}

addEventListener("languagepicked", start);
addEventListener("unhandledrejection", (event) => {
  if (isWorded(event.reason)) event.preventDefault();
  toast(describe(event.reason));
});
guardAgainstStrayTaps();
start();
