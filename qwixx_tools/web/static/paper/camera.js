// Reading a photo into the draft.

import { useAnswer } from "../app/hooks.js";
import { recall } from "../app/memory.js";
import { ask, SLOW } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { Button, Buttons, FileButton } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { choiceOf, editionFor, presentSheets } from "./draft.js";
import { lastShot, withScanned } from "./photo.js";

/** @import { Draft, Update } from "./draft.js" */
/** @import { ScannedSheet } from "./photo.js" */
/** @typedef {{file: File, number: number}} Shot A retake has the number of the one before it. */

const KINDS = "image/*,.heic,.pdf";
const MOST_PRINTED_NAMES = 60;

/** A name tag can only be matched to a name that is known. */
function lastPrintedFor() {
  /** @type {string[]} */
  const names = (recall("print sheets")?.players ?? "").split(/[,;\t\n]/);
  return names.filter((name) => name.length <= app.longest_name).slice(0, MOST_PRINTED_NAMES);
}

/**
 * @param {Draft} draft
 * @param {Update} update
 */
export function useCamera(draft, update) {
  const [shot, take] = useState(/** @type {Shot | undefined} */ (undefined));

  /** @param {AbortSignal} signal */
  async function scan(signal) {
    if (!shot) return undefined;
    const players = [...lastPrintedFor(), ...presentSheets(draft).map((sheet) => sheet.name)];
    const asking = { upload: shot.file, patience: SLOW, signals: [signal] };
    // The picture tells every edition but a shuffle.
    const edition = app.shuffles.includes(draft.edition) ? editionFor(draft, 0) : null;
    /** @type {{sheets: ScannedSheet[], unread: [number, string][], problems: string[]}} */
    const found = await ask("scan", { edition, players }, asking);
    const { rules } = choiceOf(draft);
    const printedFor = found.sheets.find((read) => read.has_markers && read.rules !== rules)?.rules;
    /** @type {(ScannedSheet | string)[]} */
    const lying = [...found.sheets];
    for (const [place, why] of found.unread) lying.splice(place, 0, why);
    update((now) =>
      withScanned({ ...now, rules: now.rules ?? printedFor ?? null }, lying, shot.number),
    );
    const problems = found.problems.filter((text) => !lying.includes(text));
    return { count: found.sheets.length, problems, printedFor };
  }

  const { value, problem, isStale } = useAnswer(scan, [shot]);
  const isReading = Boolean(shot) && isStale;
  return {
    take,
    stop: () => take(undefined),
    isReading,
    problem,
    found: isStale ? undefined : value,
  };
}

/** @param {{draft: Draft, update: Update, camera: ReturnType<typeof useCamera>}} props */
export function Camera({ draft, update, camera }) {
  const { count = 0, problems = [], printedFor = "" } = camera.found ?? {};
  const last = lastShot(draft);
  /**
   * @param {number} number
   * @param {string} text
   * @param {"primary"} [kind]
   */
  const button = (number, text, kind) =>
    h(
      FileButton,
      { kind, icon: "camera", accept: KINDS, onFiles: ([file]) => camera.take({ file, number }) },
      say(text),
    );
  const takeThoseRules = () => update((now) => ({ ...now, rules: printedFor }));
  return h(
    "div",
    { "aria-live": "polite" },
    h(
      Buttons,
      null,
      last
        ? [button(last, "entry.retake"), button(last + 1, "entry.more_sheets")]
        : button(1, "photo", "primary"),
    ),
    camera.isReading && !camera.problem && h(Notice, { busy: true, text: say("reading") }),
    count > 0 && h(Notice, { kind: "good", text: say("entry.sheets_found", { count }) }),
    [camera.problem, ...problems].map((text) => text && h(Notice, { kind: "bad", text })),
    printedFor &&
      h(
        Notice,
        { text: say("printed_for", { rules: say(`rules.${printedFor}`) }) },
        draft.rules !== printedFor && h(Button, { onClick: takeThoseRules }, say("use_rules")),
      ),
  );
}
