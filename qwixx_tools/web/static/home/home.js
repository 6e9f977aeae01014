// The first screen: the three things that people come for.

import { useAnswer, useChanges } from "../app/hooks.js";
import { additions } from "../app/messages.js";
import { dropTaps, isElsewhere, outbox, waitingTaps } from "../app/outbox.js";
import { ask } from "../app/server.js";
import { app, pickLanguage, say } from "../app/setup.js";
import { Button, classes } from "../ui/button.js";
import { Select } from "../ui/fields.js";
import { Icon, Shape } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { h } from "../vendor/preact.js";

/** @import { IconName } from "../ui/icon.js" */
/** @typedef {{id: number, title: string, players: string[]}} OpenGame */

/** @type {[screen: string, icon: IconName][]} */
const JOBS = [
  ["print", "print"],
  ["paper", "camera"],
  ["new", "pencil"],
];
const SHAPES = ["circle", "triangle", "square", "diamond"];
const RECHECK = 4000;

export function Home() {
  const { value: games, problem } = useAnswer(openGames, [], { refresh: RECHECK });
  const header = h(
    "header",
    null,
    h("span", { class: "logo" }, ...SHAPES.map((name) => h(Shape, { name }))),
    h("h1", null, "Qwixx"),
    h(Select, {
      label: say("language"),
      hideLabel: true,
      options: app.languages,
      value: app.lang,
      onChange: pickLanguage,
    }),
  );
  const notices = [problem && h(Notice, { kind: "bad", text: problem }), h(WaitingTaps, null)];
  return h(
    Screen,
    { title: "Qwixx", class: "home", header, notices },
    additions.aboveHome.map((addition) => h(addition, null)),
    h(
      "nav",
      { class: "tiles" },
      JOBS.map(([name, icon]) => h(Tile, { name, icon })),
      h(Tile, { name: "practice", icon: "die", isSmall: true }),
      h(Tile, { name: "history", icon: "chart", isSmall: true }),
    ),
    games && games.length > 0 && h(OpenGames, { games }),
    additions.underHome.map((addition) => h(addition, null)),
  );
}

/** @returns {Promise<OpenGame[]>} */
const openGames = () => ask("open-games");

/** @param {{name: string, icon: IconName, isSmall?: boolean}} props */
function Tile({ name, icon, isSmall }) {
  return h(
    "a",
    { class: classes("tile", `tile-${name}`, isSmall && "small-tile"), href: `#/${name}` },
    h("span", { class: "emblem" }, h(Icon, { name: icon })),
    h("span", null, h("b", null, say(name)), say(`${name}_hint`)),
  );
}

/** @param {{games: OpenGame[]}} props */
function OpenGames({ games }) {
  const links = games.map(({ id, players, title }) =>
    h(
      "li",
      { key: id },
      h(
        "a",
        { class: "card", href: `#/game/${id}` },
        h("b", null, players.join(", ") || "…"),
        h("span", { class: "soft" }, title),
        h(Icon, { name: "next" }),
      ),
    ),
  );
  return h(
    "section",
    { class: "open-games" },
    h("h2", null, say("open_games")),
    h("ul", { class: "cards" }, links),
  );
}

function WaitingTaps() {
  useChanges(outbox);
  const taps = waitingTaps();
  const stranded = taps.filter(isElsewhere);
  const list = stranded.map(({ names }) => `${names.player}: ${names.box}`).join(", ");
  return [
    outbox.trouble && h(Notice, { kind: "bad", text: say("taps_waiting", { count: taps.length }) }),
    list &&
      h(
        Notice,
        { kind: "bad", text: say("taps_elsewhere", { list }) },
        h(Button, { onClick: () => dropTaps(stranded) }, say("remove")),
      ),
  ];
}
