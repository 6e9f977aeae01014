// Starting a game.

import { useRemembered } from "../app/hooks.js";
import { change, describe, requestId } from "../app/server.js";
import { say } from "../app/setup.js";
import { PastingField, usePasting } from "../pasting/pasting.js";
import { Button, useWork } from "../ui/button.js";
import { EditionFields, editionName, usualEdition } from "../ui/edition_fields.js";
import { Checkbox, Form } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { Screen } from "../ui/screen.js";
import { useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

export default function NewGame() {
  const [form, set] = useRemembered("new game", { ...usualEdition(), players: "", hide: false });
  const players = usePasting("names", form.players, "new game");
  // The same form starts only one game, however often it has to be sent.
  const request = useMemo(requestId, [JSON.stringify(form), players.key]);
  const [failure, setFailure] = useState({ request: "", text: "" });
  const [busy, work] = useWork();

  async function start() {
    try {
      const { pupils = [] } = await players.read();
      const settings = {
        edition: editionName(form),
        rules: form.rules,
        hide_totals: form.hide,
        players: pupils.map(({ name }) => name),
      };
      const game = await change("start", settings, request);
      location.replace(`#/game/${game.id}`);
    } catch (problem) {
      setFailure({ request, text: describe(problem) });
    }
  }

  const onSubmit = () => work(start);
  return h(
    Screen,
    {
      title: say("new"),
      class: "new-game",
      notices: failure.request === request && h(Notice, { kind: "bad", text: failure.text }),
      actions: h(Button, { kind: "primary", busy, onClick: onSubmit }, say("start")),
    },
    h(
      Form,
      { onSubmit },
      h(
        "div",
        { class: "card" },
        h("h2", null, say("who_plays")),
        h(PastingField, {
          pasting: players,
          label: say("players_here"),
          name: "players",
          value: form.players,
          rows: 3,
          placeholder: say("names_example"),
          onChange: (players) => set({ players }),
        }),
        h("p", { class: "soft" }, say("others_join")),
      ),
      h(
        "div",
        { class: "card form" },
        h("h2", { class: "wide" }, say("which_game")),
        h(EditionFields, { value: form, seedLabel: say("seed_or_random"), onChange: set }),
        h(Checkbox, {
          label: say("hide_totals"),
          value: form.hide,
          onChange: (hide) => set({ hide }),
        }),
      ),
    ),
  );
}
