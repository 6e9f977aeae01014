// What a host can put right in any game: crosses, figures, sheets, names, the edition and the date.

import { today } from "../app/dates.js";
import { change, codeOf, describe, Refused } from "../app/server.js";
import { say } from "../app/setup.js";
import { wake } from "../app/waiting.js";
import { askAboutBlankSheets } from "../result/blank_sheets.js";
import { CountFields, countsFrom, TotalField, totalFrom } from "../sheet/counts.js";
import { knownLayout } from "../sheet/layouts.js";
import { askFor, confirmed, Dialog, showDialog } from "../ui/dialog.js";
import { EditionFields, editionName } from "../ui/edition_fields.js";
import { Checkbox, Choice, NameField } from "../ui/fields.js";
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
    if (seat?.has_boxes === false)
      showDialog((onClose) => h(FiguresDialog, { game, seat, onClose }));
    else setMending(true);
  }

  const setEdition = () => showDialog((onClose) => h(EditionDialog, { game, onClose }));
  const setDate = () =>
    askFor({
      title: say("set_date"),
      input: { label: say("date"), type: "date", max: today(), value: view.date },
      action: (date) => game.change("date", { date }),
    });
  const hasBegun = view.seats.some((seat) => seat.cross_count > 0) || game.taps().length > 0;
  const maySetEdition = view.on_paper || !(view.ended || hasBegun);
  return [
    seat && { icon: "pencil", text: say("mend"), run: mend },
    ...(view.ended ? sheetItems(game, seat) : []),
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

/**
 * @param {LiveGame} game
 * @param {SeenSeat} [seat]
 * @returns {MenuItem[]}
 */
function sheetItems(game, seat) {
  const add = () => showDialog((onClose) => h(FiguresDialog, { game, onClose }));
  return [
    { icon: "plus", text: say("add_sheet"), run: add },
    seat &&
      game.view.seats.length > 1 && {
        icon: "minus",
        text: say("entry.take_out", seat),
        run: () => game.change("leave", { seat: seat.id }),
      },
    ...game.view.set_aside.map(
      ([id, name]) =>
        /** @type {MenuItem} */ ({
          icon: "undo",
          text: say("entry.put_back", { name }),
          run: () => game.change("return", { seat: id }),
        }),
    ),
  ];
}

/**
 * Ends it once it is clear who played.
 * @param {LiveGame} game
 */
export async function endGame(game) {
  const { seats } = game.view;
  const blank = seats.filter(
    (seat) => seat.cross_count + game.taps(seat).length === 0 && seat.has_boxes !== false,
  );
  if (blank.length > 0 && blank.length < seats.length) {
    const answer = await askAboutBlankSheets(blank.map(({ name }) => name));
    if (!answer) return;
    for (const { id } of answer === "away" ? blank : []) await game.change("leave", { seat: id });
  }
  await game.change("end", { ended: true });
}

/**
 * The total or the counts of a seat. With no seat, of a new sheet.
 * @param {{game: LiveGame, seat?: SeenSeat, onClose: OnClose}} props
 */
function FiguresDialog({ game, seat, onClose }) {
  const layout = knownLayout((seat ?? game.view.seats[0]).edition);
  const [name, setName] = useState("");
  const [entry, setEntry] = useState(seat?.counts && layout.can_count ? "counts" : "total");
  const [counts, setCounts] = useState(seat?.counts?.map(String) ?? ["", "", "", "", ""]);
  const [total, setTotal] = useState(String(seat?.total ?? ""));

  function action() {
    const isGiven = entry === "total" ? total : counts.some(Boolean);
    if (!isGiven) throw new Refused(say("problems.no_figures"));
    const figures =
      entry === "total" ? { total: totalFrom(total) } : { counts: countsFrom(counts) };
    return seat
      ? game.change("figures", { seat: seat.id, ...figures })
      : game.change("add-sheet", { name, ...figures });
  }

  return h(
    Dialog,
    { title: seat?.name ?? say("add_sheet"), yes: say("save"), action, onClose },
    h(
      "div",
      { class: "form" },
      !seat &&
        h(NameField, { label: say("sheet.name"), required: true, value: name, onChange: setName }),
      layout.can_count &&
        h(Choice, {
          label: say("entry.how"),
          options: [
            ["total", say("sums.total")],
            ["counts", say("entry.counts")],
          ],
          value: entry,
          onChange: setEntry,
        }),
    ),
    entry === "total"
      ? h(TotalField, { label: say("sums.total"), value: total, onChange: setTotal })
      : h(CountFields, { layout, value: counts, onChange: setCounts }),
  );
}

/**
 * A new name may be the same player's, or that of somebody who takes over the sheet.
 * @param {{game: LiveGame, seat: SeenSeat, onClose: OnClose}} props
 */
export function RenameDialog({ game, seat, onClose }) {
  const { id, ended, evening } = game.view;
  const line = evening?.lines.find(({ name }) => name === seat.name);
  const hasOtherGames =
    (line?.totals.filter((total) => total !== null).length ?? 0) > (ended ? 1 : 0);
  const [name, setName] = useState(seat.name);
  const [isSamePlayer, setSamePlayer] = useState(true);

  async function action() {
    await game.change("rename", { seat: seat.id, name });
    if (!hasOtherGames || !isSamePlayer) return;
    await change("rename-everywhere", { old: seat.name, new: name, evening: id });
    wake();
  }

  return h(
    Dialog,
    { title: say("rename", seat), yes: say("save"), action, onClose },
    h(NameField, { label: say("sheet.name"), required: true, value: name, onChange: setName }),
    hasOtherGames &&
      h(Checkbox, {
        label: say("entry.same_player"),
        value: isSamePlayer,
        onChange: setSamePlayer,
      }),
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
