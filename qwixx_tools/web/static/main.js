// Starts the page, and shows the screen that the address names.

import { fill, h, toast } from "./dom.js";
import { history } from "./history.js";
import { home, newGame } from "./home.js";
import { paper } from "./paper.js";
import { header } from "./parts.js";
import { play } from "./play.js";
import { print } from "./print.js";
import { Refused, app, ask, say } from "./server.js";

const SCREENS = { new: newGame, game: play, paper, print, history };
const describe = (problem) => (problem instanceof Refused ? problem.message : say("offline"));

let leaving = new AbortController();

async function route() {
  leaving.abort();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  leaving = new AbortController();
  const [, name, argument] = location.hash.split("/");
  const screen = h(`.screen.${name in SCREENS ? name : "home"}`);
  fill(document.querySelector("main"), screen);
  scrollTo(0, 0);
  try {
    await (SCREENS[name] ?? home)(screen, leaving.signal, argument);
  } catch (problem) {
    fill(screen, header("Qwixx"), h("p.finding.error", {}, describe(problem)));
  }
}

async function start() {
  app.lang = localStorage.getItem("lang") ?? navigator.language.slice(0, 2);
  Object.assign(app, await ask("setup"));
  document.documentElement.lang = app.lang;
  route();
}

addEventListener("hashchange", route);
addEventListener("languagechange", start);
addEventListener("unhandledrejection", ({ reason }) => reason.name !== "AbortError" && toast(describe(reason)));
start();
