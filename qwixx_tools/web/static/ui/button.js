import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Icon } from "./icon.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { IconName } from "./icon.js" */

/**
 * @typedef {object} ButtonProps
 * @property {() => unknown} [onClick] While its promise is open, the button is busy and ignores
 *   taps. Without one, the button submits its form.
 * @property {"primary" | "quiet" | "danger" | "plain"} [kind]
 * @property {IconName} [icon]
 * @property {string} [label] The spoken name of a button that has only an icon.
 * @property {string} [class]
 * @property {boolean} [busy]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {boolean} [repeats] A double tap counts twice.
 * @property {ComponentChildren} [children]
 */

/** @param {ButtonProps} props */
export function Button({ onClick, kind, icon, label, children, ...props }) {
  const [isWorking, work] = useWork();
  const attributes = {
    type: onClick ? "button" : "submit",
    class: classes("button", kind, label && "icon-only", props.class),
    disabled: props.disabled,
    title: label,
    "aria-label": label,
    "aria-busy": isWorking || props.busy || undefined,
    "aria-pressed": props.pressed,
    "data-repeats": props.repeats,
    onClick: onClick && (() => work(onClick)),
  };
  return h("button", attributes, icon && h(Icon, { name: icon }), children);
}

/**
 * A button that asks for files.
 * @param {Pick<ButtonProps, "kind" | "icon" | "children"> &
 *   {accept: string, multiple?: boolean, onFiles: (files: File[]) => unknown}} props
 */
export function FileButton({ accept, multiple, onFiles, kind, icon, children }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget: input }) {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be picked again
    if (files.length > 0) onFiles(files);
  }
  return h(
    "label",
    { class: classes("button upload", kind) },
    icon && h(Icon, { name: icon }),
    children,
    h("input", { type: "file", accept, multiple, onChange }),
  );
}

/** @param {{children?: ComponentChildren}} props */
export function Buttons({ children }) {
  return h("div", { class: "buttons" }, children);
}

/**
 * Whether a job is under way, and a function that starts one unless it is.
 * @returns {[boolean, (job: () => unknown) => void]}
 */
export function useWork() {
  const [isWorking, setWorking] = useState(false);
  /** @param {() => unknown} job */
  function work(job) {
    if (isWorking) return;
    const result = job();
    if (!(result instanceof Promise)) return;
    setWorking(true);
    result.finally(() => setWorking(false));
  }
  return [isWorking, work];
}

/** @param {unknown[]} names Those that are false are left out. */
export const classes = (...names) => names.filter(Boolean).join(" ");
