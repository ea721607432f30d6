// A Wordle board, its keyboard and its clock.

import { movesOnTheirWay, note, noted, sendMove } from "../../actions.js";
import { rowLabel, tileRow } from "../../blocks.js";
import { h } from "../../dom.js";
import { keyboard } from "../../keyboard.js";
import { countdown } from "../../parts.js";
import { now, panelOf } from "../../state.js";
import { draft, setDraft } from "../../storage.js";
import { catchFocus } from "../../typing.js";
import { t } from "../../words.js";
import { reveal } from "./reveal.js";

/** @import {Child, Panel, TileRow} from "../../types.js" */
/** @typedef {{rows: TileRow[], placed: string[], present: string[], absent: string[]}} Board */

const LETTERS = 5;
const GUESSES = 6;
const URGENT = 30;
const CONFETTI = 24;

/** @param {string} typed @param {object} [props] */
const blankRow = (typed, props = {}) =>
  h(
    "div.tile-row",
    { "aria-hidden": true, ...props },
    Array.from({ length: LETTERS }, (_, place) =>
      h("span.tile", { class: typed[place] ? "typed" : "empty" }, typed[place]),
    ),
  );

/** @param {TileRow} [row] */
const isRight = (row) => row?.colours === "G".repeat(LETTERS);

/** The multipliers scatter the pieces, the same way at every redraw. */
const confetti = () =>
  h(
    "div.confetti",
    { "aria-hidden": true },
    Array.from({ length: CONFETTI }, (_, piece) =>
      h("i", { vars: { across: (piece + 0.5) / CONFETTI, late: (piece * 7) % 11, spin: ((piece * 5) % 7) - 3.5 } }),
    ),
  );

/** @param {string} name Tells this board from others. @param {Board} board @param {Panel} [panel] Only while it takes guesses. */
export function bigBoard(name, board, panel) {
  const [{ rows }, { old }] = [board, reveal(name, board)];
  const sent = panel && movesOnTheirWay(panel, "guess")[0]?.word.toUpperCase();
  // The board comes a moment before the answer that clears what was typed.
  const typed = !panel || (sent && sent === rows.at(-1)?.word) ? "" : draft(panel.key);
  const drawn = Array.from({ length: GUESSES }, (_, index) => {
    const row = rows[index];
    if (row) return tileRow(row, { key: "done", class: index >= old && (isRight(row) ? "revealed won" : "revealed") });
    return index === rows.length && panel
      ? blankRow(typed, { class: sent && typed ? "typed-here sent" : "typed-here" })
      : blankRow("");
  });
  const latest = rows.length > old ? rows.at(-1) : undefined;
  return [
    h("div.tiles.big", { key: name, role: "group", "aria-label": t("Guesses") }, drawn),
    h("p.unseen", { "aria-live": "polite" }, latest && rowLabel(latest)),
    isRight(latest) && confetti(),
  ];
}

/** @param {Board} board */
export const smallBoard = ({ rows }) =>
  h(
    "div.tiles.small",
    {},
    Array.from({ length: GUESSES }, (_, index) => (rows[index] ? tileRow(rows[index], { key: "done" }) : blankRow(""))),
  );

/** @param {Board} board @returns {(letter: string) => string} */
const coloursOn =
  ({ placed, present, absent }) =>
  (letter) =>
    placed.includes(letter) ? "G" : present.includes(letter) ? "Y" : absent.includes(letter) ? "B" : "";

/** @param {string} name @param {Board} board @param {Panel} panel */
export function guessKeys(name, board, panel) {
  const word = draft(panel.key);
  const isSent = () => movesOnTheirWay(panel, "guess").length > 0;
  const enter = async () => {
    if (word.length < LETTERS) return note(t("Not enough letters."), true);
    if (isSent()) return;
    note(null);
    // The tiles answer a guess that is taken. Its words would give the ending away before they have turned.
    const answer = await sendMove(panel, { kind: "guess", word }, panel.key);
    if (!answer.accepted) noted(answer);
  };
  /** @param {string} text */
  const change = (text) => isSent() || setDraft(panel.key, text.slice(0, LETTERS));
  const label = t("Guess {number} of {most}", { number: board.rows.length + 1, most: GUESSES });
  return keyboard({ label, text: word, keyboard: panel.keyboard, change, enter }, coloursOn(reveal(name, board).shown));
}

/** The keys, which do nothing now, stay while the last row turns. @param {string} name @param {Board} board */
export function keysWhileTurning(name, board) {
  const { turning, shown } = reveal(name, board);
  const idle = { label: t("Guesses"), text: "", change() {}, enter() {} };
  return (
    turning && keyboard({ ...idle, keyboard: panelOf("wordle", "wordle.today")?.keyboard ?? [] }, coloursOn(shown))
  );
}

/** What takes the place of the keys. @param {string} title @param {boolean} solved @param {Child[]} more */
export function result(title, solved, ...more) {
  catchFocus(".result h2");
  return h("div.result", { key: "result" }, h("h2", { class: solved && "cheer", tabindex: -1 }, title), more);
}

/** A screen reader does not follow a timer, so it is told once that time is short. @param {number | null} until */
export const guessClock = (until) => [
  countdown(until ?? 0, t("Guess within"), URGENT),
  h("span.unseen", { role: "alert" }, (until ?? 0) - now() <= URGENT && t("Time is nearly up. Make a guess!")),
];

/** @param {string | null} answer */
export const theWordWas = (answer) => t("The word was {word}.", { word: answer?.toUpperCase() ?? "" });
