// The moment in which a new row turns over. The keys and the result wait for it, so that they give nothing away.

import { redraw } from "../../state.js";

/** @import {Board} from "./board.js" */
/**
 * @typedef {object} Reveal
 * @property {number} old How many rows the board had when it came into view. Only later ones flip.
 * @property {Board} board
 * @property {Board} shown The board as far as its tiles have turned.
 */

/** As long as the flip of a row takes in wordle.css. */
const TURNING = 1150;

/** @type {Map<string, Reveal>} */
const inView = new Map();
addEventListener("hashchange", () => inView.clear());

/** @param {string} name Tells this board from others. @param {Board} board @param {number} [linger] Extra milliseconds. */
export function reveal(name, board, linger = 0) {
  const known = inView.get(name);
  const seen =
    known && known.board.rows.length <= board.rows.length ? known : { old: board.rows.length, board, shown: board };
  inView.set(name, seen);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) seen.shown = board;
  else if (board.rows.length > seen.board.rows.length)
    setTimeout(() => {
      if (board.rows.length > seen.shown.rows.length) seen.shown = board;
      redraw();
    }, TURNING + linger);
  seen.board = board;
  return { old: seen.old, shown: seen.shown, turning: seen.shown.rows.length < board.rows.length };
}
