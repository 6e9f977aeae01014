// What a host can put right in any game: crosses, counts, the edition and the date.

import { codeOf, describe } from "../app/server.js";
import { say } from "../app/setup.js";
import { CountFields, countsFrom } from "../sheet/counts.js";
import { knownLayout } from "../sheet/layouts.js";
import { askFor, confirmed, Dialog, showDialog } from "../ui/dialog.js";
import { EditionFields, editionName } from "../ui/edition_fields.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { Spot } from "../sheet/layouts.js" */
/** @import { OnClose } from "../ui/dialog.js" */
/** @import { LiveGame } from "./live_game.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { AtTable, SeenSeat } from "./types.js" */

/**
 * @param {AtTable} table
 * @returns {MenuItem[]}
 */
export function mendingItems({ game, view, seat, setMending }) {
  if (!view.is_host || view.discarded) return [];

  function mend() {
    if (seat?.counts) showDialog((onClose) => h(CountsDialog, { game, seat, onClose }));
    else setMending(true);
  }

  const setEdition = () => showDialog((onClose) => h(EditionDialog, { game, onClose }));
  const setDate = () =>
    askFor({
      title: say("set_date"),
      input: { label: say("date"), type: "date", value: view.date },
      action: (date) => game.change("date", { date }),
    });
  const hasBegun = view.seats.some((seat) => seat.cross_count > 0) || game.taps().length > 0;
  const maySetEdition = view.on_paper || !(view.ended || hasBegun);
  return [
    seat && { icon: "pencil", text: say("mend"), run: mend },
    maySetEdition && { icon: "sheet", text: say("set_edition"), run: setEdition },
    { icon: "calendar", text: say("set_date"), run: setDate },
  ];
}

/**
 * @param {LiveGame} game
 * @param {SeenSeat} seat
 * @param {Spot} spot
 */
export async function mendBox(game, seat, spot) {
  const move = { seat: seat.id, spot: spot.id };
  try {
    await game.change(seat.states[spot.id] === "crossed" ? "mend-out" : "mend-in", move);
  } catch (problem) {
    if (codeOf(problem) !== "lock_needs") throw problem;
    if (!(await confirmed(describe(problem), say("remove")))) return;
    await game.change("mend-out", { ...move, anyway: true });
  }
}

/** @param {{game: LiveGame, seat: SeenSeat, onClose: OnClose}} props */
function CountsDialog({ game, seat, onClose }) {
  const [value, onChange] = useState(seat.counts?.map(String) ?? []);
  const action = () => game.change("figures", { seat: seat.id, counts: countsFrom(value) });
  return h(
    Dialog,
    { title: seat.name, yes: say("save"), action, onClose },
    h(CountFields, { layout: knownLayout(seat.edition), value, onChange }),
  );
}

/** @param {{game: LiveGame, onClose: OnClose}} props */
function EditionDialog({ game, onClose }) {
  const { pad, rules, on_paper } = game.view;
  const [value, setValue] = useState({ edition: pad, seed: "", rules });
  // A seed or a letter is not in the list, and stays unless another edition is chosen.
  const edition = editionName(value) === pad ? null : editionName(value);
  const action = () => game.change("edition", { edition, rules: value.rules });
  return h(
    Dialog,
    { title: say("set_edition"), yes: say("save"), action, onClose },
    h(
      "div",
      { class: "form" },
      h(EditionFields, {
        value,
        seedLabel: say(on_paper ? "seed_printed" : "seed_or_random"),
        onChange: (changes) => setValue({ ...value, ...changes }),
      }),
    ),
  );
}
