// A sheet given as a number for each color, and one for the penalties. Or as its total alone.

import { Refused } from "../app/server.js";
import { say } from "../app/setup.js";
import { Field, TextField } from "../ui/fields.js";
import { h } from "../vendor/preact.js";

/** @import { Layout } from "./layouts.js" */

/** @param {{layout: Layout, value: string[], onChange: (texts: string[]) => unknown}} props */
export function CountFields({ layout, value: texts, onChange }) {
  const colors = layout.bands.filter((band) => band.shape).map((band) => band.name);
  const fields = [...colors, say("sums.penalties")].map((label, index) => {
    /** @param {{currentTarget: HTMLInputElement}} event */
    const onInput = ({ currentTarget }) =>
      onChange(texts.map((text, other) => (other === index ? currentTarget.value : text)));
    const input = { inputMode: "numeric", placeholder: "0", value: texts[index], onInput };
    return h(Field, { label }, h("input", input));
  });
  return h(
    "div",
    null,
    h("div", { class: "counts" }, fields),
    h("p", { class: "soft" }, say("counts_hint")),
  );
}

/** @param {string[]} texts An empty one is 0. */
export function countsFrom(texts) {
  if (!texts.every((text) => /^\s*\d{0,2}\s*$/.test(text))) throw new Refused(say("bad_count"));
  return texts.map(Number);
}

/** @param {{label: string, value: string, onChange: (text: string) => unknown}} props */
export function TotalField(props) {
  // A phone's pad of digits has no minus.
  return h(TextField, { type: "number", min: -99, max: 999, class: "total-field", ...props });
}

/** @param {string} text An empty one is 0. */
export function totalFrom(text) {
  if (!/^(-?\d{1,3})?$/.test(text)) throw new Refused(say("entry.bad_total"));
  return Number(text);
}
