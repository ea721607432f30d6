// A line about each game.

import { t } from "./words.js";

/** The games' own summaries are written for chat. @param {import("./types.js").Game} game */
export function blurb({ name, summary }) {
  const blurbs = new Map([
    ["wordle", t("Six guesses at one word: alone, together or in a race.")],
    ["worddle", t("Find words in a grid that nobody else does, against the clock.")],
    ["botgle", t("One grid for the room. The first to find a word owns it.")],
    ["wordshrink", t("Drop a letter at each step, from a long word to a short one.")],
    ["wordtwist", t("Change a letter at each step, from one word to another.")],
    ["scramble", t("Be the first to put the letters in order.")],
  ]);
  return blurbs.get(name) ?? summary;
}
