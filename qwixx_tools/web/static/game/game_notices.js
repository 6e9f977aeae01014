// What a game has to say or to ask, the most pressing first.

import { isHeld, outbox } from "../app/outbox.js";
import { say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { h } from "../vendor/preact.js";
import { isSeen } from "./live_game.js";
import { endGame } from "./mending.js";
import { owedWith } from "./pending.js";
import { SeatingNotices } from "./seating.js";

/** @import { Crossing } from "./crossing.js" */
/** @import { LiveGame } from "./live_game.js" */
/** @import { Seating } from "./seating.js" */
/** @import { AtTable } from "./types.js" */

/** @param {{table: AtTable, crossing?: Crossing, seating: Seating}} props */
export function GameNotices({ table, crossing, seating }) {
  const { game, view, seat, isClosed, isMending } = table;
  const trouble = troubleOf(game);
  return [
    h(SeatingNotices, { table, seating }),
    crossing && !isClosed && h(Forced, { game, crossing }),
    crossing?.offers.map((spot) =>
      h(
        Notice,
        { key: spot.id, text: say("offer", spot) },
        h(Button, { onClick: () => game.tap("cross", crossing.seat, spot) }, say("same_roll")),
        h(Button, { onClick: () => crossing.decline([spot]) }, say("no")),
      ),
    ),
    trouble && h(Notice, { kind: "bad", text: trouble }),
    !seat && view.seats.some(isSeen) && h(Notice, { text: say("pick_a_name") }),
    isMending &&
      h(Notice, { text: say(seat?.has_boxes === false ? "problems.only_counts" : "mend_hint") }),
    view.can_end && !isClosed && h(LastRoll, { table }),
  ];
}

/** @param {LiveGame} game */
function troubleOf(game) {
  if (game.taps().length === 0 || !outbox.trouble) return game.trouble;
  return outbox.trouble === say("offline") ? say("not_sent") : outbox.trouble;
}

/** @param {{game: LiveGame, crossing: Crossing}} props */
function Forced({ game, crossing: { seat, layout } }) {
  const taps = game.taps(seat);
  const { owed, beyond } = owedWith(seat, taps);
  const nameOf = (/** @type {string} */ id) => layout.spots.find((spot) => spot.id === id)?.name;
  const forcing = beyond.find((id) => seat.owing_after[id]?.owed.length > 0);
  if (forcing && game.isBehind(seat)) {
    return h(Notice, { text: say("forced_unknown", { box: nameOf(forcing) }) });
  }
  if (owed.length === 0) return null;
  const boxes = owed.map((ids) => ids.map(nameOf).join(` ${say("or")} `)).join("; ");
  const count = taps.filter(isHeld).length;
  return h(Notice, {
    text: count ? say("forced_held", { boxes, count }) : say("forced", { boxes }),
  });
}

/** @param {{table: AtTable}} props */
function LastRoll({ table: { game, view } }) {
  if (!view.is_host) return h(Notice, { kind: "good", text: say("await_end") });
  const end = () => endGame(game);
  return h(
    Notice,
    { kind: "good", text: say("confirm_end") },
    h(Button, { kind: "primary", onClick: end }, say("end")),
  );
}
