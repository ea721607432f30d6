// Inviting somebody to this room, going to another, and making a private one.

import { openDialog } from "./dialog.js";
import { h, room, roomPath } from "./dom.js";
import { ask } from "./http.js";
import { shareButton } from "./share.js";
import { redraw, state } from "./state.js";
import { t } from "./words.js";

export function invitation() {
  if (!state.invitation) return h("p.quiet", {}, t("In this hall, only staff can invite people."));
  const link = new URL(state.invitation, location.origin).href;
  // A new invitation needs a new picture.
  const version = state.invitation.split("/")[4]?.slice(0, 6);
  return h(
    "div.invitation",
    {},
    h("img", {
      src: `${roomPath}/invitation.svg${version ? `?v=${version}` : ""}`,
      alt: t("A QR code of this room's link"),
      width: 132,
      height: 132,
      loading: "lazy",
    }),
    h(
      "div",
      {},
      h(
        "p",
        {},
        state.private
          ? t("#{room} is private. Only this link lets people in.", { room })
          : t("Anybody with this link can join you in #{room}.", { room }),
      ),
      h("code", {}, decodeURI(link)),
      shareButton(t("Share the link"), link),
    ),
  );
}

export const openInvitation = () => openDialog({ title: t("Invite a friend"), draw: invitation });

/** @param {string} label @param {string} button @param {(name: string) => void} go @param {boolean} [busy] */
function nameForm(label, button, go, busy) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!busy) go(String(new FormData(event.target).get("room")));
  };
  return h(
    "form",
    { autocomplete: "off", onsubmit },
    h("label", { for: "room-name" }, label),
    h(
      "div.row",
      {},
      h("input", { id: "room-name", name: "room", maxlength: 30, required: true, autofocus: true }),
      h("button.primary", { "aria-busy": busy }, button),
    ),
  );
}

export function openRooms() {
  /** The server turns the name into the room's address. @param {string} typed */
  const go = (typed) => {
    const name = typed.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
    location.href = name ? `/r/${encodeURIComponent(name)}` : "/";
  };
  const draw = () => [
    nameForm(t("The name of a room, new or old"), t("Go"), go),
    state.panels &&
      h(
        "div.row.choices",
        {},
        h("button", { onclick: openInvitation }, t("Invite a friend")),
        h("button", { onclick: openPrivateRoom }, t("Make a private room")),
      ),
  ];
  openDialog({ title: t("Rooms"), draw });
}

export function openPrivateRoom() {
  let [busy, refusal] = [false, ""];
  /** @param {string} name */
  const make = async (name) => {
    busy = true;
    redraw();
    const { data, why } = await ask(`${roomPath}/me/private-room`, name);
    [busy, refusal] = [false, why];
    redraw();
    if (data) location.href = `/r/${encodeURIComponent(data.room)}#invite`;
  };
  const draw = () => [
    h("p.quiet", {}, t("Only those who have its link can come in, and the hall's staff and moderators.")),
    nameForm(t("A name for the room"), t("Make it"), make, busy),
    h("p.refusal", { role: "alert" }, refusal),
  ];
  openDialog({ title: t("Make a private room"), draw });
}
