// The room's chat, the private pane and the list of who is here. On a phone it is a drawer.

import { drawView } from "./blocks.js";
import { caughtUp, markRead, unreadIn } from "./chat-log.js";
import { request, unanswered } from "./connection.js";
import { find, h, room } from "./dom.js";
import { iconButton } from "./parts.js";
import { mayModerate, moderate, roleBadge } from "./roles.js";
import { now, redraw, state } from "./state.js";
import { draft, setDraft } from "./storage.js";
import { moment, t, tn } from "./words.js";

/** @import {Pane} from "./chat-log.js" */
/** @import {Answer, Block, Person} from "./types.js" */

const MOST_NAMED = 50;
const besideTheGames = matchMedia("(min-width: 60rem) and (min-height: 32rem)");
besideTheGames.onchange = () => show(drawerOpen);

/** @type {Pane} */
let pane = "room";
let drawerOpen = false;
/** @type {Block[]} */
let refusal = [];
/** The refused lines that were put back in the box. */
let putBack = "";

export const coversTheGame = () => drawerOpen && !besideTheGames.matches;
const isInView = () => drawerOpen || besideTheGames.matches;

/** What is in view has been read. @param {Pane} which */
function unread(which) {
  if (isInView() && pane === which) markRead(which);
  return unreadIn(which);
}

/** @param {boolean} open @param {Pane} [which] */
function show(open, which = pane) {
  const closing = drawerOpen && !open;
  if (which !== pane) refusal = [];
  [drawerOpen, pane] = [open, which];
  redraw();
  queueMicrotask(() => {
    find(`#${pane}-log`)?.scrollTo(0, 1e9);
    if (closing) find("#chat-button")?.focus();
  });
}

export const closeDrawer = () => show(false);

/** @param {number} count */
const badge = (count) => count > 0 && h("span.badge", {}, count > 99 ? "99+" : count);

export function chatButton() {
  const count = unread("room") + unread("private");
  const label = count ? tn("Chat, {count} unread line", "Chat, {count} unread lines", count) : t("Chat");
  const onclick = () => {
    show(true, unread("private") && !unread("room") ? "private" : pane);
    queueMicrotask(() => find("#close-chat")?.focus());
  };
  return (
    !besideTheGames.matches &&
    iconButton("chat", label, { id: "chat-button", "aria-expanded": drawerOpen, onclick }, badge(count))
  );
}

/** @param {Event} event */
async function send(event) {
  event.preventDefault();
  const key = `chat ${room} ${pane}`;
  const text = draft(key);
  if (!text.trim()) return;
  setDraft(key, "");
  [refusal, putBack] = [[], ""];
  const line = { text, private: pane === "private" };
  find(`#${pane}-log`)?.scrollTo(0, 1e9);
  lineAnswered(line, await request(line));
}

/** Refused lines go back into the box, in their order and before what was typed since. @param {{text: string, private: boolean}} line @param {Answer} answer */
export function lineAnswered(line, answer) {
  if (answer.accepted) return;
  const key = `chat ${room} ${line.private ? "private" : "room"}`;
  const earlier = draft(key).startsWith(putBack) ? putBack : "";
  putBack = `${earlier} ${line.text}`.trim();
  setDraft(key, `${putBack} ${draft(key).slice(earlier.length).trimStart()}`.trim());
  refusal = answer.view;
  redraw();
}

/** @param {Person} person */
function personChip(person) {
  const name = [h("bdi", {}, person.name), roleBadge(person.role)];
  const open = { "aria-haspopup": "dialog", onclick: () => moderate(person) };
  return h("li", { key: person.who }, mayModerate(person) ? h("button", open, name) : name);
}

function mutedNotice() {
  const until = state.muted?.until;
  if (!state.muted || (until && until <= now())) return "";
  return until
    ? t("A moderator has muted you until {time}. You can still play.", { time: moment(until, now()) })
    : t("A moderator has muted you. You can still play.");
}

export function drawChat() {
  const key = `chat ${room} ${pane}`;
  const label = pane === "room" ? t("Message #{room}", { room }) : t("Message the bot");
  /** @param {Pane} which @param {string} name */
  const tab = (which, name) =>
    h("button", { "aria-pressed": pane === which, onclick: () => show(drawerOpen, which) }, name, badge(unread(which)));
  /** @param {Pane} which @param {string} name */
  const log = (which, name) =>
    h("div.log", {
      id: `${which}-log`,
      own: true,
      role: "log",
      "aria-label": name,
      "aria-live": caughtUp ? "polite" : "off",
      tabindex: 0,
      hidden: pane !== which,
      "data-empty": t("Nothing has been said here yet."),
    });
  const more = state.people.length - MOST_NAMED;
  const people = state.people.slice(0, MOST_NAMED).map(personChip);
  const muted = pane === "room" && mutedNotice();
  const sending = unanswered()
    .filter((frame) => frame.text && !frame.game)
    .map((frame) => h("p.sending", {}, t("Sending: {line}", { line: frame.text })));
  const oninput = (/** @type {Event & {target: HTMLInputElement}} */ event) => setDraft(key, event.target.value);
  return [
    coversTheGame() && h("div.shade", { onclick: () => show(false) }),
    h(
      "aside.chat",
      {
        "aria-label": t("Chat"),
        hidden: !isInView(),
        tabindex: -1,
        onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Escape" && closeDrawer()),
        onclick: (/** @type {Event & {target: Element}} */ event) => void (event.target.closest("a") && closeDrawer()),
      },
      h(
        "div.tabs",
        {},
        tab("room", t("Room")),
        tab("private", t("Private")),
        !besideTheGames.matches && iconButton("close", t("Close"), { id: "close-chat", onclick: () => show(false) }),
      ),
      h(
        "ul.chips",
        { id: "people", tabindex: 0, "aria-label": t("Who is here") },
        people,
        more > 0 && h("li", {}, tn("{count} other", "{count} others", more)),
      ),
      log("room", t("Room chat")),
      log("private", t("Private messages")),
      h(
        "div.chat-status",
        { role: "status" },
        coversTheGame() && state.trouble && h("p.refusal", {}, state.trouble),
        sending,
        muted ? h("p.muted", {}, muted) : refusal.length > 0 && h("div.refusal", {}, drawView(refusal)),
      ),
      h(
        "form.row",
        { autocomplete: "off", onsubmit: send, hidden: Boolean(muted) },
        h("input", {
          id: "line",
          value: draft(key),
          maxlength: 500,
          enterkeyhint: "send",
          placeholder: label,
          "aria-label": label,
          oninput,
        }),
        // The focus stays in the box, so that a phone keeps its keyboard up and the next line does not go to the game.
        h("button", { onmousedown: (/** @type {Event} */ event) => event.preventDefault() }, t("Send")),
      ),
    ),
  ];
}
