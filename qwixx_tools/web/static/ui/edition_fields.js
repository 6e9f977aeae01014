import { app, say } from "../app/setup.js";
import { Fragment, h } from "../vendor/preact.js";
import { NumberField, Select } from "./fields.js";

/** @typedef {{edition: string, seed: string, rules: string}} EditionChoice */

const LARGEST_SEED = 9999;

/** @returns {EditionChoice} */
export function usualEdition() {
  return { edition: app.pads[0][0], seed: "", rules: Object.keys(app.words.rules)[0] };
}

/**
 * As the keeper calls it, such as "shuffled-42".
 * @param {EditionChoice} choice
 */
export function editionName({ edition, seed }) {
  const number = Number(seed);
  const isValid = Number.isInteger(number) && number >= 1 && number <= LARGEST_SEED;
  return app.shuffles.includes(edition) && isValid ? `${edition}-${number}` : edition;
}

/**
 * A pad, its number where it is shuffled, and the rules.
 * @param {{value: EditionChoice, seedLabel: string,
 *   onChange: (changes: Partial<EditionChoice>) => unknown}} props
 */
export function EditionFields({ value, seedLabel, onChange }) {
  return h(
    Fragment,
    null,
    h(Select, {
      label: say("edition"),
      name: "edition",
      options: app.pads,
      value: value.edition,
      onChange: (edition) => onChange({ edition }),
    }),
    app.shuffles.includes(value.edition) &&
      h(NumberField, {
        label: seedLabel,
        name: "seed",
        max: LARGEST_SEED,
        value: value.seed,
        onChange: (seed) => onChange({ seed }),
      }),
    h(Select, {
      label: say("rules"),
      name: "rules",
      options: Object.entries(app.words.rules),
      value: value.rules,
      onChange: (rules) => onChange({ rules }),
    }),
  );
}
