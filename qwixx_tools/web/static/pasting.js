// A field for names or tallies. The server reads its text, and may have a question about it.

import { button, field, fill, h, notice } from "./dom.js";
import { recall, remember } from "./memory.js";
import { showReading } from "./reading_grid.js";
import { Refused, ask, say } from "./server.js";

const ROLES = { names: ["player", "first", "infix", "last", "level", "table", "game"], tallies: ["group"] };
const MOST_IN_A_BUTTON = 4;

function describe({ pupils, groups }, other) {
  const all = pupils?.map(({ name }) => name) ?? groups.map(({ name, rolls }) => `${name}\u00a0(${rolls})`);
  const shown = other && all.length > MOST_IN_A_BUTTON ? [...all.slice(0, MOST_IN_A_BUTTON), "…"] : all;
  const text = say(pupils ? "reading.names" : "reading.groups", { count: all.length, names: shown.join(" · ") });
  return other?.class ? `${say("reading.only", { name: other.class })} ${text}` : text;
}

// It names the other columns' roles too, or the reader would guess those anew.
function roleAnswer(kind, { columns }, changed, role) {
  // Only whole names can stand in several columns.
  const losesRole = (column) => role !== "player" && column.role === role;
  const isSwap = [role, changed.role].sort().join() === "first,last";
  const roleOf = (column) => (!losesRole(column) ? column.role : isSwap ? changed.role : "");
  const others = columns.filter((column) => column !== changed && ROLES[kind].includes(column.role));
  const said = [...others.map((column) => [column.place, roleOf(column)]), [changed.place, role]];
  return {
    columns: said.filter(([, given]) => given).map(([place, given]) => `${given}=${place}`).join(","),
    ignore: said.filter(([, given]) => !given).map(([place]) => place).join(","),
  };
}

// `changed` hears of each answer. `details` gives whatever else the reading depends on.
export function pastingField(kind, label, input, changed, details = () => ({})) {
  const [below, memory] = [h(""), `reading of ${input.name}`];
  let kept = recall(memory);
  let last;

  // Answers name lines and columns, so they hold for only the text that they were given for.
  const said = () => (kept?.text === input.value ? kept : { text: input.value, answers: [], accept: false });

  function answer(answers, accept = false) {
    kept = { text: input.value, answers, accept };
    remember(memory, kept);
    changed();
  }

  function show(reading, { text, answers, accept }) {
    // A grid that outlived its text answers nothing.
    const reply = (...given) => text === input.value && answer(...given);
    if (reading.question) {
      return showReading(below, reading.question, {
        roles: ROLES[kind].map((role) => [role, say(`roles.${role}`)]),
        describe,
        onRole: (...picked) => reply([...said().answers, roleAnswer(kind, ...picked)]),
        onAnswer: (options) => reply([...answers, options]),
        onAccept: () => reply(said().answers, true),
        onReset: answers.length > 0 && (() => reply([])),
      });
    }
    fill(
      below,
      (accept || reading.pupils?.length > 1) && h("p.soft", {}, describe(reading)),
      reading.notes?.map((note) => notice("", note)),
      accept && button(say("reading.change"), () => reply(answers)),
    );
  }

  async function fetched(request, key) {
    try {
      const isEmpty = kind === "names" && !request.text.trim();
      const reading = await (isEmpty ? { pupils: [] } : ask("read", request));
      if (last.key === key) show(reading, request);
      return reading;
    } catch (problem) {
      if (last.key === key) {
        last = { key: null };
        if (problem instanceof Refused) fill(below);
      }
      throw problem;
    }
  }

  // Resolves to what the text holds now. While a question is open, it is refused.
  async function read() {
    const request = { kind, ...said(), ...details() };
    const key = JSON.stringify(request);
    if (last?.key !== key) last = { key, reading: fetched(request, key) };
    const reading = await last.reading;
    if (reading.question) throw new Refused(say("reading.answer_first"), "open_question");
    return reading;
  }

  return { element: h(".wide.pasting", {}, field(label, input), below), read, said };
}
