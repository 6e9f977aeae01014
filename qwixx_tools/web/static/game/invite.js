import { invitationTo } from "../app/server.js";
import { say } from "../app/setup.js";
import { Dialog, showDialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { h } from "../vendor/preact.js";

/** @param {number} game */
export async function invite(game) {
  const { link, picture } = await invitationTo(game);
  const content = link ? h(Invitation, { link, picture }) : h("p", null, say("invite_closed"));
  showDialog((onClose) => h(Dialog, { title: say("invite"), onClose }, content));
}

/** @param {{link: string, picture: string}} props */
function Invitation({ link, picture }) {
  // Without HTTPS there is no clipboard to write to.
  const select = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    event.currentTarget.select();
  return h(
    "div",
    { class: "invitation" },
    h("img", { src: picture, alt: say("invite") }),
    h(
      "div",
      null,
      h("p", null, say("invite_hint")),
      h(
        Field,
        { label: say("invite_link") },
        h("input", { readOnly: true, value: link, onClick: select }),
      ),
    ),
  );
}
