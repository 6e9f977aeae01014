import { useChanges } from "../app/hooks.js";
import { additions, markNewsRead, messages, unreadNews } from "../app/messages.js";
import { say } from "../app/setup.js";
import { h } from "../vendor/preact.js";
import { Button, classes } from "./button.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */

/**
 * A sentence, with any buttons that answer it as its children.
 * @param {{text: string, kind?: "bad" | "good", busy?: boolean, id?: string,
 *   children?: ComponentChildren}} props
 */
export function Notice({ text, kind, busy, id, children }) {
  // With another text it is another notice, so that no tap answers a question that nobody read.
  return h(
    "div",
    { key: text, id, class: classes("notice", kind), "aria-busy": busy },
    h("span", null, text),
    children,
  );
}

/**
 * The place of the toast, the news, and whatever else must be seen without scrolling.
 * @param {{children?: ComponentChildren}} props
 */
export function Notices({ children }) {
  useChanges(messages);
  const news = unreadNews().map(({ text, game, round }) => {
    const isOfAnotherGame = round && location.hash !== `#/game/${game}`;
    return isOfAnotherGame ? `${say("sheet.game", { number: round })} · ${text}` : text;
  });
  return h(
    "div",
    { class: "notices", role: "status", "aria-atomic": false },
    messages.toast && h(Notice, { id: "toast", text: messages.toast }),
    news.length > 0 &&
      h(
        Notice,
        { id: "news", kind: "bad", text: news.join("\n") },
        h(Button, { onClick: markNewsRead }, say("ok")),
      ),
    additions.notices.map((addition) => h(addition, null)),
    children,
  );
}
