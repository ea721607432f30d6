// The hall's own words: blocked ones, added ones and packs. These are for staff alone.

import { h, room } from "../dom.js";
import { icon } from "../parts.js";
import { t } from "../words.js";
import { choice, fieldForm, forget, input, label, outcomeAt, typed } from "./forms.js";
import { command, orderSwitch } from "./orders.js";
import { box, quiet } from "./sheet.js";

/** @import {SetUp} from "./orders.js" */

/** @param {SetUp} setUp */
export const drawWords = (setUp) => [blockedWords(setUp), addedWords(setUp), dealing(setUp)];

/** Each word is a button that takes it off the list. @param {string[]} words @param {string} order @param {(word: string) => string} name */
const chips = (words, order, name) => [
  words.length > 0 &&
    h(
      "ul.blocked",
      {},
      words.map((word) =>
        h(
          "li",
          { key: word },
          h(
            "button.small",
            { "aria-label": name(word), onclick: () => command(order, order, { word }) },
            word,
            icon("close"),
          ),
        ),
      ),
    ),
  outcomeAt(order),
];

/** @param {SetUp} setUp */
const blockedWords = ({ blocked }) =>
  box(
    t("Blocked words"),
    quiet(t("A blocked word is never dealt. It is starred in chat and refused in names, as slurs are already.")),
    fieldForm("block", { label: t("A word to block"), button: t("Block") }, (word) =>
      command("block", "block", { word }, t("Blocked.")),
    ),
    chips(blocked, "unblock", (word) => t("Unblock {word}", { word })),
  );

/** @param {SetUp} setUp */
const addedWords = ({ added }) =>
  box(
    t("Added words"),
    quiet(t("An added word can be played in every game. With a clue, Scramble may set it too.")),
    h("div.field", {}, label("new word", t("A word to add")), h("div.row", {}, input("new word", ""))),
    fieldForm(
      "addword",
      { label: t("Its clue, if any"), button: t("Add"), props: { required: false } },
      async (clue) => {
        if (await command("addword", "addword", { word: typed("new word").trim(), clue })) forget("new word");
      },
    ),
    chips(Object.keys(added), "removeword", (word) => t("Remove {word}", { word })),
  );

/** @param {SetUp} setUp */
function dealing({ familiar_only: familiarOnly, packs, pack }) {
  /** @type {[string, string][]} */
  const options = [["off", t("None")], ...packs.map((name) => /** @type {[string, string]} */ ([name, name]))];
  return box(
    t("Words in play"),
    orderSwitch("familiar", t("Only familiar words score"), t("In Worddle and Botgle."), familiarOnly, (on) =>
      command("familiar", "set words", { words: on ? "familiar" : "all" }),
    ),
    packs.length > 0 && [
      choice("pack", t("The pack of #{room}", { room }), options, pack || "off", (name) =>
        command("pack", "pack", { name }),
      ),
      outcomeAt("pack"),
    ],
  );
}
