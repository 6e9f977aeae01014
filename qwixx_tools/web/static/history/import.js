// A file of games into History: what it holds is shown first.

import { shortDate } from "../app/dates.js";
import { useAnswer } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { ask, requestId, SLOW } from "../app/server.js";
import { say, signed } from "../app/setup.js";
import { ReadingGrid } from "../pasting/reading_grid.js";
import { Button, FileButton } from "../ui/button.js";
import { EditionFields, editionName, usualEdition } from "../ui/edition_fields.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { Column, Grid, Question } from "../pasting/reading_grid.js" */
/**
 * @typedef {{games: number, players: string[], player_count: number,
 *   first: {date: string, scores: [string, number][]}[]}} Contents
 */
/**
 * @typedef {Contents & {question?: Question, added: number, known: number, corrected: number,
 *   absent: number, differing: number, left_out: number, notes: string[]}} Check
 */

const COLORS = ["red", "yellow", "green", "blue"];
const UNANSWERED = { answers: /** @type {Record<string, string>[]} */ ([]), accept: false };

export default function Import() {
  const [file, setFile] = useState(/** @type {File | undefined} */ (undefined));
  const [said, setSaid] = useState(UNANSWERED);
  const [choice, setChoice] = useState(usualEdition);
  const usual = usualEdition();
  const body = {
    name: file?.name,
    edition: choice.edition === usual.edition ? null : editionName(choice),
    rules: choice.rules === usual.rules ? null : choice.rules,
    ...said,
  };
  const { value, problem, isStale } = useAnswer(
    async (signal) =>
      file && ask("check-import", body, { upload: file, patience: SLOW, signals: [signal] }),
    [file, said, choice],
  );
  /** @type {Check | undefined} */
  const check = value;

  /** @param {File[]} files */
  function onFiles([picked]) {
    setFile(picked);
    setSaid(UNANSWERED);
  }

  async function add() {
    const { added } = await ask(
      "import",
      { request: requestId(), ...body },
      { upload: file, patience: SLOW },
    );
    const replaced = added > 0 ? (check?.corrected ?? 0) : 0;
    const words = replaced ? "history.added_and_replaced" : "history.added";
    toast(say(words, { count: added - replaced, replaced }));
    location.replace("#/history");
  }

  const canAdd = check && !check.question && check.added > 0;
  const actions =
    canAdd &&
    h(
      Button,
      { kind: "primary", disabled: isStale, onClick: add },
      say("history.add", { count: check.added }),
    );
  return h(
    Screen,
    { title: say("history.import"), class: "history importing", back: "#/history", actions },
    !file && h("p", null, say("history.import_hint")),
    h(
      FileButton,
      { kind: file ? undefined : "primary", icon: "upload", accept: "", onFiles },
      file?.name ?? say("history.choose_file"),
    ),
    file && isStale && !check && h("p", { class: "soft", "aria-busy": true }, say("loading")),
    problem && h(Notice, { kind: "bad", text: problem }),
    check?.question && h(Unclear, { question: check.question, isStale, said, setSaid }),
    check && !check.question && h(Summary, check),
    said.accept &&
      h(Button, { onClick: () => setSaid({ ...said, accept: false }) }, say("reading.change")),
    file && [
      h("p", { class: "soft" }, say("history.unless_stated")),
      h(
        "div",
        { class: "form" },
        h(EditionFields, {
          value: choice,
          seedLabel: say("seed_printed"),
          onChange: (changes) => setChoice({ ...choice, ...changes }),
        }),
      ),
    ],
  );
}

/**
 * @param {{question: Question, isStale: boolean, said: typeof UNANSWERED,
 *   setSaid: (said: typeof UNANSWERED) => void}} props
 */
function Unclear({ question, isStale, said, setSaid }) {
  /** @param {Record<string, string>} answer */
  const onAnswer = (answer) => setSaid({ answers: [...said.answers, answer], accept: false });
  /** @type {[string, string][]} */
  const roles = [
    ["total", say("sums.total")],
    ["player", say("roles.player")],
    ["date", say("date")],
    ["game", say("roles.game")],
    ["table", say("roles.table")],
    ...COLORS.map((color) => /** @type {[string, string]} */ ([color, say(`rows.${color}`)])),
    ["penalties", say("sums.penalties")],
    ["edition", say("edition")],
  ];
  return h(ReadingGrid, {
    question,
    isStale,
    roles,
    describe,
    onRole: (...picked) => onAnswer(roleAnswer(...picked)),
    onAnswer,
    onAccept: () => setSaid({ ...said, accept: true }),
    onReset: said.answers.length > 0 ? () => setSaid(UNANSWERED) : undefined,
  });
}

/**
 * @param {Grid} grid
 * @param {Column} column
 * @param {string} role
 * @returns {Record<string, string>}
 */
function roleAnswer({ title }, { place }, role) {
  const column = title ? `${title}:${place}` : place;
  return role ? { columns: `${role}=${column}` } : { ignore: column };
}

/** @param {Contents} contents */
function describe({ games, players, player_count, first }) {
  const names = players.join(", ") + (player_count > players.length ? ", …" : "");
  const examples = first.map(({ date, scores }) => {
    const totals = scores.map(([name, total]) => `${name}\u00a0${signed(total)}`).join(" · ");
    return date ? `${shortDate(date)}: ${totals}` : totals;
  });
  if (games > examples.length) examples.push("…");
  return [say("history.holds", { count: games, names }), ...examples].join("\n");
}

/** @param {Check} check */
function Summary(check) {
  const { added, known, differing, corrected, absent, left_out, notes } = check;
  const counts = Object.entries({ known, differing, corrected, absent, with_mistakes: left_out });
  const remarks = counts
    .filter(([, count]) => count)
    .map(([key, count]) => say(`history.${key}`, { count }));
  return [
    h("p", { class: "card contents" }, describe(check)),
    [...remarks, ...notes].map((text) => h(Notice, { text })),
    added === 0 && h(Notice, { kind: "good", text: say("history.nothing_new") }),
  ];
}
