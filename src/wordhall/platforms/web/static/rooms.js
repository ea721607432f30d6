// Inviting somebody to this room, and going to another.

import { openDialog } from "./dialog.js";
import { h, room, roomPath } from "./dom.js";
import { shareButton } from "./share.js";
import { t } from "./words.js";

export function invitation() {
  const link = location.origin + roomPath;
  return h(
    "div.invitation",
    {},
    h("img", {
      src: `${roomPath}/invitation.svg`,
      alt: t("A QR code of this room's link"),
      width: 132,
      height: 132,
      loading: "lazy",
    }),
    h(
      "div",
      {},
      h("p", {}, t("Anybody with this link can join you in #{room}.", { room })),
      h("code", {}, decodeURI(link)),
      shareButton(t("Share the link"), link),
    ),
  );
}

export function openRooms() {
  /** The server turns the name into the room's address. @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const name = String(new FormData(event.target).get("room"))
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .trim();
    location.href = name ? `/r/${encodeURIComponent(name)}` : "/";
  };
  const draw = () =>
    h(
      "form",
      { autocomplete: "off", onsubmit },
      h("label", { for: "room-name" }, t("The name of a room, new or old")),
      h(
        "div.row",
        {},
        h("input", { id: "room-name", name: "room", maxlength: 30, required: true, autofocus: true }),
        h("button.primary", {}, t("Go")),
      ),
    );
  openDialog({ title: t("Rooms"), draw });
}
