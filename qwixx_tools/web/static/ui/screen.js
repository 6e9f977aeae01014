import { say } from "../app/setup.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { classes } from "./button.js";
import { Icon } from "./icon.js";
import { Notices } from "./notice.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */

/**
 * @typedef {object} ScreenProps
 * @property {string} title
 * @property {string} [class]
 * @property {string} [back] Where the arrow leads, if not home.
 * @property {ComponentChildren} [tools] They stand beside the title.
 * @property {ComponentChildren} [header] In place of the arrow, the title and the tools.
 * @property {ComponentChildren} [notices] They stay in sight, at the foot.
 * @property {ComponentChildren} [actions] The main buttons, which stay in sight too.
 * @property {ComponentChildren} [children]
 */

/** @param {ScreenProps} props */
export function Screen({ title, back, tools, header, notices, actions, children, ...props }) {
  useTitle(title);
  return h(
    "div",
    { class: classes("screen", props.class) },
    header ?? h(Header, { back }, h("h1", null, title), tools),
    h("main", null, children),
    h(
      "footer",
      { class: "dock" },
      h(Notices, null, notices),
      actions && h("div", { class: "actions" }, actions),
    ),
  );
}

/** @param {{back?: string, children?: ComponentChildren}} props */
export function Header({ back, children }) {
  const link = { class: "back", href: back ?? "#/", "aria-label": say(back ? "go_back" : "home") };
  return h("header", null, h("a", link, h(Icon, { name: "back" })), children);
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => {
    document.title = title === "Qwixx" ? title : `${title} · Qwixx`;
  }, [title]);
}
