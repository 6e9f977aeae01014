// Any page of any of a job's files.

import { useAnswer } from "../app/hooks.js";
import { codeOf, describe } from "../app/server.js";
import { say } from "../app/setup.js";
import { Button, classes } from "../ui/button.js";
import { Choice } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { useEffect, useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { pictureOf } from "./jobs.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { Order, Printed } from "./order.js" */
/** @typedef {ReturnType<typeof usePreview>} PreviewState */

const TYPING_PAUSE = 250;
// These only say what is still to be given.
const NOT_YET = ["not_yet", "open_question"];

// The keeper finishes what it has begun. So one preview is asked for at a time, and those that go
// stale while they wait are never sent.
/** @type {Promise<unknown>} */
let lastPreview = Promise.resolve();

/** @param {Order} order */
export function usePreview(order) {
  const [wanted, show] = useState({ file: 0, page: 1 });

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<{printed?: Printed, text?: string, lacking?: string}>}
   */
  async function load(signal) {
    const turn = lastPreview.then(() => (signal.aborted ? undefined : order.print(wanted)));
    lastPreview = turn.catch(() => {});
    try {
      const printed = await turn;
      const isText = printed?.files[wanted.file].pages === 0;
      return { printed, text: isText ? await printed.blob.text() : undefined };
    } catch (problem) {
      if (NOT_YET.includes(codeOf(problem) ?? "")) return { lacking: describe(problem) };
      if (codeOf(problem) === "gone" && !signal.aborted) show({ file: 0, page: 1 });
      throw problem;
    }
  }

  const { value, problem, isStale } = useAnswer(load, [...order.inputs, wanted], {
    delay: TYPING_PAUSE,
  });
  const files = value?.printed?.files ?? [];
  const pages = files[wanted.file]?.pages ?? 0;
  const page = Math.max(1, Math.min(wanted.page, pages));
  return { ...value, problem, isStale, files, file: wanted.file, page, pages, show };
}

/** @param {{preview: PreviewState, job: string, children?: ComponentChildren}} props */
export function Preview({ preview, job, children }) {
  const { printed, text, lacking, problem, isStale, files, file, show } = preview;
  const [isLarge, setLarge] = useState(false);
  /** @type {[string, string][]} */
  const parts = files.map(({ part }, index) => [String(index), say(`print.${part}`)]);

  function content() {
    if (text !== undefined) return h("pre", { tabIndex: 0 }, text);
    if (!printed) return h("img", { class: "example", src: pictureOf(job), alt: "" });
    const zoom = { class: "zoom", "aria-label": say("print.enlarge"), "aria-pressed": isLarge };
    const picture = h(PagePicture, { blob: printed.blob });
    return h("button", { ...zoom, type: "button", onClick: () => setLarge(!isLarge) }, picture);
  }

  return h(
    "section",
    {
      class: classes("preview", isStale && "stale", isLarge && "large"),
      "aria-label": say("print.preview"),
    },
    parts.length > 1 &&
      h(Choice, {
        label: say("print.files"),
        options: parts,
        value: String(file),
        onChange: (index) => show({ file: Number(index), page: 1 }),
      }),
    h(
      "div",
      { class: "desk" },
      content(),
      h(
        "div",
        { class: "status", role: "status" },
        isStale && !problem && h("p", { "aria-busy": true }, say("making_preview")),
        // While it is tried again, only the preview is known to be held up.
        isStale && problem && h("p", null, problem),
        !isStale && lacking && h("p", null, lacking),
      ),
    ),
    h(Pager, { preview }),
    children,
  );
}

/** @param {{preview: PreviewState}} props */
export function Notes({ preview: { printed, text } }) {
  return h(
    "div",
    { class: "notes", "aria-live": "polite" },
    text !== undefined && h(Notice, { text: say("print.results_hint") }),
    printed?.notes.map((note) => h(Notice, { text: note })),
  );
}

/** @param {{blob: Blob}} props */
function PagePicture({ blob }) {
  const src = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(src), [src]);
  return h("img", { class: "page", src, alt: say("print.preview") });
}

/** @param {{preview: PreviewState}} props */
function Pager({ preview: { file, page, pages, show } }) {
  if (pages < 2) return null;
  const turnTo = (/** @type {number} */ page) => show({ file, page });
  const onInput = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    turnTo(event.currentTarget.valueAsNumber);
  const slider = { type: "range", min: 1, max: pages, value: page, onInput };
  const arrow = { kind: /** @type {const} */ ("quiet"), repeats: true };
  return h(
    "div",
    { class: "pager" },
    h(Button, {
      ...arrow,
      icon: "back",
      label: say("print.previous_page"),
      disabled: page === 1,
      onClick: () => turnTo(page - 1),
    }),
    pages > 4 && h("input", { ...slider, "aria-label": say("print.page_number") }),
    h("span", null, say("print.page", { page, pages })),
    h(Button, {
      ...arrow,
      icon: "next",
      label: say("print.next_page"),
      disabled: page === pages,
      onClick: () => turnTo(page + 1),
    }),
  );
}
