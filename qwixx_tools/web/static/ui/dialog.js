import { describe } from "../app/server.js";
import { say } from "../app/setup.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h, render } from "../vendor/preact.js";
import { Button, Buttons, useWork } from "./button.js";
import { Form, TextField } from "./fields.js";
import { Notice } from "./notice.js";

/** @import { ComponentChild, ComponentChildren, FunctionComponent } from "../vendor/preact.js" */
/** @import { TextProps } from "./fields.js" */
/** @typedef {(isConfirmed: boolean) => void} OnClose */

/**
 * @typedef {object} DialogProps
 * @property {string} title
 * @property {OnClose} onClose
 * @property {string} [yes] The confirming button. Without it, the dialog can only be closed.
 * @property {() => unknown} [action] What `yes` does. If that fails, the dialog stays and says why.
 * @property {boolean} [danger]
 * @property {string} [class]
 * @property {ComponentChildren} [children]
 */

/** @param {DialogProps} props */
export function Dialog({ title, onClose, yes, action, danger, children, ...props }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const [problem, setProblem] = useState("");
  const [busy, work] = useWork();
  useLayoutEffect(() => element.current?.showModal(), []);

  /** @param {boolean} isConfirmed */
  function close(isConfirmed) {
    element.current?.close(); // which gives the focus back
    onClose(isConfirmed);
  }

  async function confirm() {
    setProblem("");
    try {
      await action?.();
      close(true);
    } catch (error) {
      setProblem(describe(error));
    }
  }

  return h(
    "dialog",
    { ref: element, class: props.class, "aria-label": title, onClose: () => onClose(false) },
    h(
      Form,
      { onSubmit: () => work(confirm) },
      h("h2", null, title),
      children,
      h("div", { role: "alert" }, problem && h(Notice, { kind: "bad", text: problem })),
      h(
        Buttons,
        null,
        h(Button, { onClick: () => close(false) }, say(yes ? "cancel" : "close")),
        yes && h(Button, { kind: danger ? "danger" : "primary", class: "confirm", busy }, yes),
      ),
    ),
  );
}

/**
 * Shows a dialog from an event handler.
 * @param {(onClose: OnClose) => ComponentChild} dialog
 * @returns {Promise<boolean>} Whether it was confirmed.
 */
export function showDialog(dialog) {
  const place = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    /** @type {OnClose} */
    function onClose(isConfirmed) {
      render(null, place);
      place.remove();
      resolve(isConfirmed);
    }
    render(dialog(onClose), place);
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} question
 * @param {string} yes
 */
export function confirmed(question, yes, danger = false) {
  return showDialog((onClose) =>
    h(Dialog, { title: question, class: "question", yes, danger, onClose }),
  );
}

/**
 * @typedef {object} Asking
 * @property {string} title
 * @property {Omit<TextProps, "onChange">} input
 * @property {FunctionComponent<TextProps>} [field]
 * @property {string} [hint]
 * @property {string} [yes]
 * @property {(value: string) => unknown} action
 */

/**
 * Asks for one value, and hands it to `action`.
 * @param {Asking} asking
 */
export function askFor(asking) {
  return showDialog((onClose) => h(ValueDialog, { ...asking, onClose }));
}

/** @param {Asking & {onClose: OnClose}} props */
function ValueDialog({ title, input, field = TextField, hint, yes, action, onClose }) {
  const [value, onChange] = useState(input.value);
  return h(
    Dialog,
    { title, yes: yes ?? say("save"), action: () => action(value), onClose },
    h(field, { ...input, required: true, value, onChange }),
    hint && h("p", { class: "soft" }, hint),
  );
}
