// A sheet with nothing on it is more likely an absence than a 0.

import { say } from "../app/setup.js";
import { Dialog, showDialog } from "../ui/dialog.js";
import { Choice } from "../ui/fields.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { OnClose } from "../ui/dialog.js" */

/**
 * @param {string[]} names
 * @returns {Promise<string | undefined>} "away" or "zero", unless it was called off.
 */
export async function askAboutBlankSheets(names) {
  let answer;
  const onAnswer = (/** @type {string} */ chosen) => {
    answer = chosen;
  };
  await showDialog((onClose) => h(BlankDialog, { names, onAnswer, onClose }));
  return answer;
}

/** @param {{names: string[], onAnswer: (answer: string) => void, onClose: OnClose}} props */
function BlankDialog({ names, onAnswer, onClose }) {
  const [value, onChange] = useState("away");
  return h(
    Dialog,
    {
      title: say("entry.blank", { names: names.join(", ") }),
      yes: say("ok"),
      action: () => onAnswer(value),
      onClose,
    },
    h(Choice, {
      label: say("entry.blank_question"),
      options: [
        ["away", say("entry.was_away")],
        ["zero", say("entry.counts_zero")],
      ],
      value,
      onChange,
    }),
  );
}
