// Form controls. Each shows a `value`, and hands every new one to `onChange`.

import { app } from "../app/setup.js";
import { useId } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { classes } from "./button.js";

/** @import { ComponentChildren, InputHTMLAttributes } from "../vendor/preact.js" */
/**
 * @template T
 * @typedef {{label: string, name?: string, value: T, onChange: (value: T) => unknown}} Control
 */
/** @typedef {Control<string> & Omit<InputHTMLAttributes, keyof Control<string> | "ref">} TextProps */

/** @param {{onSubmit?: () => unknown, class?: string, children?: ComponentChildren}} props */
export function Form({ onSubmit, children, ...props }) {
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    onSubmit?.();
  }
  return h("form", { class: props.class, onSubmit: submit }, children);
}

/** @param {{label: string, wide?: boolean, children?: ComponentChildren}} props */
export function Field({ label, wide, children }) {
  return h("label", { class: classes("field", wide && "wide") }, h("span", null, label), children);
}

/**
 * @param {(value: string) => unknown} onChange
 * @returns {(event: Event) => unknown}
 */
const withValue = (onChange) => (event) =>
  onChange(/** @type {HTMLInputElement} */ (event.currentTarget).value);

/** @param {TextProps} props */
export function TextField({ label, onChange, ...input }) {
  return h(Field, { label }, h("input", { ...input, onInput: withValue(onChange) }));
}

/** @param {TextProps} props */
export function NameField(props) {
  const maxLength = app.longest_name;
  return h(TextField, { maxLength, autocomplete: "off", autocapitalize: "words", ...props });
}

/** @param {TextProps} props Its value is text, as it may be empty. */
export function NumberField(props) {
  return h(TextField, { type: "number", inputMode: "numeric", min: 1, ...props });
}

/** @param {Control<string> & {rows: number, placeholder?: string}} props */
export function TextArea({ label, onChange, ...area }) {
  const control = h("textarea", { ...area, spellcheck: false, onInput: withValue(onChange) });
  return h(Field, { label, wide: true }, control);
}

/** @param {Control<string> & {options: [string, string][], hideLabel?: boolean}} props */
export function Select({ label, options, onChange, hideLabel, ...select }) {
  const control = h(
    "select",
    { ...select, "aria-label": hideLabel ? label : undefined, onChange: withValue(onChange) },
    options.map(([value, text]) => h("option", { key: value, value }, text)),
  );
  return hideLabel ? control : h(Field, { label }, control);
}

/** @param {Control<boolean>} props */
export function Checkbox({ label, name, value, onChange }) {
  const input = { type: "checkbox", name, checked: value, onChange: () => onChange(!value) };
  return h("label", { class: "check" }, h("input", input), label);
}

/**
 * A few options side by side, of which one is chosen.
 * @param {Control<string> & {options: [string, ComponentChildren][], class?: string}} props
 */
export function Choice({ label, options, value: chosen, onChange, ...props }) {
  const name = useId();
  /** @param {[string, ComponentChildren]} option */
  function option([value, content]) {
    const input = { type: "radio", name, value, checked: value === chosen };
    return h(
      "label",
      { key: value },
      h("input", { ...input, onChange: () => onChange(value) }),
      h("span", null, content),
    );
  }
  return h(
    "div",
    { class: classes("choice", props.class), role: "radiogroup", "aria-label": label },
    h("span", { "aria-hidden": true }, label),
    h("div", null, options.map(option)),
  );
}
