// The room's chat, the private pane and the list of who is here. On a phone it is a drawer.

import { drawView } from "./blocks.js";
import { request, unanswered } from "./connection.js";
import { build, find, h, room } from "./dom.js";
import { iconButton } from "./parts.js";
import { redraw, state } from "./state.js";
import { draft, setDraft } from "./storage.js";
import { t, tn } from "./words.js";

/** @import {Answer, Block} from "./types.js" */

const LONGEST_LOG = 200;
const MOST_NAMED = 50;
const besideTheGames = matchMedia("(min-width: 60rem) and (min-height: 32rem)");
besideTheGames.onchange = () => show(drawerOpen);

/** What each entry is, by its key. A reconnect brings the history again, and a restart brings none. @type {Map<string, Element>} */
const entries = new Map();
const unread = { room: 0, private: 0 };
/** @type {keyof typeof unread} */
let pane = "room";
let drawerOpen = false;
/** A screen reader is not read the history, and it does not count as unread. */
let caughtUp = false;
/** @type {Block[]} */
let refusal = [];
/** The refused lines that were put back in the box. */
let putBack = "";

// The newest line stays in view when a phone's keyboard comes up.
const resizing = new ResizeObserver((logs) => logs.forEach(({ target }) => target.scrollTo(0, 1e9)));

export const coversTheGame = () => drawerOpen && !besideTheGames.matches;
const isInView = () => drawerOpen || besideTheGames.matches;

export function historyIsOver() {
  caughtUp = true;
}

/** @param {{key: string, name: string, text: string, private: boolean, marked: boolean}} line */
export function said(line) {
  const star = line.marked && h("span", { role: "img", "aria-label": t("Starred") }, " ⭐");
  if (!entries.has(line.key))
    add(
      line,
      h("p.said", {}, h("b", {}, line.name), " ", h("bdi", {}, line.text), star),
      line.name !== state.you?.name,
    );
}

/** @param {{key: string, view: Block[], private: boolean}} post @returns {boolean} Whether it is news. */
export function posted(post) {
  const entry = h("div.bot", {}, drawView(post.view.filter((block) => block.block !== "countdown")));
  const known = entries.get(post.key);
  if (known?.isEqualNode(build(entry))) return false;
  known?.remove();
  add(post, entry, post.private);
  return caughtUp;
}

/** @param {{key: string, private: boolean}} what @param {import("./dom.js").Tree} entry @param {boolean} isNews */
function add(what, entry, isNews) {
  const where = what.private ? "private" : "room";
  const log = find(`#${where}-log`);
  if (!log) return;
  if (!log.firstChild) resizing.observe(log);
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  entries.set(what.key, log.appendChild(/** @type {Element} */ (build(entry))));
  if (log.children.length > LONGEST_LOG) log.firstChild?.remove();
  for (const [key, element] of entries) if (!element.isConnected) entries.delete(key);
  if (following) log.scrollTop = log.scrollHeight;
  if (caughtUp && isNews && !(isInView() && pane === where)) unread[where]++;
}

/** @param {boolean} open @param {keyof typeof unread} [which] */
function show(open, which = pane) {
  const closing = drawerOpen && !open;
  if (which !== pane) refusal = [];
  [drawerOpen, pane] = [open, which];
  if (isInView()) unread[pane] = 0;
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
  const count = unread.room + unread.private;
  const label = count ? tn("Chat, {count} unread line", "Chat, {count} unread lines", count) : t("Chat");
  const onclick = () => {
    show(true, unread.private && !unread.room ? "private" : pane);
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

export function drawChat() {
  const key = `chat ${room} ${pane}`;
  const label = pane === "room" ? t("Message #{room}", { room }) : t("Message the bot");
  /** @param {keyof typeof unread} which @param {string} name */
  const tab = (which, name) =>
    h("button", { "aria-pressed": pane === which, onclick: () => show(drawerOpen, which) }, name, badge(unread[which]));
  /** @param {keyof typeof unread} which @param {string} name */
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
  const people = state.people
    .slice(0, MOST_NAMED)
    .map((person) => h("li", {}, h("bdi", {}, person.name), person.role === "staff" && h("span.tag", {}, t("staff"))));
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
        refusal.length > 0 && h("div.refusal", {}, drawView(refusal)),
      ),
      h(
        "form.row",
        { autocomplete: "off", onsubmit: send },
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
