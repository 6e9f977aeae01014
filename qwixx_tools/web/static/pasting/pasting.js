// A field for names or tallies. The keeper reads its text, and may have a question about it.

import { useAnswer, useRemembered } from "../app/hooks.js";
import { ask, Refused } from "../app/server.js";
import { say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { TextArea } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { useMemo } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { ReadingGrid } from "./reading_grid.js";

/** @import { Column, Grid, Question } from "./reading_grid.js" */
/** @typedef {"names" | "tallies"} Kind */
/** @typedef {{name: string, level: number | null, table: string | null}} Pupil */
/**
 * @typedef {object} Reading
 * @property {Pupil[]} [pupils]
 * @property {{name: string, rolls: number}[]} [groups]
 * @property {string[]} [notes]
 * @property {Question} [question]
 */
/** @typedef {ReturnType<typeof usePasting>} Pasting */

const ROLES = {
  names: ["player", "first", "infix", "last", "level", "table", "game"],
  tallies: ["group"],
};
const MOST_IN_A_BUTTON = 4;
const TYPING_PAUSE = 250;

/**
 * How `text` is read.
 * @param {Kind} kind
 * @param {string} text
 * @param {string} memoryKey Where the answers about it are remembered.
 * @param {string} [edition] Its dice decide which sums tallies have.
 */
export function usePasting(kind, text, memoryKey, edition) {
  const unanswered = { text, answers: /** @type {Record<string, string>[]} */ ([]), accept: false };
  const [kept, keep] = useRemembered(`reading of ${memoryKey}`, unanswered);
  // Answers name lines and columns, so they hold for only the text that they were given for.
  const said = kept.text === text ? kept : unanswered;
  const key = JSON.stringify([kind, said, edition]);
  const fetched = useMemo(() => /** @type {{reading?: Reading}} */ ({}), [key]);

  async function fetchReading() {
    if (!text.trim()) return kind === "names" ? { pupils: [] } : {};
    fetched.reading ??= await ask("read", { kind, ...said, edition });
    return /** @type {Reading} */ (fetched.reading);
  }

  const { value, isStale } = useAnswer(fetchReading, [key], { delay: TYPING_PAUSE });
  return {
    kind,
    said,
    /** It changes with anything that the reading depends on. */
    key,
    /** @type {Reading | undefined} The last that came, perhaps for an earlier text. */
    reading: value,
    isStale,
    /** @param {Record<string, string>[]} answers */
    answer: (answers, accept = false) => keep({ text, answers, accept }),
    /** @returns {Promise<Reading>} What the text holds. While a question is open, it is refused. */
    async read() {
      /** @type {Reading} */
      const reading = await fetchReading();
      if (reading.question) throw new Refused(say("reading.answer_first"), "open_question");
      return reading;
    },
  };
}

/**
 * @param {{pasting: Pasting, label: string, name: string, value: string, rows: number, placeholder?: string,
 *   onChange: (text: string) => unknown}} props
 */
export function PastingField({ pasting, ...area }) {
  return h("div", { class: "wide pasting" }, h(TextArea, area), h(HowItIsRead, { pasting }));
}

/** @param {{pasting: Pasting}} props */
function HowItIsRead({ pasting }) {
  const { kind, reading, isStale, said } = pasting;
  if (!reading) return null;
  if (reading.question) {
    return h(ReadingGrid, {
      question: reading.question,
      isStale,
      roles: ROLES[kind].map(
        (role) => /** @type {[string, string]} */ ([role, say(`roles.${role}`)]),
      ),
      describe,
      onRole: (...picked) => pasting.answer([...said.answers, roleAnswer(kind, ...picked)]),
      onAnswer: (options) => pasting.answer([...said.answers, options]),
      onAccept: () => pasting.answer(said.answers, true),
      onReset: said.answers.length > 0 ? () => pasting.answer([]) : undefined,
    });
  }
  const isWorthSaying = said.accept || (reading.pupils ?? []).length > 1;
  return [
    isWorthSaying && h("p", { class: "soft" }, describe(reading)),
    reading.notes?.map((text) => h(Notice, { text })),
    said.accept &&
      h(Button, { onClick: () => pasting.answer(said.answers) }, say("reading.change")),
  ];
}

/**
 * @param {Reading} reading
 * @param {{class: string | null}} [other] For one of the other readings, which must fit a button.
 */
function describe({ pupils, groups = [] }, other) {
  const all =
    pupils?.map(({ name }) => name) ?? groups.map(({ name, rolls }) => `${name}\u00a0(${rolls})`);
  const isCut = other && all.length > MOST_IN_A_BUTTON;
  const names = (isCut ? [...all.slice(0, MOST_IN_A_BUTTON), "…"] : all).join(" · ");
  const text = say(pupils ? "reading.names" : "reading.groups", { count: all.length, names });
  return other?.class ? `${say("reading.only", { name: other.class })} ${text}` : text;
}

/**
 * It names the other columns' roles too, or the reader would guess those anew.
 * @param {Kind} kind
 * @param {Grid} grid
 * @param {Column} changed
 * @param {string} role
 */
function roleAnswer(kind, { columns }, changed, role) {
  const isSwap = [role, changed.role].sort().join() === "first,last";
  /** @param {Column} column */
  function roleOf(column) {
    // Only whole names can stand in several columns.
    if (role === "player" || column.role !== role) return column.role;
    return isSwap ? changed.role : "";
  }
  const others = columns.filter(
    (column) => column !== changed && ROLES[kind].includes(column.role),
  );
  const roles = [...others.map((column) => [column.place, roleOf(column)]), [changed.place, role]];
  const used = roles.filter(([, given]) => given).map(([place, given]) => `${given}=${place}`);
  const ignored = roles.filter(([, given]) => !given).map(([place]) => place);
  return { columns: used.join(","), ignore: ignored.join(",") };
}
