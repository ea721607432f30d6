// What stands in place of the games for somebody who is not let in, and what the page lets go of then.

import { emptyLogs } from "./chat-log.js";
import { closeDrawer } from "./chat.js";
import { connect, dropRequests, isConnecting } from "./connection.js";
import { closeDialog } from "./dialog.js";
import { h, isScreen } from "./dom.js";
import { askForCode, askForName } from "./naming.js";
import { redraw, state } from "./state.js";
import { dropDrafts, recall, remember } from "./storage.js";
import { t } from "./words.js";

/** @import {Door} from "./types.js" */

/** Set in storage while this browser has a player, so that it can be told later why it has none. */
export const NAMED = "named";

/** @param {Door} door */
export function shut(door) {
  Object.assign(state, { shut: door, trouble: "", panels: null, people: [], news: null });
  emptyLogs();
  closeDrawer();
  redraw();
}

/** The next person at this browser sees nothing of the last. */
export function forgetPlayer() {
  dropRequests();
  dropDrafts();
  emptyLogs();
  Object.assign(state, { you: null, muted: null, panels: null, note: null });
  remember(NAMED, "");
}

/** This browser has no player any more. @param {string} why */
export function signedOut(why) {
  forgetPlayer();
  closeDialog();
  history.replaceState(null, "", location.pathname);
  shut({ why, forGood: true, nameless: true });
}

export const erased = () => signedOut(t("Your data has been erased, and your devices are signed out."));

/** @param {Door} door */
function waysOn({ forGood, nameless }) {
  if (isScreen) return !forGood && h("p.quiet", {}, t("This page opens by itself when you can come in."));
  const signIn = h("button", { onclick: () => askForCode() }, t("I have played before"));
  if (nameless)
    return h("div.row", {}, h("button.primary", { onclick: () => askForName(true) }, t("Pick a name")), signIn);
  const again = h("button.primary", { "aria-busy": isConnecting(), onclick: () => connect() }, t("Try again"));
  return [
    h("div.row", {}, again, !state.you && signIn),
    recall(NAMED) && h("a", { href: "#profile/data" }, t("Your data")),
    location.pathname !== "/" && location.pathname !== "/r/hall" && h("a", { href: "/" }, t("Go to the main room")),
  ];
}

/** @param {Door} door */
export const drawDoor = (door) =>
  h(
    "div.door",
    {},
    h("img", { src: "/static/icon.svg", alt: "", width: 56, height: 56 }),
    h("div", { role: "alert" }, h("h2", {}, door.why)),
    waysOn(door),
  );
