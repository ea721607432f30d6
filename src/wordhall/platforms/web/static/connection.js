// The socket. A request is kept until it is answered, and is sent again after a reconnect or a reload. The server counts
// it once, by its id.

import { isScreen, roomPath } from "./dom.js";
import { inLanguage } from "./http.js";
import { redraw, state } from "./state.js";
import { attempt, setDraft } from "./storage.js";
import { t } from "./words.js";

/** @import {Answer} from "./types.js" */
/** @typedef {{frame: object, clears?: string, answered?: (answer: Answer) => void}} Waiting */

const NEEDS_NAME = 4401;
const SHUT = 4403;
const ENDED = 4410;
const TOO_MANY = 4429;
const LONGEST_PAUSE = 10_000;
const LEAST_PATIENCE = 4000;
const MOST_PATIENCE = 32_000;
const QUIET = 15_000;
const KEPT = `unanswered ${roomPath}`;

/** @type {Map<string, Waiting>} */
const waiting = new Map(JSON.parse(attempt(() => sessionStorage.getItem(KEPT)) ?? "[]"));
/** @type {Record<string, (frame: any) => void>} */
let handlers = {};
/** @type {WebSocket | undefined} */
let socket;
let ready = false;
let failures = 0;
let timer = 0;
/** Since when the hall has owed the page a word, or 0. */
let owedSince = 0;
let patience = LEAST_PATIENCE;

/**
 * @param {typeof handlers} onFrames By type. `nameless` is called when the hall wants a name first, and `lateAnswer` with
 *   the answer to a request that was made before a reload.
 */
export function connect(onFrames = handlers) {
  handlers = onFrames;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  ready = false;
  socket = new WebSocket(location.origin.replace("http", "ws") + inLanguage(`${roomPath}/socket`));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = closed;
  expectReply();
  redraw();
}

export const isConnecting = () => !ready && socket?.readyState !== WebSocket.CLOSED;

/** @param {object} frame @param {string} [clears] A draft that is spent if it is accepted. @returns {Promise<Answer>} */
export function request(frame, clears) {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("-");
  return new Promise((answered) => {
    waiting.set(id, { frame, clears, answered });
    keep();
    send(id, frame);
  });
}

/** @returns {any[]} The requests that are still on their way. */
export const unanswered = () => [...waiting.values()].map((each) => each.frame);

/** They were another player's, or were meant for a room that has since shut its door. */
export function dropRequests() {
  waiting.clear();
  keep();
}

/** @param {string} id @param {object} frame */
function send(id, frame) {
  if (!ready) return;
  socket?.send(JSON.stringify({ id, ...frame }));
  if (!owedSince) expectReply();
}

function keep() {
  attempt(() => sessionStorage.setItem(KEPT, JSON.stringify([...waiting])));
  redraw();
}

/** @param {{type: string} & Record<string, any>} frame */
function receive(frame) {
  if (frame.now) state.clockOffset = frame.now - Date.now() / 1000;
  if (frame.type === "answer") settle(frame.id, { accepted: frame.accepted, view: frame.view });
  // The room's news does not show that the hall still hears this page. Only a reply does.
  if (frame.type === "answer" || frame.type === "ready") replied();
  else if (!ready) expectReply(owedSince);
  if (frame.type === "hello") state.shut = null;
  if (frame.type === "ready") {
    [ready, failures, state.trouble] = [true, 0, ""];
    for (const [id, each] of waiting) send(id, each.frame);
  }
  handlers[frame.type]?.(frame);
  redraw();
}

/** @param {string} id @param {Answer} answer */
function settle(id, answer) {
  const asked = waiting.get(id);
  if (!asked) return;
  waiting.delete(id);
  if (answer.accepted && asked.clears) setDraft(asked.clears, "");
  if (asked.answered) asked.answered(answer);
  else handlers.lateAnswer({ frame: asked.frame, answer });
  keep();
}

const ping = () => send("", { ping: true });

/** @param {number} delay @param {() => void} act */
function after(delay, act) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

/** Patience follows the link, so that one which is only slow is not taken for dead. */
function replied() {
  if (owedSince) patience = Math.min(Math.max(3 * (performance.now() - owedSince), LEAST_PATIENCE), MOST_PATIENCE);
  owedSince = 0;
  if (waiting.size) expectReply();
  else after(QUIET, ping);
}

// A connection can die without a word.
function expectReply(since = performance.now()) {
  owedSince = since;
  after(patience, () => {
    patience = Math.min(2 * patience, MOST_PATIENCE);
    state.trouble = t("The connection is lost. Trying again…");
    redraw();
    connect();
  });
}

/** @param {CloseEvent} event */
function closed(event) {
  ready = false;
  clearTimeout(timer);
  if (event.code === NEEDS_NAME) return handlers.nameless({ why: event.reason });
  if (event.code === SHUT || event.code === ENDED) {
    // A screen is also shut while the bot rejoins its room, and then its moves are still wanted.
    if (event.code === ENDED || !isScreen) dropRequests();
    handlers.shut({ why: event.reason, forGood: event.code === ENDED });
    // The hall's door has a button for trying again, so a banned browser does not knock all day.
    if (!isScreen) return;
  } else if (failures || event.code === TOO_MANY) {
    state.trouble = event.reason || t("The connection is lost. Trying again…");
  }
  const pause = Math.min((state.shut ? 1000 : 250) * 2 ** failures++, LONGEST_PAUSE);
  if (event.code !== ENDED) after(pause * (0.5 + Math.random() / 2), connect);
  redraw();
}

// A phone that wakes up has usually lost its socket.
function wake() {
  if (ready) ping();
  else if ((state.you || state.shut) && !state.shut?.forGood && socket?.readyState === WebSocket.CLOSED) connect();
}
document.addEventListener("visibilitychange", () => document.hidden || wake());
addEventListener("online", wake);
