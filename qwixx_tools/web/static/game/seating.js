// Who sits at a game: joining, taking one's seat or the hosting back, and leaving.

import { tell, toast } from "../app/messages.js";
import { codeOf } from "../app/server.js";
import { app, say } from "../app/setup.js";
import { Button, Buttons, useWork } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { Form, TextField } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { firstSeat } from "./chosen_seat.js";

/** @import { AtTable, GameView, Seat } from "./types.js" */
/** @typedef {ReturnType<typeof useSeating>} Seating */

/** @param {AtTable} table */
export function useSeating({ game, view, isClosed, choose }) {
  const [removed, setRemoved] = useState(/** @type {Seat | undefined} */ (undefined));
  const before = useRef(view);
  useLayoutEffect(() => {
    tellOfHandovers(before.current, view);
    before.current = view;
  }, [view]);

  const hasSeat = view.seats.some((seat) => seat.mine);
  return {
    isNew: !isClosed && !hasSeat && (!view.is_host || view.seats.length === 0),
    removed: isClosed ? undefined : removed,
    /** @param {Seat} seat */
    async remove(seat) {
      await game.change("leave", { seat: seat.id });
      setRemoved(seat);
      choose(firstSeat(game.view));
    },
    async putBack() {
      await game.change("return", { seat: removed?.id });
      setRemoved(undefined);
      choose(removed);
    },
    dismiss: () => setRemoved(undefined),
  };
}

/**
 * @param {GameView} before
 * @param {GameView} view
 */
function tellOfHandovers(before, view) {
  for (const seat of view.seats) {
    const old = before.seats.find(({ id }) => id === seat.id);
    if (old?.mine && !seat.mine) tell(say("seat_moved", seat));
    if (old?.is_asked_for && !seat.is_asked_for && !seat.mine) toast(say("claim_refused", seat));
  }
  if (before.is_host && !view.is_host) tell(say("hosting_moved"));
  if (before.is_asking_to_host && !view.is_asking_to_host) {
    toast(say(view.is_host ? "hosting_given" : "hosting_refused"));
  }
}

/**
 * Seats everybody who is named. A name that is taken may be the visitor's own.
 * @param {AtTable} table
 * @param {string} typed
 */
export async function join({ game, choose }, typed) {
  const names = typed.split(/[,;\t]/).map((name) => name.trim());
  for (const name of names.filter(Boolean)) {
    try {
      await game.change("join", { name });
    } catch (problem) {
      const seat = game.view.seats.find(
        (other) => other.name.localeCompare(name, app.lang, { sensitivity: "accent" }) === 0,
      );
      if (codeOf(problem) !== "name_taken" || !seat) throw problem;
      if (seat.mine) choose(seat);
      else if (await confirmed(say("claim_question", seat), say("i_am", seat))) {
        await game.change("claim", { seat: seat.id });
      }
    }
  }
}

/**
 * What somebody sees who has no sheet in this game.
 * @param {{table: AtTable}} props
 */
export function Welcome({ table }) {
  const { game, view } = table;
  const [name, setName] = useState("");
  const [busy, work] = useWork();
  const isAsking = view.is_asking_to_host || view.seats.some((seat) => seat.is_asked_for);
  const claims = view.seats.map((seat) =>
    h(
      Button,
      { key: seat.id, onClick: () => game.change("claim", { seat: seat.id }) },
      say("i_am", seat),
    ),
  );
  const claimHosting = () => game.change("claim-hosting");
  return h(
    "section",
    { class: "welcome" },
    h(
      "div",
      { class: "card" },
      h("div", { class: "stripes" }),
      h("h2", null, say("welcome")),
      h("p", { class: "soft" }, say("welcome_hint")),
      h(
        Form,
        { class: "join", onSubmit: () => work(() => join(table, name)) },
        h(TextField, {
          label: say("your_name"),
          name: "player",
          required: true,
          autocomplete: "off",
          autocapitalize: "words",
          value: name,
          onChange: setName,
        }),
        h(Button, { kind: "primary", busy }, say("join")),
      ),
    ),
    !view.is_host &&
      !isAsking &&
      h(
        "div",
        { class: "card" },
        h("h2", null, say("already_in")),
        h("p", { class: "soft" }, say("already_in_hint")),
        h(Buttons, null, claims, h(Button, { onClick: claimHosting }, say("i_am_host"))),
      ),
  );
}

/** @param {{table: AtTable, seating: Seating}} props */
export function SeatingNotices({ table: { game, view }, seating }) {
  /**
   * @param {string} text
   * @param {string} command
   * @param {object} claim
   */
  function question(text, command, claim) {
    const answer = (/** @type {boolean} */ allow) => () =>
      game.change(command, { ...claim, allow });
    return h(
      Notice,
      { key: JSON.stringify(claim), text },
      h(Button, { kind: "primary", onClick: answer(true) }, say("yes")),
      h(Button, { onClick: answer(false) }, say("no")),
    );
  }

  /** @param {string} text */
  function waiting(text) {
    const withdraw = () => game.change("withdraw-claims");
    return h(Notice, { text }, h(Button, { onClick: withdraw }, say("withdraw")));
  }

  return [
    view.host_claim && question(say("hosting_asked"), "answer-hosting", { claim: view.host_claim }),
    view.seats
      .filter((seat) => seat.claim)
      .map((seat) =>
        question(say("claim_asked", seat), "answer-claim", { seat: seat.id, claim: seat.claim }),
      ),
    view.is_asking_to_host && waiting(say("hosting_waiting")),
    view.seats
      .filter((seat) => seat.is_asked_for)
      .map((seat) => waiting(say("claim_waiting", seat))),
    seating.removed &&
      h(
        Notice,
        { text: say("removed", seating.removed) },
        h(Button, { onClick: seating.putBack }, say("put_back")),
        h(Button, { onClick: seating.dismiss }, say("ok")),
      ),
  ];
}
