// The days that History and a player's record are taken over.

import { today } from "../app/dates.js";
import { say } from "../app/setup.js";
import { Choice, TextField } from "../ui/fields.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @typedef {{kind: string, since: string, until: string}} Period */

/** @type {Period} It goes along from screen to screen, and a new visit starts with all time. */
let chosen = { kind: "all", since: "", until: "" };

/** @returns {[Period, (period: Period) => void]} */
export function usePeriod() {
  const [period, setPeriod] = useState(chosen);
  return [
    period,
    (changed) => {
      chosen = changed;
      setPeriod(changed);
    },
  ];
}

/** @param {Period} period */
export const daysOf = ({ since, until }) => ({ since: since || null, until: until || null });

/** @param {{period: Period, onChange: (period: Period) => void, lastDay: string}} props */
export function PeriodPicker({ period, onChange, lastDay }) {
  if (!lastDay) return null;
  const year = lastDay.slice(0, 4);
  /** @type {Record<string, [since: string, until: string]>} */
  const days = {
    evening: [lastDay, lastDay],
    year: [`${year}-01-01`, `${year}-12-31`],
    all: ["", ""],
    range: [period.since, period.until],
  };

  /** @param {"since" | "until"} end */
  const field = (end) =>
    h(TextField, {
      label: say(`history.${end}`),
      type: "date",
      value: period[end],
      onChange: (day) => onChange({ ...period, [end]: day }),
    });
  return h(
    "div",
    { class: "period" },
    h(Choice, {
      label: say("history.period"),
      options: [
        ["evening", say(lastDay === today() ? "evening" : "history.last_evening")],
        ["year", year],
        ["all", say("history.all_time")],
        ["range", say("history.range")],
      ],
      value: period.kind,
      onChange: (kind) => onChange({ kind, since: days[kind][0], until: days[kind][1] }),
    }),
    period.kind === "range" && h("div", { class: "form" }, field("since"), field("until")),
  );
}
