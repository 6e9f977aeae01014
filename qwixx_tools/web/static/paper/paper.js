// Scoring finished paper sheets: tapped in, counted, or read from a photo.

import { today } from "../app/dates.js";
import { useAnswer, useJob } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { ask, describe, persist } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { askAboutBlankSheets } from "../result/blank_sheets.js";
import { Findings } from "../result/result.js";
import { Button, Buttons, classes } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { EditionFields } from "../ui/edition_fields.js";
import { Choice, TextField } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Camera, useCamera } from "./camera.js";
import {
  asRequest,
  blankDraft,
  choiceOf,
  editionFor,
  forgetDraft,
  isFilledIn,
  isInDoubt,
  presentSheets,
  useDraft,
  withAnotherSheet,
} from "./draft.js";
import { PaperSheet } from "./paper_sheet.js";

/** @import { Result } from "../result/result.js" */
/** @import { EditionChoice } from "../ui/edition_fields.js" */
/** @import { Draft, DraftSheet, Update } from "./draft.js" */

export default function Paper() {
  const [draft, update] = useDraft();
  const present = presentSheets(draft);
  const camera = useCamera(draft, update);
  const judged = useAnswer((signal) => judge(draft, signal), [draft]);
  const result = judged.problem ? undefined : judged.value;
  const problem = useKeeping(draft, update) || judged.problem;
  const doubts = present.filter(isInDoubt).length;
  const isSettled = doubts === 0 && !camera.isReading;

  const sheets = draft.sheets.map((sheet, index) => {
    /** @param {Partial<DraftSheet>} changes */
    const onChange = (changes) =>
      update((now) => ({
        ...now,
        sheets: now.sheets.map((old, other) => (other === index ? { ...old, ...changes } : old)),
      }));
    const others = present.filter((other) => other !== sheet && other.name.trim());
    const onGive = (/** @type {DraftSheet} */ other) =>
      update((now) => withNamesSwapped(now, index, draft.sheets.indexOf(other)));
    return h(PaperSheet, {
      sheet,
      onChange,
      others,
      onGive,
      result: result?.sheets[present.indexOf(sheet)],
    });
  });

  async function keep() {
    if (camera.isReading) return toast(say("reading"));
    if (doubts > 0) return pointOut(".doubt button", say("entry.answer_first"));
    if (!present.some(isFilledIn)) return toast(say("entry.all_blank"));
    if (present.some((sheet) => isFilledIn(sheet) && !sheet.name.trim())) {
      return pointOut(".paper-head input:placeholder-shown", say("problems.no_name"));
    }
    const blank = present.filter((sheet) => !isFilledIn(sheet) && sheet.name.trim());
    const answer =
      blank.length > 0 ? await askAboutBlankSheets(blank.map(({ name }) => name)) : "away";
    if (!answer) return;
    const stays = (/** @type {DraftSheet} */ sheet) =>
      isFilledIn(sheet) || (answer === "zero" && sheet.name.trim());
    update((now) => ({
      ...now,
      keeping: true,
      sheets: now.sheets.map((sheet) => (stays(sheet) ? sheet : { ...sheet, removed: true })),
    }));
  }

  async function clear() {
    if (!(await confirmed(say("clear_question"), say("clear"), true))) return;
    camera.stop();
    update(() => withAnotherSheet(blankDraft()));
  }

  const notices = [
    problem && h(Notice, { kind: "bad", text: problem }),
    doubts > 0 && h(Notice, { kind: "bad", text: say("provisional", { count: doubts }) }),
  ];
  const actions = h(Button, { kind: "primary", busy: draft.keeping, onClick: keep }, say("keep"));
  return h(
    Screen,
    { title: say("paper"), class: classes("paper", judged.isStale && "stale"), notices, actions },
    h(
      "fieldset",
      { disabled: draft.keeping },
      app.can_scan && h(Camera, { draft, update, camera }),
      h(Settings, { draft, update }),
      sheets,
      h(
        Buttons,
        null,
        h(Button, { icon: "plus", onClick: () => update(withAnotherSheet) }, say("add_sheet")),
        h(Button, { onClick: clear }, say("clear")),
      ),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      result && isSettled && present.every(isFilledIn) && h(Verdict, result),
    ),
  );
}

/**
 * @param {string} selector
 * @param {string} text
 */
function pointOut(selector, text) {
  toast(text);
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();
}

/**
 * A blank or unread sheet whose name has gone to a photo's sheet is not needed.
 * @param {Draft} draft
 * @param {number} one
 * @param {number} other
 */
function withNamesSwapped(draft, one, other) {
  const sheets = [...draft.sheets];
  sheets[one] = { ...draft.sheets[one], name: draft.sheets[other].name };
  sheets[other] = { ...draft.sheets[other], name: draft.sheets[one].name };
  const isEmpty = sheets[other].unread || !isFilledIn(sheets[other]);
  if (!sheets[other].name && isEmpty) sheets.splice(other, 1);
  return { ...draft, sheets };
}

/** @param {Result} result Each sheet's own findings stand under that sheet. */
function Verdict({ outcome, verdict, findings }) {
  return h(
    "section",
    { class: "results" },
    outcome && h("h2", null, outcome),
    verdict.map((paragraph) => h("p", { class: "verdict" }, paragraph)),
    h(Findings, { findings }),
  );
}

/** @param {{draft: Draft, update: Update}} props */
function Settings({ draft, update }) {
  /** @param {Partial<EditionChoice>} changes */
  const chooseEdition = (changes) =>
    update((now) => {
      const chosen = { ...now, ...changes };
      const sheets = now.sheets.map((sheet, place) =>
        sheet.photo || changes.rules ? sheet : { ...sheet, edition: editionFor(chosen, place) },
      );
      return { ...chosen, sheets };
    });
  /** @param {string} entry A sheet that is filled in stays as it is. */
  const chooseEntry = (entry) =>
    update((now) => ({
      ...now,
      entry,
      sheets: now.sheets.map((sheet) =>
        isFilledIn(sheet) || sheet.photo ? sheet : { ...sheet, entry },
      ),
    }));
  return h(
    "div",
    { class: "form" },
    h(EditionFields, {
      value: choiceOf(draft),
      seedLabel: say("seed_printed"),
      onChange: chooseEdition,
    }),
    h(TextField, {
      label: say("date"),
      type: "date",
      max: today(),
      value: draft.date,
      onChange: (date) => update((now) => ({ ...now, date })),
    }),
    h(Choice, {
      label: say("entry.how"),
      options: [
        ["boxes", say("entry.boxes")],
        ["counts", say("entry.counts")],
        ["total", say("sums.total")],
      ],
      value: draft.entry,
      onChange: chooseEntry,
    }),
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
          request: draft.request,
          date: draft.date || null,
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
        update((now) => ({ ...now, keeping: false }));
      }
    },
    [draft.keeping],
  );
  return problem;
}
