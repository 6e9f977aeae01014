// The end of a game: its result, the evening so far, and the way to the next one.

import { button, h, notice, signed, working } from "./dom.js";
import { nextOnPaper } from "./paper.js";
import { confirmed, results, table } from "./parts.js";
import { change, say } from "./server.js";

export function gameEnd({ view, game, mending }) {
  if (view.discarded) {
    const restore = view.is_host && button(say("restore"), () => game.change("discard", { discarded: false }));
    return notice("bad", say("discarded"), restore);
  }
  // While a sheet is mended, a result above it would move its boxes about.
  if (!view.ended || mending.isOn) return null;
  return [h(".outcome", {}, h("h2", {}, view.result.outcome), again(view)), results(view.result), evening(view)];
}

function again(view) {
  if (view.next) return h("a.button.primary", { href: `#/game/${view.next}` }, say("next_game"));
  const start = async () => {
    const next = await change("again", { game: view.id, game_key: view.key });
    history.replaceState({ ...history.state, waitsAt: null }, "");
    location.hash = `#/game/${next.id}`;
  };
  const onclick = ({ target }) => (view.on_paper ? nextOnPaper(view) : working(target, start));
  return (view.is_host || view.seats.some((seat) => seat.mine)) && button(say("again"), onclick, "primary");
}

function evening({ evening }) {
  if (!evening?.lines.length) return null;
  const games = evening.lines[0].totals.map((_, at) => `${at + 1}.`);
  const headings = ["", say("standings.player"), say("standings.wins"), say("sums.total"), ...games];
  const place = ({ wins, total }) => 1 + evening.lines.findIndex((line) => line.wins === wins && line.total === total);
  const cells = (line) => [place(line), line.name, line.wins, signed(line.total), ...line.totals.map((total) => signed(total ?? "–"))];
  return [
    table(say("evening"), headings, evening.lines.map(cells)),
    evening.left_out > 0 && notice("", say("evening_left_out", { count: evening.left_out })),
  ];
}

// While a game is on, the evening stands under the sheet.
export const eveningSoFar = ({ view }) => !view.ended && evening(view);

export function hostButtons({ view, game }) {
  if (!view.is_host || view.discarded) return null;
  const endEarly = async () => {
    const names = view.seats.filter(({ owed }) => owed.length > 0).map(({ name }) => name).join(", ");
    if (await confirmed(names ? say("end_owing", { names }) : say("end_early"), say("end"))) await game.change("end", { ended: true });
  };
  const discard = async () => {
    if (await confirmed(say("discard_hint"), say("discard"))) await game.change("discard", { discarded: true });
  };
  return [
    !view.ended && !view.can_end && view.seats.length > 0 && button(say("end"), endEarly),
    view.ended && !view.on_paper && button(say("reopen"), () => game.change("end", { ended: false })),
    button(say("discard"), discard),
  ];
}
