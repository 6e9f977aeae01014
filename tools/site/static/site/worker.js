// Answers the page's commands with the keeper of `serve`, which runs here in Pyodide.

import { asPixels } from "./photos.js";
import { FetchFailed, loadPart, startPython } from "./python.js";
import { alone, readGames, storedVersion, writeGames } from "./storage.js";

/** @import { Call, News } from "./types.js" */

/** @param {News} news */
const tell = (news) => postMessage(news);
/** @param {number | null} progress */
const onProgress = (progress) => tell({ progress });

/** @type {Set<number>} */
const dropped = new Set();
/** @type {ReturnType<typeof startPython> | undefined} */
let starting;
let cannotStart = false;
/** @type {string | undefined} Of the stored games that the keeper holds. */
let heldVersion;

function python() {
  starting ??= startPython(onProgress).catch((problem) => {
    if (problem instanceof FetchFailed) starting = undefined;
    else cannotStart = true;
    throw problem;
  });
  return starting;
}

addEventListener("message", async ({ data }) => {
  if (data.dropped) return dropped.add(data.dropped);
  /** @type {Call} */
  const call = data;
  try {
    tell({ id: call.id, ...(await answer(call)) });
  } catch (problem) {
    console.error(problem);
    if (problem instanceof FetchFailed) tell({ id: call.id, trouble: "no_network" });
    else if (cannotStart) tell({ id: call.id, trouble: "cannot_start" });
    else tell({ id: call.id, reply: { refusal: { code: "failed" } } });
  }
});

/**
 * A part that turns out to be needed is fetched, and other commands go on meanwhile.
 * @param {Call} call
 * @returns {Promise<News>}
 */
async function answer(call) {
  const { pyodide, keeper } = await python();
  const file = call.upload && (call.command === "scan" ? await asPixels(call.upload) : call.upload);
  const upload = file && new Uint8Array(await file.arrayBuffer());
  for (;;) {
    const news = await alone(() => run(keeper, call, upload));
    if (!news.needs) return news;
    await loadPart(pyodide, news.needs, onProgress);
  }
}

/**
 * A change is answered only once it is stored.
 * @param {any} keeper
 * @param {Call} call
 * @param {Uint8Array} [upload]
 * @returns {Promise<News & {needs?: string}>}
 */
async function run(keeper, { id, command, body, lang }, upload) {
  if (dropped.delete(id)) return {};
  // Another tab may have changed the games. Printing needs none, and works without a store.
  const version = await storedVersion().catch(() => undefined);
  if (version === undefined || version !== heldVersion) {
    keeper.open(version ? await readGames() : undefined);
    heldVersion = version;
  }
  const result = keeper.answer(command, body, lang, upload);
  const { json, content, type, needs, changed, games } = result;
  if (needs) return { needs };
  if (changed) {
    heldVersion = undefined;
    if (version === undefined) return { trouble: "no_store" };
    try {
      heldVersion = await writeGames(changed, version);
    } catch {
      return { trouble: "store_full" };
    }
  }
  const reply = JSON.parse(json);
  if (content) reply.data.blob = new Blob([content], { type });
  return { reply, games, isChanged: Boolean(changed) };
}

python().catch(console.error);
