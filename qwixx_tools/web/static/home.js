// The first screen, and the one that starts a game.

import { button, checkbox, fill, h, notice, onSubmit, select, update, working } from "./dom.js";
import { rememberForm, stored } from "./memory.js";
import { dropTaps, isElsewhere, outbox, waitingTaps } from "./outbox.js";
import { editionFields, header, rulesField } from "./parts.js";
import { pastingField } from "./pasting.js";
import { app, ask, change, keepFresh, requestId, say } from "./server.js";
import { icon } from "./sheet.js";

const TILES = [["new", "circle"], ["paper", "triangle"], ["print", "square"], ["history", "diamond"]];
const RECHECK = 4000;

export async function home(screen, signal) {
  const language = select("lang", app.languages, app.lang);
  language.setAttribute("aria-label", say("language"));
  language.onchange = () => {
    document.documentElement.lang = language.value;
    stored()?.setItem("lang", language.value);
    dispatchEvent(new Event("languagepicked"));
  };
  const tile = ([name, shape]) =>
    h(`a.tile.${shape}-tile`, { href: `#/${name}` }, icon(shape), h("b", {}, say(name)), say(`${name}_hint`));
  const link = (game) =>
    h("li", { "data-key": game.id }, h("a.card", { href: `#/game/${game.id}` }, h("b", {}, game.players.join(", ") || "…"), game.title));
  const [taps, games] = [h(""), h("")];
  fill(screen, h("header", {}, h("h1", {}, "Qwixx"), language), h("nav.tiles", {}, TILES.map(tile)), taps, games);

  const showTaps = () => update(taps, tapNotices());
  outbox.addEventListener("change", showTaps);
  signal.addEventListener("abort", () => outbox.removeEventListener("change", showTaps));
  showTaps();
  const load = async () => {
    const open = await ask("open-games");
    update(games, open.length > 0 && [h("h2", {}, say("open_games")), h("ul.cards", {}, open.map(link))]);
  };
  await keepFresh(load, signal, (message) => update(games, notice("bad", message)), RECHECK);
}

function tapNotices() {
  const [taps, stranded] = [waitingTaps(), waitingTaps().filter(isElsewhere)];
  const list = stranded.map(({ names }) => `${names.player}: ${names.box}`).join(", ");
  return [
    outbox.trouble && notice("bad", say("taps_waiting", { count: taps.length })),
    list && notice("bad", say("taps_elsewhere", { list }), button(say("remove"), () => dropTaps(stranded))),
  ];
}

export function newGame(screen) {
  const edition = editionFields(say("seed_or_random"));
  const players = pastingField("names", say("players_here"), h("textarea", { name: "players", rows: 3 }), changed);
  const [problem, submit] = [h(".wide", { role: "alert" }), h("button.primary", {}, say("start"))];
  let request, timer;

  function changed() {
    request = requestId();
    edition.chosen();
    fill(problem);
    clearTimeout(timer);
    // What stands in the way is said once the game is to start.
    timer = setTimeout(() => players.read().catch(() => {}), 250);
  }

  async function start({ rules, hide }) {
    const settings = { edition: edition.chosen(), rules: rules.value, hide_totals: hide.checked };
    try {
      const names = (await players.read()).pupils.map(({ name }) => name);
      const game = await change("start", { ...settings, players: names }, request);
      location.replace(`#/game/${game.id}`);
    } catch ({ message }) {
      fill(problem, notice("bad", message));
    }
  }

  const form = h(
    "form.form",
    { onsubmit: onSubmit((elements) => working(submit, () => start(elements))), oninput: changed },
    edition.fields,
    rulesField(),
    players.element,
    checkbox("hide", say("hide_totals")),
    submit,
    problem,
  );
  rememberForm(form, "new game");
  changed();
  fill(screen, header(say("new")), form);
}
