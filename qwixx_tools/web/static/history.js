// Past games and the standings.

import { button, fill, h, notice, signed, toast, update, working } from "./dom.js";
import { askFor, confirmed, header, nameInput, saveFile, table } from "./parts.js";
import { SLOW, ask, change, keepFresh, say, wake } from "./server.js";

const COLUMNS = ["player", "games", "wins", "average", "best"];
const SHELVES = { ended: "past_games", open: "open_games", discarded: "discarded_games" };

export async function history(screen, signal) {
  const [trouble, content] = [h("", { role: "alert" }), h("", {}, h("p.soft", { "aria-busy": true }, say("loading")))];
  const slowly = { patience: SLOW, signals: [signal] };
  const page = (shelf, skip) => ask("shelf", { shelf, skip }, slowly);
  const listed = { ended: [], open: [], discarded: [] };
  let standings;

  async function load() {
    const fresh = await ask("history", {}, slowly);
    // As much of each list as was showing.
    for (const shelf of Object.keys(SHELVES)) {
      const games = shelf === "ended" ? [...fresh.games] : [];
      const wanted = Math.min(listed[shelf].length, fresh.counts[shelf]);
      for (let more; games.length < wanted && (more = await page(shelf, games.length)).length; ) games.push(...more);
      listed[shelf] = games;
    }
    standings = fresh;
    fill(trouble);
    draw();
  }

  function shelf([name, title]) {
    const [games, count] = [listed[name], standings.counts[name]];
    const showMore = ({ target }) =>
      working(target, async () => {
        const more = await page(name, games.length);
        games.push(...more.filter(({ id }) => !games.some((game) => game.id === id)));
        draw();
      });
    const more = games.length < count && h(".buttons", {}, button(say(games.length ? "show_more" : "show"), showMore));
    return count > 0 && h("section", { "data-key": name }, h("h2", {}, `${say(title)} (${count})`), h("ul.cards", {}, games.map(card)), more);
  }

  function draw() {
    const { leagues, similar, counts } = standings;
    const save = ({ target }) => working(target, async () => saveFile(await ask("download-history", {}, { patience: SLOW })));
    const download = h(".buttons", {}, button(say("download_games"), save));
    const summary = [leagues.map(league), leagues.length > 0 && h("p.soft", {}, say("rename_hint")), similar.map(lookalikes), download];
    update(content, counts.ended ? summary : h("p.soft", {}, say("no_games")), Object.entries(SHELVES).map(shelf));
  }

  fill(screen, header(say("history")), trouble, content);
  await keepFresh(load, signal, (message) => fill(trouble, notice("bad", message)));
}

function league({ title, lines }) {
  const renaming = (old) => () => askFor(say("sheet.name"), nameInput({ value: old }), (name) => rename(old, name), say("rename_all_hint"));
  const line = ([rank, name, ...figures]) => [rank, button(name, renaming(name), "plain"), ...figures.map(signed)];
  return table(title, ["", ...COLUMNS.map((name) => say(`standings.${name}`))], lines.map(line));
}

function lookalikes([one, other]) {
  const merge = (old, name) => async () => {
    if (await confirmed(say("merge_question", { old, name }), say("save"))) await rename(old, name);
  };
  const choices = [[other, one], [one, other]].map(([old, name]) => button(say("both_are", { name }), merge(old, name)));
  return notice("", say("similar", { one, other }), choices);
}

async function rename(old, name) {
  const { changed, left } = await change("rename-everywhere", { old, new: name });
  toast(`${say("renamed", { count: changed })} ${left ? say("not_renamed", { count: left }) : ""}`);
  wake();
}

function card({ id, date, title, players, ranking, left_out }) {
  const scores = ranking.map(([name, total]) => `${name}\u00a0${signed(total)}`).join(" · ") || players.join(", ") || "…";
  const details = [h("b", {}, scores), `${date} · ${title}`, left_out && h("em", {}, say("left_out"))];
  return h("li", { "data-key": id }, h("a.card", { href: `#/game/${id}` }, details));
}
