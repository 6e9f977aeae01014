// Starts the page on the site, with what only the site has to say.

import { saveFile } from "../app/files.js";
import { useChanges, useJob } from "../app/hooks.js";
import { recall, remember } from "../app/memory.js";
import { additions, tell, toast } from "../app/messages.js";
import { ask, SLOW } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { pause } from "../app/waiting.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import facts from "./facts.js";
import { status } from "./keeper.js";
import { fetchTheRest, keepForOffline, look, offline, takeUpdate } from "./offline.js";

const LANGUAGES = [...document.querySelectorAll("#connecting [lang]")].map((part) =>
  part.getAttribute("lang"),
);
const READY_MADE = ["color", "mono", "large-print", "rules"];
const UNNOTICED = 300; // milliseconds

function Progress() {
  useChanges(status);
  const isSlow = status.isAwaited && status.progress !== null;
  const [isShown, setShown] = useState(false);
  useJob(
    async (signal) => {
      if (isSlow) await pause(UNNOTICED, signal);
      setShown(isSlow && !signal.aborted);
    },
    [isSlow],
  );
  if (!isShown || !isSlow) return null;
  const bar = h("progress", { value: status.progress ?? 0, "aria-label": say("site.starting") });
  return h(Notice, { id: "starting", text: say("site.starting") }, bar);
}

/** Safari clears a site that has not been opened for a week, so the reminder comes at once. */
function Backup() {
  useChanges(status);
  const [, redraw] = useState(0);
  const unsaved = status.games - (recall("games in backup") ?? 0);
  if (unsaved <= 0) return null;

  async function save() {
    saveFile(await ask("download-history", {}, { patience: SLOW }));
    remember("games in backup", status.games);
    redraw(status.games);
  }

  const button = h(Button, { icon: "download", onClick: save }, say("site.save_backup"));
  return h(Notice, { text: say("site.backup", { count: unsaved }) }, button);
}

function ReadyMade() {
  const links = READY_MADE.map((kind) => {
    const papers = app.papers.filter(([key]) => ["a4", "letter"].includes(key));
    papers.sort(([one], [other]) => Number(other === app.paper) - Number(one === app.paper));
    const label = say(kind === "rules" ? "site.rules" : `themes.${kind}`);
    return h(
      "li",
      null,
      h("span", null, label),
      papers.map(([paper, name]) =>
        h(
          "a",
          {
            href: `${facts.sheets}/qwixx-${kind}-${app.lang}-${paper}.pdf`,
            download: "",
            "aria-label": `${label}, ${name}`,
          },
          name,
        ),
      ),
    );
  });
  return h(
    "section",
    { class: "card ready" },
    h("h2", null, say("site.ready")),
    h("ul", { class: "ready-made" }, links),
  );
}

function Offline() {
  useChanges(offline);
  useJob(look, []);
  const bytes = offline.lacking.reduce((sum, path) => sum + facts.on_use[path], 0);
  const fetchAll = async () => (await fetchTheRest()) || toast(say("site.no_network"));
  return h(
    "section",
    { class: "about-site soft" },
    offline.isReady &&
      h("p", { id: "offline" }, say(bytes ? "site.mostly_offline" : "site.all_offline")),
    offline.isReady &&
      bytes > 0 &&
      h(
        Button,
        { icon: "download", onClick: fetchAll },
        say("site.fetch_all", { megabytes: Math.ceil(bytes / 1e6) }),
      ),
    h("p", null, say("site.private"), " ", h("a", { href: "licenses.txt" }, say("site.licenses"))),
  );
}

function Update() {
  useChanges(offline);

  async function update() {
    takeUpdate();
    await pause(2000);
    toast(say("site.other_tabs"));
  }

  const button = h(Button, { onClick: update }, say("site.take_update"));
  return offline.update && h(Notice, { kind: "good", text: say("site.update") }, button);
}

/** No page can tell that it is in a private window, so everybody is told once, before any game. */
function tellOfTheStore() {
  if (!/^#\/(new|paper|import)/.test(location.hash) || recall("told of the store")) return;
  remember("told of the store", true);
  tell(say("site.kept_here"));
}

let hasRegistered = false;
status.addEventListener("change", () => {
  if (status.hasKept) navigator.storage?.persist?.();
  status.hasKept = false;
  // Only once Python is here, or keeping it would fetch it a second time.
  if (status.progress === null && !hasRegistered) {
    hasRegistered = true;
    keepForOffline();
  }
});
addEventListener("screenshown", tellOfTheStore);

const wanted = navigator.languages.map((tag) => tag.slice(0, 2));
app.lang = wanted.find((code) => LANGUAGES.includes(code)) ?? app.lang;
additions.notices.push(Progress);
additions.aboveHome.push(Update, Backup);
additions.underHome.push(ReadyMade, Offline);
additions.afterGame.push(Backup);
import("../main.js");
