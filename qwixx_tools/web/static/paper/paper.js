// Scoring finished paper sheets: tapped in, counted, or read from a photo.

import { useAnswer, useJob } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { ask, describe, persist, requestId, SLOW } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { Results } from "../result/result.js";
import { Button, Buttons, classes, FileButton } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { EditionFields } from "../ui/edition_fields.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import {
  asRequest,
  blankDraft,
  choiceOf,
  editionFor,
  forgetDraft,
  loadDraft,
  presentSheets,
  saveDraft,
  withAnotherSheet,
} from "./draft.js";
import { PaperSheet } from "./paper_sheet.js";
import { withScanned } from "./photo.js";

/** @import { Result } from "../result/result.js" */
/** @import { EditionChoice } from "../ui/edition_fields.js" */
/** @import { Draft, DraftSheet } from "./draft.js" */
/** @import { ScannedSheet } from "./photo.js" */
/** @typedef {(change: (draft: Draft) => Draft) => void} Update */

export default function Paper() {
  const [draft, setDraft] = useState(loadDraft);
  /** @type {Update} */
  const update = (change) =>
    setDraft((before) => {
      const after = change(before);
      saveDraft(after);
      return after;
    });
  const present = presentSheets(draft);
  const judged = useAnswer((signal) => judge(draft, signal), [draft]);
  const result = judged.problem ? undefined : judged.value;
  const keepingProblem = useKeeping(draft, update);
  const problem = keepingProblem || judged.problem;
  const doubts = present.reduce((count, sheet) => count + sheet.doubts.length, 0);

  /** @param {Partial<EditionChoice>} changes */
  function chooseEdition(changes) {
    const chosen = { ...draft, ...changes };
    const sheets = draft.sheets.map((sheet, place) =>
      sheet.photo || changes.rules ? sheet : { ...sheet, edition: editionFor(chosen, place) },
    );
    update(() => ({ ...chosen, sheets }));
  }

  /**
   * @param {DraftSheet} sheet
   * @param {number} index
   */
  function paperSheet(sheet, index) {
    /** @param {Partial<DraftSheet>} changes */
    const onChange = (changes) =>
      update((now) => ({
        ...now,
        sheets: now.sheets.map((old, other) => (other === index ? { ...old, ...changes } : old)),
      }));
    return h(PaperSheet, { sheet, onChange, result: result?.sheets[present.indexOf(sheet)] });
  }

  function keep() {
    if (doubts > 0) return toast(say("provisional", { count: doubts }));
    if (present.some((sheet) => !sheet.name.trim())) return toast(say("problems.no_name"));
    if (present.length > 0) update((now) => ({ ...now, keeping: now.keeping ?? requestId() }));
  }

  async function clear() {
    if (!(await confirmed(say("clear_question"), say("clear"), true))) return;
    update(() => withAnotherSheet(blankDraft()));
  }

  const isKeeping = Boolean(draft.keeping);
  const notices = [
    problem && h(Notice, { kind: "bad", text: problem }),
    doubts > 0 && h(Notice, { kind: "bad", text: say("provisional", { count: doubts }) }),
  ];
  return h(
    Screen,
    { title: say("paper"), class: classes("paper", judged.isStale && "stale"), notices },
    h(
      "fieldset",
      { disabled: isKeeping },
      h(
        "div",
        { class: "form" },
        h(EditionFields, {
          value: choiceOf(draft),
          seedLabel: say("seed_printed"),
          onChange: chooseEdition,
        }),
      ),
      app.can_scan && h(Camera, { draft, update }),
      draft.sheets.map(paperSheet),
      h(
        Buttons,
        null,
        h(Button, { icon: "plus", onClick: () => update(withAnotherSheet) }, say("add_sheet")),
        h(Button, { kind: "primary", busy: isKeeping, onClick: keep }, say("keep")),
        h(Button, { onClick: clear }, say("clear")),
      ),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      result?.outcome && h("h2", null, result.outcome),
      result && h(Results, { result }),
    ),
  );
}

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 * @returns {Promise<Result | undefined>}
 */
async function judge(draft, signal) {
  if (presentSheets(draft).length === 0) return undefined;
  return ask("check-paper", await asRequest(draft), { signals: [signal], patience: 4000 });
}

/**
 * Sends a draft that is to be kept, and says what stands in the way. Until the keeper has
 * answered, the draft cannot change, so it is never kept twice.
 * @param {Draft} draft
 * @param {Update} update
 */
function useKeeping(draft, update) {
  const [problem, setProblem] = useState("");
  useJob(
    async (signal) => {
      if (!draft.keeping) return;
      const attempt = async () =>
        ask("keep-paper", {
          request: draft.keeping,
          after: draft.after,
          ...(await asRequest(draft)),
        });
      try {
        const game = await persist(attempt, signal, (why) =>
          setProblem(`${why} ${say("keeping")}`),
        );
        forgetDraft(draft);
        if (!signal.aborted) location.replace(`#/game/${game.id}`);
      } catch (refusal) {
        setProblem("");
        toast(describe(refusal));
        update((now) => ({ ...now, keeping: null }));
      }
    },
    [draft.keeping],
  );
  return problem;
}

/** @param {{draft: Draft, update: Update}} props */
function Camera({ draft, update }) {
  const [photo, setPhoto] = useState(/** @type {File | undefined} */ (undefined));

  /** @param {AbortSignal} signal */
  async function scan(signal) {
    if (!photo) return undefined;
    const players = presentSheets(draft).map((sheet) => sheet.name);
    const asking = { upload: photo, patience: SLOW, signals: [signal] };
    /** @type {{sheets: ScannedSheet[], problems: string[]}} */
    const found = await ask("scan", { edition: editionFor(draft, 0), players }, asking);
    const { rules } = choiceOf(draft);
    const printedFor = found.sheets.find((read) => read.has_markers && read.rules !== rules)?.rules;
    update((now) => withScanned({ ...now, rules: now.rules ?? printedFor ?? null }, found.sheets));
    return { problems: found.problems, printedFor };
  }

  const { value, problem, isStale } = useAnswer(scan, [photo]);
  const { problems = [], printedFor = "" } = (!isStale && value) || {};
  const takeThoseRules = () => update((now) => ({ ...now, rules: printedFor }));
  return h(
    "div",
    { "aria-live": "polite" },
    h(
      FileButton,
      {
        kind: "primary",
        icon: "camera",
        accept: "image/*,.heic,.pdf",
        onFiles: ([file]) => setPhoto(file),
      },
      say("photo"),
    ),
    [problem, ...problems].map((text) => text && h(Notice, { kind: "bad", text })),
    photo && isStale && h(Notice, { busy: true, text: say("reading") }),
    printedFor &&
      h(
        Notice,
        { text: say("printed_for", { rules: say(`rules.${printedFor}`) }) },
        draft.rules !== printedFor && h(Button, { onClick: takeThoseRules }, say("use_rules")),
      ),
  );
}
