// One print job: its preview, its options and its downloads.

import { saveFile } from "../app/files.js";
import { useMedia } from "../app/hooks.js";
import { toast } from "../app/messages.js";
import { say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { NumberField } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { h } from "../vendor/preact.js";
import { usePrintForm } from "./form.js";
import { MainOptions, MoreOptions } from "./options.js";
import { useOrder } from "./order.js";
import { Notes, Preview, usePreview } from "./preview.js";

/** @import { Job } from "./jobs.js" */
/** @import { FileInJob } from "./order.js" */

/** @param {{job: Job}} props */
export function JobScreen({ job }) {
  const choices = usePrintForm(job);
  const { form, set } = choices;
  const order = useOrder(choices);
  const preview = usePreview(order);
  // Nothing above the options changes its height, or they would move while they are filled in.
  const isSideBySide = useMedia("(min-width: 620px) and (min-height: 500px)");
  const notes = h(Notes, { preview });

  /** @param {number} file */
  async function download(file) {
    const printed = await order.print({ file });
    saveFile(printed);
    if (file === 0 && !isSideBySide) toast(printed.notes.join("\n"));
  }

  async function reset() {
    if (!form.players || (await confirmed(say("print.reset_question"), say("print.reset"))))
      choices.reset();
  }

  async function savePage() {
    const { file, page } = preview;
    saveFile(await order.print({ file, page, dpi: Number(form.dpi) }));
  }

  return h(
    Screen,
    {
      title: say(`jobs.${job.name}`),
      class: "print-job",
      back: "#/print",
      tools: h(Button, { kind: "quiet", onClick: reset }, say("print.reset")),
      notices:
        !preview.isStale && preview.problem && h(Notice, { kind: "bad", text: preview.problem }),
      actions: h(Downloads, { files: preview.files, download }),
    },
    h(Preview, { preview, job: job.name }, isSideBySide && notes),
    h(
      "div",
      { class: "options" },
      h("div", { class: "card form" }, h(MainOptions, { choices, order })),
      !isSideBySide && notes,
      h(
        "details",
        { class: "card more" },
        h("summary", null, say("print.more")),
        h(
          "div",
          { class: "form" },
          h(MoreOptions, { choices }),
          h(NumberField, {
            label: say("print.dpi"),
            min: 36,
            max: 600,
            value: form.dpi,
            onChange: (dpi) => set({ dpi }),
          }),
          h(Button, { disabled: preview.pages === 0, onClick: savePage }, say("print.save_png")),
        ),
      ),
    ),
  );
}

/** @param {{files: FileInJob[], download: (file: number) => Promise<void>}} props */
function Downloads({ files, download }) {
  const save = (/** @type {number} */ file) => () => download(file);
  const others = files.slice(1).map(({ part }, index) => {
    const name = say(`print.${part}`);
    const spoken = say("print.download_part", { part: name });
    return h(
      Button,
      { key: part, icon: "download", onClick: save(index + 1) },
      h("span", { "aria-hidden": true }, name),
      h("span", { class: "unseen" }, spoken),
    );
  });
  return [
    h(Button, { kind: "primary", icon: "download", onClick: save(0) }, say("print.download")),
    others,
  ];
}
