// Taps on their way, from any game. They go one by one, are sent again until answered, and
// outlast a reload. Each says what it means and what its player saw, so lateness changes nothing.

import { button, notice, toast, update } from "./dom.js";
import { forget, keysFrom, recall, remember } from "./memory.js";
import { Refused, ask, pause, requestId, say, waking } from "./server.js";

const PATIENCE = 4000;
const AT_ONCE = 2000; // a refusal this soon is seen by whoever tapped

// It sends "change", and "answer" with the game and the time at which that was asked for.
export const outbox = Object.assign(new EventTarget(), { trouble: "" });

const elsewhere = new Set(); // the keys of games that this server does not have
let sending = false;

export const waitingTaps = () =>
  keysFrom("tap ")
    .map(recall)
    .filter(Boolean)
    .sort((one, other) => one.order - other.order);

export const isElsewhere = (tap) => elsewhere.has(tap.move.game_key);

// `names` are those of the player and the box. A tap on a box that looked barred is `doubtful`.
export function addTap(game, move, names, doubtful = false) {
  const order = Math.max(0, ...waitingTaps().map((tap) => tap.order)) + 1;
  const tap = { game, order, names, doubtful, time: Date.now(), move: { request: requestId(), ...move } };
  remember(`tap ${tap.move.request}`, tap);
  changed();
  send();
}

export function dropTaps(taps) {
  for (const tap of taps) forget(`tap ${tap.move.request}`);
  changed();
}

// Also those for a game that was missing, as the host may have gone back to its data folder.
export function sendAll() {
  elsewhere.clear();
  send();
}

async function send() {
  if (sending) return;
  sending = true;
  for (let tap; (tap = waitingTaps().find((tap) => !isElsewhere(tap))); ) {
    const asked = performance.now();
    try {
      const { action, ...details } = tap.move;
      const game = await ask(action, { game: tap.game, ...details }, { patience: PATIENCE });
      outbox.dispatchEvent(new CustomEvent("answer", { detail: { game, asked } }));
      forget(`tap ${tap.move.request}`);
    } catch (problem) {
      if (!(problem instanceof Refused)) {
        outbox.trouble = problem.message;
        changed();
        await pause(700, waking());
        continue;
      }
      if (problem.code === "other_game") elsewhere.add(tap.move.game_key);
      else refused(tap, problem.message);
    }
    outbox.trouble = "";
    changed();
  }
  outbox.trouble = "";
  sending = false;
}

function refused(tap, reason) {
  const { game_key, seat, spot, action } = tap.move;
  const [, next] = waitingTaps().filter(({ move }) => move.game_key === game_key && move.seat === seat && move.spot === spot);
  // A slip that was undone before it got here is as if it had never been.
  if (action === "cross" && next?.move.action === "take-back") return dropTaps([tap, next]);
  if (tap.doubtful && Date.now() - tap.time < AT_ONCE) toast(reason);
  else tell(`${say(action === "cross" ? "not_counted" : "not_taken_back", tap.names)} ${reason}`, tap);
  dropTaps([tap]);
}

// It stays on every screen until somebody has read it.
export function tell(text, { game, names, order = 0, move } = {}) {
  remember(`news ${move?.request ?? requestId()}`, { text, game, round: names?.round, order });
  showNews();
}

function showNews() {
  const keys = keysFrom("news ");
  const news = keys.map(recall).filter(Boolean).sort((one, other) => one.order - other.order);
  const isOfAnother = ({ game, round }) => round && location.hash !== `#/game/${game}`;
  const line = (item) => (isOfAnother(item) ? `${say("sheet.game", { number: item.round })} · ${item.text}` : item.text);
  const read = () => {
    keys.forEach((key) => forget(key));
    showNews();
  };
  update(document.getElementById("news"), news.length > 0 && notice("bad", news.map(line).join("\n"), button(say("ok"), read)));
}

function changed() {
  outbox.dispatchEvent(new Event("change"));
}

export function openOutbox() {
  showNews();
  send();
}

addEventListener("hashchange", showNews);

// Another tab of this browser shares the outbox.
addEventListener("storage", () => {
  showNews();
  changed();
  send();
});
