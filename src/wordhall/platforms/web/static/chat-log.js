// The lines in the room's chat and in the private pane. Each is drawn once, so that a long log costs a redraw nothing.

import { drawView } from "./blocks.js";
import { build, find, h, patch } from "./dom.js";
import { iconButton } from "./parts.js";
import { mayModerate, moderate, roleBadge } from "./roles.js";
import { state } from "./state.js";
import { t } from "./words.js";

/** @import {Block, Line} from "./types.js" */
/** @typedef {"room" | "private"} Pane */
/**
 * @typedef {object} Entry
 * @property {Element} element
 * @property {Pane} pane
 * @property {boolean} unread
 * @property {string} run The run of the server that sent it.
 * @property {boolean} doubted It has yet to come again with the history.
 * @property {Line} [line] Unless it is the bot's.
 */

const LONGEST_LOG = 200;

/** By key. A reconnect brings the history again, and a restart brings none. @type {Map<string, Entry>} */
const entries = new Map();
let run = "";
/** A screen reader is not read the history, and it does not count as unread. */
export let caughtUp = false;

// The newest line stays in view when a phone's keyboard comes up.
const resizing = new ResizeObserver((logs) => logs.forEach(({ target }) => target.scrollTo(0, 1e9)));

/** What this run of the server has sent before and does not send again was removed meanwhile. @param {string} current */
export function historyBegins(current) {
  run = current;
  for (const entry of entries.values()) entry.doubted = entry.run === run;
}

export function historyIsOver() {
  caughtUp = true;
  removeWhere((entry) => entry.doubted);
}

/** @param {Line} line */
function wording(line) {
  const open = mayModerate(line) && !line.private && (() => moderate(line, line));
  return [
    open && iconButton("more", t("Moderate this line of {name}", { name: line.name }), { onclick: open }),
    h("b", { onclick: open || null, class: open && "pressable" }, line.name),
    roleBadge(line.role),
    " ",
    h("bdi", {}, line.text),
    line.marked && h("span", { role: "img", "aria-label": t("Starred") }, " ⭐"),
  ];
}

/** @param {Line} line */
export function said(line) {
  const known = entries.get(line.key);
  if (known) known.doubted = false;
  else add(line, build(h("p.said", {}, wording(line))), line.who !== state.you?.who, line);
}

/** Lines have a moderator's button or not, as the reader's role has it. */
export function redrawLines() {
  for (const { element, line } of entries.values()) if (line) patch(element, wording(line));
}

/** @param {{key: string, view: Block[], private: boolean}} post @returns {boolean} Whether it is news. */
export function posted(post) {
  const element = build(h("div.bot", {}, drawView(post.view.filter((block) => block.block !== "countdown"))));
  const known = entries.get(post.key);
  if (known?.element.isEqualNode(element)) return (known.doubted = false);
  removeWhere((entry) => entry === known);
  add(post, element, post.private);
  return caughtUp;
}

/** @param {{key: string, private: boolean}} what @param {Node} node @param {boolean} isNews @param {Line} [line] */
function add(what, node, isNews, line) {
  const pane = what.private ? "private" : "room";
  const log = find(`#${pane}-log`);
  if (!log) return;
  if (!log.firstChild) resizing.observe(log);
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  const element = log.appendChild(/** @type {Element} */ (node));
  entries.set(what.key, { element, pane, unread: caughtUp && isNews, run, doubted: false, line });
  const oldest = log.children.length > LONGEST_LOG && log.firstChild;
  removeWhere((entry) => entry.element === oldest);
  if (following) log.scrollTop = log.scrollHeight;
}

/** @param {(entry: Entry, key: string) => boolean} unwanted */
function removeWhere(unwanted) {
  for (const [key, entry] of entries) {
    if (!unwanted(entry, key)) continue;
    entry.element.remove();
    entries.delete(key);
  }
}

/** @param {{key: string, who: string}} which */
export const removeLine = (which) => removeWhere(({ line }, key) => key === which.key && line?.who === which.who);

/** All that somebody said in the room, and the bot's posts about them. @param {{who: string, keys: string[]}} which */
export const removeAllOf = ({ who, keys }) =>
  removeWhere(({ line, pane }, key) => pane === "room" && (line?.who === who || keys.includes(key)));

export function emptyLogs() {
  removeWhere(() => true);
  caughtUp = false;
}

/** @param {Pane} pane */
export const unreadIn = (pane) => [...entries.values()].filter((entry) => entry.unread && entry.pane === pane).length;

/** @param {Pane} pane */
export function markRead(pane) {
  for (const entry of entries.values()) if (entry.pane === pane) entry.unread = false;
}
