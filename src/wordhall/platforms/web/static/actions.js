// Doing something on a screen, and showing the answer where the player is looking.

import { drawOnScreen } from "./blocks.js";
import { request, unanswered } from "./connection.js";
import { find } from "./dom.js";
import { redraw, state } from "./state.js";

/** @import {Answer, Child, Panel} from "./types.js" */

const NOTE_LIFE = 6000;
let noteTimer = 0;

/** @param {Child} content @param {boolean} [refused] */
export function note(content, refused = false) {
  state.note = content ? { content, refused } : null;
  clearTimeout(noteTimer);
  if (content) noteTimer = setTimeout(() => note(null), NOTE_LIFE);
  if (refused) shake();
  redraw();
}

function shake() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const steps = [0, -8, 8, -6, 6, -3, 0].map((pixels) => ({ translate: `${pixels}px` }));
  find(".typed-here")?.animate(steps, 360);
}

/** @param {Answer} answer */
export function noted(answer) {
  const prose = answer.view.filter((block) => block.block === "text");
  note(prose.length ? drawOnScreen(prose) : null, !answer.accepted);
  return answer;
}

/** @param {Panel} panel @param {{kind: string} & Record<string, unknown>} move @param {string} [clears] */
export const sendMove = (panel, move, clears) => request({ match: panel.match, move }, clears);

/** @param {Panel} panel @param {{kind: string} & Record<string, unknown>} move @param {string} [clears] */
export const play = (panel, move, clears) => sendMove(panel, move, clears).then(noted);

/** For Join and Leave, where the second half of a double click would land on the other. @param {Panel} panel @param {string} kind */
export const playOnce = (panel, kind) => (/** @type {MouseEvent} */ event) =>
  void (event.detail < 2 && play(panel, { kind }));

/** The screen shows what a command did, so only a refusal is noted. @param {string} command */
export async function run(command) {
  if (isRunning(command)) return;
  const answer = await request({ command });
  if (!answer.accepted) noted(answer);
}

/** @param {string} command */
export const isRunning = (command) => unanswered().some((frame) => frame.command === command);

/** @param {Panel} panel @param {string} kind @returns {any[]} */
export const movesOnTheirWay = (panel, kind) =>
  unanswered().flatMap((frame) => (frame.match === panel.match && frame.move.kind === kind ? [frame.move] : []));
