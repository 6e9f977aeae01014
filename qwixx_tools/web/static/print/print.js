// Printing: the ordinary page in one tap, and a picture of everything else.

import { saveFile } from "../app/files.js";
import { ask, SLOW } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { Button } from "../ui/button.js";
import { Screen } from "../ui/screen.js";
import { h } from "../vendor/preact.js";
import { usualPaper } from "./form.js";
import { JobScreen } from "./job_screen.js";
import { jobNamed, pictureOf, SHELVES } from "./jobs.js";

/** @param {{argument: string}} props */
export default function Print({ argument }) {
  const job = jobNamed(argument);
  if (job) return h(JobScreen, { job });
  const shelves = Object.entries(SHELVES).map(([title, names]) =>
    h(
      "section",
      { class: `shelf ${title}` },
      h("h2", null, say(`print.${title}`)),
      h("ul", null, ...names.map((name) => h(JobCard, { name }))),
    ),
  );
  return h(
    Screen,
    { title: say("print"), class: "print" },
    h("div", { class: "shelves" }, h(UsualPage, null), shelves),
  );
}

function UsualPage() {
  const paper = usualPaper();
  const order = { what: "sheets", paper, lang: app.lang };
  const download = async () => saveFile(await ask("print", order, { patience: SLOW }));
  const paperName = app.papers.find(([name]) => name === paper)?.[1];
  return h(
    "section",
    { class: "usual-page" },
    h("img", { src: pictureOf("usual"), alt: "" }),
    h(
      "div",
      null,
      h("h2", null, say("print.usual")),
      h("p", null, say("print.usual_hint", { paper: paperName })),
    ),
    h(Button, { icon: "download", onClick: download }, say("print.usual_download")),
  );
}

/** @param {{name: string}} props */
function JobCard({ name }) {
  return h(
    "li",
    null,
    h(
      "a",
      { class: "card job", href: `#/print/${name}` },
      h("span", { class: "picture" }, h("img", { src: pictureOf(name), alt: "", loading: "lazy" })),
      h("b", null, say(`jobs.${name}`)),
      h("span", { class: "soft" }, say(`job_hints.${name}`)),
    ),
  );
}
