// A job's options. Each shows only where it changes something.

import { app, say } from "../app/setup.js";
import { PastingField } from "../pasting/pasting.js";
import { Button, FileButton } from "../ui/button.js";
import { Checkbox, Choice, NameField, NumberField, Select, TextField } from "../ui/fields.js";
import { h } from "../vendor/preact.js";
import { LARGEST_SEED } from "./form.js";
import { pictureOf } from "./jobs.js";
import { LEVELS, PupilLevels } from "./levels.js";
import { isByLot } from "./order.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { Choices, PrintForm, Upload } from "./form.js" */
/** @import { Order } from "./order.js" */

/**
 * The props that tie a control to one of the form's values.
 * @template {keyof PrintForm} Name
 * @param {Choices} choices
 * @param {Name} name
 * @param {string} label Its key among the page's words.
 */
function bound({ form, set }, name, label) {
  const onChange = (/** @type {PrintForm[Name]} */ value) => set({ [name]: value });
  return { name, label: say(label), value: form[name], onChange };
}

/**
 * @param {string[]} values
 * @param {string} prefix Before a value, it gives the key of its words.
 * @returns {[string, string][]}
 */
const worded = (values, prefix) => values.map((value) => [value, say(prefix + value)]);

/** @param {{choices: Choices, order: Order}} props */
export function MainOptions({ choices, order }) {
  const { form, set, has } = choices;
  const pupils = order.players.reading?.pupils ?? [];
  const isFinal = form.next === "final";
  /** @type {[string, string][]} */
  const topics = [["", say("mixed_topics")], ...Object.entries(app.words.topics)];
  return [
    has("results") && h(GoingOn, { choices }),
    has("tallies") &&
      h(PastingField, { ...bound(choices, "tallies", "tallies"), pasting: order.tallies, rows: 7 }),
    has("level") &&
      h(Choice, { ...bound(choices, "level", "level"), options: worded(LEVELS, "level_") }),
    has("topic") && h(Select, { ...bound(choices, "topic", "topic"), options: topics }),
    has("edition") && h(Select, { ...bound(choices, "edition", "edition"), options: app.pads }),
    has("group") && h(NameField, bound(choices, "group", "tallies_group")),
    has("players") &&
      h(PastingField, {
        ...bound(choices, "players", has("results") ? "print.names_if_changed" : "names"),
        pasting: order.players,
        rows: 3,
      }),
    has("level") &&
      pupils.length > 0 &&
      h(PupilLevels, { pupils, own: form.ownLevels, onChange: (ownLevels) => set({ ownLevels }) }),
    has("sheets") &&
      h(NumberField, { ...bound(choices, "sheets", "sheets"), placeholder: say("automatic") }),
    has("table_size") &&
      !isFinal &&
      h(NumberField, {
        ...bound(choices, "table_size", "table_size"),
        min: 2,
        placeholder: say("automatic"),
      }),
    has("games") &&
      form.next === "lot" &&
      h(NumberField, { ...bound(choices, "games", "games"), placeholder: "1" }),
    has("seating") && h(TextField, { ...bound(choices, "title", "title"), maxLength: 80 }),
    isByLot(choices) && h(NewSet, { choices }),
    h(Looks, { choices }),
    has("back") && h(Checkbox, bound(choices, "back", "back")),
  ];
}

/** @param {{choices: Choices}} props */
export function MoreOptions({ choices }) {
  const { form, set, has, lang, paper } = choices;
  /** @type {[string, string][]} */
  const papers = [...app.papers, ["other", say("print.other_paper")]];
  const pickLanguage = (/** @type {string} */ picked) =>
    set({ language: { picked, onPage: app.lang } });
  return [
    h(Select, {
      label: say("paper_size"),
      options: papers,
      value: paper,
      onChange: choices.pickPaper,
    }),
    paper === "other" &&
      h(TextField, { ...bound(choices, "size", "print.paper_sides"), maxLength: 20 }),
    h(Select, {
      label: say("language"),
      options: app.languages,
      value: lang,
      onChange: pickLanguage,
    }),
    has("rules") &&
      h(Select, { ...bound(choices, "rules", "rules"), options: Object.entries(app.words.rules) }),
    has("title") &&
      !has("seating") &&
      h(TextField, { ...bound(choices, "title", "title"), maxLength: 80 }),
    has("versions") && h(NumberField, { ...bound(choices, "versions", "versions"), max: 6 }),
    isByLot(choices) &&
      h(NumberField, { ...bound(choices, "seed", "print.seed"), max: LARGEST_SEED }),
    form.back && h(Sides, { choices }),
    has("imposition") && h(Imposition, { choices }),
    (has("players") || has("tallies")) &&
      h(Uploads, {
        choices,
        role: "font",
        accept: ".ttf,.ttc",
        label: say("print.font"),
        hint: say("print.font_hint"),
      }),
  ];
}

