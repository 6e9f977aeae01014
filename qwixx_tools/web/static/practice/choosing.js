// Choosing a practice game.

import { useRemembered } from "../app/hooks.js";
import { app, say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { EditionFields, editionName, usualEdition } from "../ui/edition_fields.js";
import { Checkbox, Choice } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { Screen } from "../ui/screen.js";
import { h } from "../vendor/preact.js";
import { keptPractice, startPractice } from "./kept.js";

const COUNTS = ["1", "2", "3", "4"];

/**
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @returns {[string, string][]}
 */
const optionsOf = (values, label) => values.map((value) => [value, label(value)]);

export default function Choosing() {
  const kept = keptPractice();
  const [form, set] = useRemembered("practice form", {
    ...usualEdition(),
    opponents: "1",
    strength: "beginner",
    has_tutor: true,
    is_guided: !kept,
  });
  const hasCoach = app.coached.includes(form.edition);
  const strengths = hasCoach ? ["beginner", "yardstick", "coach"] : ["beginner", "yardstick"];
  const strength = strengths.includes(form.strength) ? form.strength : "yardstick";

  async function start() {
    const isUnfinished = kept && !kept.isOver && kept.game.rolls.length > 0;
    if (isUnfinished && !(await confirmed(say("practice.give_up"), say("start")))) return;
    const { rules, has_tutor, is_guided } = form;
    const opponents = Number(form.opponents);
    startPractice({ edition: editionName(form), rules, opponents, strength, has_tutor, is_guided });
    location.hash = "#/play";
  }

  return h(
    Screen,
    {
      title: say("practice"),
      class: "choosing",
      actions: h(Button, { kind: "primary", onClick: start }, say("start")),
    },
    kept &&
      h(
        "a",
        { class: "card go-on", href: "#/play" },
        h("b", null, say(kept.isOver ? "practice.see_last" : "practice.go_on")),
        h(Icon, { name: "next" }),
      ),
    h(
      "div",
      { class: "card" },
      h("h2", null, say("practice.against")),
      h(Choice, {
        label: say("practice.opponents"),
        options: optionsOf(COUNTS, String),
        value: form.opponents,
        onChange: (opponents) => set({ opponents }),
      }),
      h(Choice, {
        label: say("practice.strength"),
        options: optionsOf(strengths, (name) => say(`practice.${name}`)),
        value: strength,
        onChange: (strength) => set({ strength }),
      }),
    ),
    h(
      "div",
      { class: "card" },
      h("h2", null, say("practice.help")),
      h(Checkbox, {
        label: say("practice.guided"),
        value: form.is_guided,
        onChange: (is_guided) => set({ is_guided }),
      }),
      hasCoach
        ? h(Checkbox, {
            label: say("practice.tutor"),
            value: form.has_tutor,
            onChange: (has_tutor) => set({ has_tutor }),
          })
        : h(
            "p",
            { class: "soft" },
            say(app.coached.length > 0 ? "practice.only_classic" : "practice.needs_extra"),
          ),
    ),
    h(
      "div",
      { class: "card form" },
      h("h2", { class: "wide" }, say("which_game")),
      h(EditionFields, { value: form, seedLabel: say("seed_or_random"), onChange: set }),
    ),
    h("p", { class: "soft" }, say("practice.not_counted")),
  );
}
