// Making two spellings one player, and undoing that or an import.

import { shortDate } from "../app/dates.js";
import { toast } from "../app/messages.js";
import { ask, change, SLOW } from "../app/server.js";
import { say } from "../app/setup.js";
import { wake } from "../app/waiting.js";
import { Button } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { h } from "../vendor/preact.js";

/** @typedef {{time: string, file: string, games: number}} PastImport */
/** @typedef {{time: string, old: string, new: string, games: number}} PastRenaming */

/**
 * Says first what would change.
 * @param {string} old
 * @param {string} name
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function renameEverywhere(old, name) {
  const names = { old, new: name };
  const { changed, left, games_of_new } = await ask("check-renaming", names, { patience: SLOW });
  const sentences = [
    say("history.will_rename", { old, name, count: changed }),
    games_of_new > 0 && say("history.will_merge", { name, count: games_of_new }),
    left > 0 && say("not_renamed", { count: left }),
  ];
  if (!(await confirmed(sentences.filter(Boolean).join(" "), say("history.rename")))) return false;
  const done = await change("rename-everywhere", names);
  toast(say("renamed", { count: done.changed }));
  wake();
  return done.changed > 0;
}

/** @param {{one: string, other: string}} props */
export function Lookalikes({ one, other }) {
  /**
   * @param {string} old
   * @param {string} name
   */
  const choice = (old, name) =>
    h(Button, { onClick: () => renameEverywhere(old, name) }, say("both_are", { name }));
  return h(
    Notice,
    { text: say("similar", { one, other }) },
    choice(other, one),
    choice(one, other),
  );
}

/** @param {{imports: PastImport[], renamings: PastRenaming[]}} props */
export function PastChanges({ imports, renamings }) {
  const changes = [
    ...imports.map((one) => ({ ...one, text: say("history.imported", one) })),
    ...renamings.map((one) => ({ ...one, text: say("history.was_renamed", one) })),
  ].sort((one, other) => other.time.localeCompare(one.time));
  if (changes.length === 0) return null;
  const items = changes.map(({ time, text }) => {
    async function undo() {
      if (!(await confirmed(say("history.undo_question", { text }), say("undo")))) return;
      toast(say("renamed", { count: (await change("undo-change", { time })).changed }));
      wake();
    }
    return h(
      "li",
      { key: time, class: "card" },
      h("span", null, text, h("small", null, shortDate(time.slice(0, 10)))),
      h(Button, { icon: "undo", onClick: undo }, say("undo")),
    );
  });
  return h(
    "details",
    null,
    h("summary", null, say("history.changes")),
    h("ul", { class: "changes" }, items),
  );
}