/** @param {{choices: Choices}} props */
function GoingOn({ choices }) {
  const { next } = choices.form;
  const ways = worded(["lot", "standings", "final"], "print.");
  const figures = worded(["wins", "average", "total", "places"], "print.");
  return [
    h(Uploads, {
      choices,
      role: "results",
      accept: ".csv,.xlsx,.ods,.txt",
      label: say("print.add_results"),
    }),
    h(Choice, { ...bound(choices, "next", "print.next"), options: ways }),
    next === "final" && h(NumberField, { ...bound(choices, "final", "print.finalists"), min: 2 }),
    next !== "lot" && h(Select, { ...bound(choices, "by", "print.by"), options: figures }),
    next !== "lot" && h(Checkbox, bound(choices, "names_differ", "print.names_differ")),
  ];
}

/** @param {{choices: Choices}} props */
function NewSet({ choices: { form, set, has, renew } }) {
  const goBack = () => set({ seed: form.earlierSeed, earlierSeed: form.seed });
  return h(
    "div",
    { class: "wide set" },
    h("span", { class: "soft" }, say("print.set", { number: form.seed })),
    h(
      Button,
      { icon: "again", onClick: renew },
      say(has("seating") ? "print.new_seating" : "print.new_set"),
    ),
    form.earlierSeed &&
      h(
        Button,
        { kind: "plain", onClick: goBack },
        say("print.earlier_set", { number: form.earlierSeed }),
      ),
  );
}

/** @param {{choices: Choices}} props */
function Looks({ choices }) {
  /** @type {[string, ComponentChildren][]} */
  const options = app.themes.map((theme) => [
    theme,
    [h("img", { src: pictureOf(`look-${theme}`), alt: "" }), say(`themes.${theme}`)],
  ]);
  return h(Choice, { ...bound(choices, "theme", "theme"), class: "looks", options });
}

/** @param {{choices: Choices}} props */
function Sides({ choices }) {
  const edges = worded(["long-edge", "short-edge"], "print.");
  const sides = worded(["both", "fronts", "backs"], "print.");
  return [
    h(Select, { ...bound(choices, "duplex", "print.duplex"), options: edges }),
    h(Select, { ...bound(choices, "side", "print.side"), options: sides }),
  ];
}

/** @param {{choices: Choices}} props */
function Imposition({ choices }) {
  /** @type {[string, string][]} */
  const counts = [["", say("automatic")]];
  for (const count of ["1", "2", "4", "6"]) counts.push([count, count]);
  return [
    !choices.form.print_shop && [
      h(Select, { ...bound(choices, "per_page", "per_page"), options: counts }),
      h(NumberField, { ...bound(choices, "gap", "print.gap"), min: 0, placeholder: "0" }),
    ],
    h(Checkbox, bound(choices, "print_shop", "print.print_shop")),
    h(Checkbox, bound(choices, "markers", "print.markers")),
  ];
}

/** @param {{choices: Choices, role: Upload["role"], accept: string, label: string, hint?: string}} props */
function Uploads({ choices: { uploads, setUploads }, role, accept, label, hint }) {
  /** @param {File[]} picked */
  async function add(picked) {
    // Copies, as a browser can no longer read a file that was saved again after it was picked.
    const copies = picked.map(async (file) => new File([await file.arrayBuffer()], file.name));
    const added = (await Promise.all(copies)).map((file) => ({ role, file }));
    const others = uploads.filter(({ file }) => !picked.some(({ name }) => name === file.name));
    setUploads([...others, ...added]);
  }

  /** @param {Upload} upload */
  function line(upload) {
    const remove = () => setUploads(uploads.filter((other) => other !== upload));
    const { name } = upload.file;
    return h(
      "p",
      { key: name, class: "uploaded" },
      name,
      h(Button, {
        kind: "quiet",
        icon: "close",
        label: say("leave_named", { name }),
        onClick: remove,
      }),
    );
  }

  return h(
    "div",
    { class: "wide" },
    uploads.filter((upload) => upload.role === role).map(line),
    h(FileButton, { icon: "upload", accept, multiple: true, onFiles: add }, label),
    hint && h("p", { class: "soft" }, hint),
  );
}
