// A Wordle board and its keyboard.

import { movesOnTheirWay, note, play } from "../../actions.js";
import { rowLabel, tileRow } from "../../blocks.js";
import { h } from "../../dom.js";
import { keyboard } from "../../keyboard.js";
import { draft, setDraft } from "../../storage.js";
import { t } from "../../words.js";

/** @import {Panel, TileRow} from "../../types.js" */
/** @typedef {{rows: TileRow[], placed: string[], present: string[], absent: string[]}} Board */

export const LETTERS = 5;
const GUESSES = 6;

/** How many rows each board had when it came into view. Only later ones flip. @type {Map<string, number>} */
const alreadyThere = new Map();
addEventListener("hashchange", () => alreadyThere.clear());

/** @param {string} typed @param {boolean} current */
const blankRow = (typed, current) =>
  h(
    "div.tile-row",
    { class: current && "typed-here", "aria-hidden": true },
    Array.from({ length: LETTERS }, (_, place) =>
      h("span.tile", { class: typed[place] ? "typed" : "empty" }, typed[place]),
    ),
  );

/** @param {string} name Tells this board from others. @param {Board} board @param {Panel} [panel] Only while it takes guesses. */
export function bigBoard(name, { rows }, panel) {
  const old = Math.min(alreadyThere.get(name) ?? rows.length, rows.length);
  alreadyThere.set(name, old);
  const sent = panel && movesOnTheirWay(panel, "guess")[0]?.word.toUpperCase();
  // The board comes a moment before the answer that clears what was typed.
  const typed = !panel || (sent && sent === rows.at(-1)?.word) ? "" : draft(panel.key);
  const drawn = Array.from({ length: GUESSES }, (_, index) => {
    const row = rows[index];
    if (!row) return index === rows.length && panel ? blankRow(typed, true) : blankRow("", false);
    return tileRow(row, {
      key: "done",
      class: index >= old && (row.colours === "GGGGG" ? "revealed won" : "revealed"),
    });
  });
  const latest = rows.length > old ? rowLabel(rows[rows.length - 1]) : "";
  return [h("div.tiles.big", { key: name }, drawn), h("p.unseen", { "aria-live": "polite" }, latest)];
}

/** @param {Board} board */
export const smallBoard = ({ rows }) =>
  h(
    "div.tiles.small",
    {},
    Array.from({ length: GUESSES }, (_, index) =>
      rows[index] ? tileRow(rows[index], { key: "done" }) : blankRow("", false),
    ),
  );

/** @param {Panel} panel @param {Board} board */
export function guessKeys(panel, { placed, present, absent }) {
  const word = draft(panel.key);
  const isSent = () => movesOnTheirWay(panel, "guess").length > 0;
  const enter = () => {
    if (word.length < LETTERS) note(t("Not enough letters."), true);
    else if (!isSent()) play(panel, { kind: "guess", word }, panel.key);
  };
  /** @param {string} text */
  const change = (text) => isSent() || setDraft(panel.key, text.slice(0, LETTERS));
  /** @param {string} letter */
  const colourOf = (letter) =>
    placed.includes(letter) ? "G" : present.includes(letter) ? "Y" : absent.includes(letter) ? "B" : "";
  return keyboard({ label: t("Your guess"), text: word, keyboard: panel.keyboard, change, enter }, colourOf);
}

/** @param {string | null} answer */
export const theWordWas = (answer) => t("The word was {word}.", { word: answer?.toUpperCase() ?? "" });
