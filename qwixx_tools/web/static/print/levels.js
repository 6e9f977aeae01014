// A level for each pupil: the list's own, or one that was set by hand.

import { say } from "../app/setup.js";
import { Select } from "../ui/fields.js";
import { h } from "../vendor/preact.js";

/** @import { Pupil } from "../pasting/pasting.js" */
/**
 * @typedef {object} OwnLevels
 * @property {string[]} names The class that they were set for.
 * @property {Record<string, {listed: number | null, level: number | null}>} changed
 */

export const LEVELS = ["1", "2", "3"];

/**
 * Two pupils may share a name.
 * @param {Pupil[]} pupils
 */
function keysOf(pupils) {
  return pupils.map(({ name }, index) => {
    const namesakes = pupils.slice(0, index).filter((other) => other.name === name);
    return `${namesakes.length} ${name}`;
  });
}

/**
 * A list that has mostly other names is another class, though an Ann may be in both.
 * @param {Pupil[]} pupils
 * @param {OwnLevels} own
 */
function changesFor(pupils, own) {
  const staying = pupils.filter(({ name }) => own.names.includes(name));
  return 2 * staying.length > Math.max(pupils.length, own.names.length) ? own.changed : {};
}

/**
 * A level that is set by hand holds until the list itself gives that pupil another.
 * @param {Pupil[]} pupils
 * @param {OwnLevels} own
 */
export function levelsOf(pupils, own) {
  const changes = changesFor(pupils, own);
  return keysOf(pupils).map((key, index) => {
    const listed = pupils[index].level;
    return changes[key]?.listed === listed ? changes[key].level : listed;
  });
}

/** @param {{pupils: Pupil[], own: OwnLevels, onChange: (own: OwnLevels) => void}} props */
export function PupilLevels({ pupils, own, onChange }) {
  const [keys, levels] = [keysOf(pupils), levelsOf(pupils, own)];
  /** @type {[string, string][]} */
  const options = [["", say("print.as_the_class")]];
  for (const level of LEVELS) options.push([level, say(`level_${level}`)]);

  const fields = pupils.map(({ name, level: listed }, index) => {
    /** @param {string} picked */
    function pick(picked) {
      const change = { listed, level: Number(picked) || null };
      const changed = { ...changesFor(pupils, own), [keys[index]]: change };
      onChange({ names: pupils.map((pupil) => pupil.name), changed });
    }
    const value = String(levels[index] ?? "");
    return h(Select, { key: keys[index], label: name, options, value, onChange: pick });
  });
  return h(
    "details",
    {
      class: "wide",
      open: levels.some(Boolean) || Object.keys(changesFor(pupils, own)).length > 0,
    },
    h("summary", null, say("own_levels")),
    h("div", { class: "form" }, fields),
  );
}
