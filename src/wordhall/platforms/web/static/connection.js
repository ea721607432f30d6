// The socket. A request is kept until it is answered, and is sent again after a reconnect or a reload. The server counts
// it once, by its id.

import { roomPath } from "./dom.js";
import { redraw, state } from "./state.js";
import { attempt, setDraft } from "./storage.js";
import { t } from "./words.js";

/** @import {Answer} from "./types.js" */
/** @typedef {{frame: object, clears?: string, answered?: (answer: Answer) => void}} Waiting */

const NEEDS_NAME = 4401;
const TOO_MANY = 4429;
const PATIENCE = 4000;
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
let awaitingFrame = false;

/** @param {typeof handlers} onFrames By type. `nameless` is called when the hall wants a name first. */
export function connect(onFrames = handlers) {
  handlers = onFrames;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  ready = false;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${roomPath}/socket`);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = closed;
  expectFrame();
}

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

/** @param {string} id @param {object} frame */
function send(id, frame) {
  if (!ready) return;
  socket?.send(JSON.stringify({ id, ...frame }));
  if (!awaitingFrame) expectFrame();
}

function keep() {
  attempt(() => sessionStorage.setItem(KEPT, JSON.stringify([...waiting])));
  redraw();
}

/** @param {{type: string} & Record<string, any>} frame */
function receive(frame) {
  if (frame.now) state.clockOffset = frame.now - Date.now() / 1000;
  if (frame.type === "answer") settle(frame.id, { accepted: frame.accepted, view: frame.view });
  awaitingFrame = false;
  if (waiting.size) expectFrame();
  else after(QUIET, ping);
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
  asked.answered?.(answer);
  keep();
}

const ping = () => send("", { ping: true });

/** @param {number} delay @param {() => void} act */
function after(delay, act) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

// A connection can die without a word. Each new try gets longer, so that a link which is only slow does get through.
function expectFrame() {
  awaitingFrame = true;
  after(PATIENCE * Math.min(1 + failures, 5), () => {
    failures++;
    state.trouble = t("The connection is lost. Trying again…");
    redraw();
    connect();
  });
}

/** @param {CloseEvent} event */
function closed(event) {
  ready = false;
  clearTimeout(timer);
  if (event.code === NEEDS_NAME) return handlers.nameless({});
  if (failures || event.code === TOO_MANY) state.trouble = event.reason || t("The connection is lost. Trying again…");
  after(Math.min(250 * 2 ** failures++, 10_000) * (0.5 + Math.random() / 2), connect);
  redraw();
}

// A phone that wakes up has usually lost its socket.
document.addEventListener("visibilitychange", () => document.hidden || ping());
addEventListener("online", () => (ready ? ping() : state.you && connect()));
