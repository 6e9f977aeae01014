// Starts the page, and shows the screen that the address names.

import { fill, h, notice, toast } from "./dom.js";
import { history } from "./history.js";
import { home, newGame } from "./home.js";
import { stored } from "./memory.js";
import { openOutbox, sendAll } from "./outbox.js";
import { paper } from "./paper.js";
import { header } from "./parts.js";
import { play } from "./play.js";
import { print } from "./print.js";
import { Refused, Unanswered, app, ask, persist, say } from "./server.js";

const SCREENS = { new: newGame, game: play, paper, print, history };
const main = document.querySelector("main");

const isWorded = (problem) => problem instanceof Refused || problem instanceof Unanswered;
const describe = (problem) => (isWorded(problem) ? problem.message : say("failed"));

let leaving = new AbortController();

function leave() {
  leaving.abort();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  leaving = new AbortController();
  return leaving.signal;
}

async function route() {
  const signal = leave();
  const [, name, argument] = location.hash.split("/");
  const known = Object.keys(SCREENS).includes(name);
  const screen = h(`.screen.${known ? name : "home"}`);
  fill(main, screen);
  scrollTo(0, 0);
  sendAll();
  try {
    await (known ? SCREENS[name] : home)(screen, signal, argument);
  } catch (problem) {
    fill(screen, header("Qwixx"), notice("bad", describe(problem)));
    if (!(problem instanceof Refused)) throw problem;
  }
}

async function start() {
  const signal = leave();
  removeEventListener("hashchange", route);
  app.lang = stored()?.getItem("lang") ?? document.documentElement.lang;
  const meanwhile = (message) => message && fill(main, h(".screen", {}, notice("bad", message)));
  Object.assign(app, await persist(() => ask("setup"), signal, meanwhile));
  document.documentElement.lang = app.lang;
  addEventListener("hashchange", route);
  openOutbox();
  route();
}

addEventListener("languagepicked", start);
addEventListener("unhandledrejection", (event) => {
  if (isWorded(event.reason)) event.preventDefault();
  toast(describe(event.reason));
});
start();
