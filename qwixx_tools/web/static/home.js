// The first screen, and the one that starts a game.

import { checkbox, field, fill, h, lines, onSubmit, select } from "./dom.js";
import { header } from "./parts.js";
import { app, ask, requestId, ruleSets, say } from "./server.js";
import { icon } from "./sheet.js";

const TILES = [["new", "circle"], ["paper", "triangle"], ["print", "square"], ["history", "diamond"]];

export async function home(screen) {
  const language = select("lang", app.languages, app.lang);
  language.setAttribute("aria-label", say("language"));
  language.onchange = () => {
    localStorage.setItem("lang", language.value);
    dispatchEvent(new Event("languagechange"));
  };
  const tile = ([name, shape]) =>
    h(`a.tile.${shape}-tile`, { href: `#/${name}` }, icon(shape), h("b", {}, say(name)), say(`${name}_hint`));
  const link = (game) =>
    h("li", {}, h("a.card", { href: `#/game/${game.id}` }, h("b", {}, game.players.join(", ") || "…"), game.title));
  const games = await ask("games");
  fill(
    screen,
    h("header", {}, h("h1", {}, "Qwixx"), language),
    h("nav.tiles", {}, TILES.map(tile)),
    games.length > 0 && [h("h2", {}, say("open_games")), h("ul.cards", {}, games.map(link))],
  );
}

export function newGame(screen) {
  const request = requestId();
  const start = async ({ edition, rules, players, hide }) => {
    const settings = { edition: edition.value, rules: rules.value, hide_totals: hide.checked };
    const game = await ask("games", { request, ...settings, players: lines(players.value) });
    location.replace(`#/game/${game.id}`);
  };
  const form = h(
    "form.form",
    { onsubmit: onSubmit(start) },
    field(say("edition"), select("edition", app.pads)),
    field(say("rules"), select("rules", ruleSets())),
    field(say("players_here"), h("textarea", { name: "players", rows: 3 })),
    checkbox("hide", say("hide_totals")),
    h("button.primary", {}, say("start")),
  );
  fill(screen, header(say("new")), form);
}
