// Past games and the standings.

import { fill, h, signed } from "./dom.js";
import { header } from "./parts.js";
import { ask, say } from "./server.js";

const COLUMNS = ["player", "games", "wins", "average", "best"];

export async function history(screen) {
  const { games, leagues, similar } = await ask("history");
  const heading = () => h("tr", {}, h("td"), COLUMNS.map((name) => h("th", { scope: "col" }, say(`standings.${name}`))));
  const line = (cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)));
  const league = ({ title, lines }) =>
    h("table", {}, h("caption", {}, title), h("thead", {}, heading()), h("tbody", {}, lines.map(line)));
  const game = ({ id, date, title, ranking, left_out }) => {
    const scores = ranking.map(([name, total]) => `${name} ${signed(total)}`).join(" · ");
    const details = [h("b", {}, scores), `${date} · ${title}`, left_out && h("em", {}, say("left_out"))];
    return h("li", {}, h("a.card", { href: `#/game/${id}` }, details));
  };
  const past = [
    leagues.map(league),
    similar.map(([one, other]) => h("p.notice", {}, say("similar", { one, other }))),
    h(".buttons", {}, h("a.button", { href: "/api/history.txt", download: "" }, say("download_games"))),
    h("h2", {}, say("past_games")),
    h("ul.cards", {}, games.map(game)),
  ];
  fill(screen, header(say("history")), games.length ? past : h("p.soft", {}, say("no_games")));
}
