// What the screens of Worddle and Botgle share: entering words, the players' lists, and the words that were missed.

import { movesOnTheirWay, note, play } from "./actions.js";
import { struck } from "./blocks.js";
import { h } from "./dom.js";
import { keepFocus } from "./keyboard.js";
import { iconButton, nameOf, whoWon } from "./parts.js";
import { livePanel, redraw, state } from "./state.js";
import { draft, setDraft } from "./storage.js";
import { grid, undone } from "./tracing.js";
import { type, typingField } from "./typing.js";
import { inPoints, t, tn } from "./words.js";

/** @import {Game, Panel} from "./types.js" */
/** @typedef {{word: string, points: number, struck: boolean}} Found */
/** @typedef {{name: string, you: boolean, points: number | null, words: Found[], won: boolean}} Finder */
/** @typedef {{grid: string[][], until: number | null, players: Finder[], over: boolean, scored: boolean, missed: string[]}} GridScreen */

const LONGEST_WORD = 26;
const MOST_ASIDE = 3;

/** A refused word comes back to be corrected, but a new letter or touch starts afresh: the clock is running. */
let refused = "";
/** The word that is traced on a finished grid. */
let shown = "";

/** Words that were sent, and have been neither accepted nor handed back. @param {Panel} panel */
const aside = (panel) => draft(`${panel.key} aside`).split(" ").filter(Boolean);

/** @param {Panel} panel @param {string} word @param {boolean} isKept */
function keepAside(panel, word, isKept) {
  const others = aside(panel).filter((each) => each !== word);
  setDraft(`${panel.key} aside`, (isKept ? [word, ...others] : others).slice(0, MOST_ASIDE).join(" "));
  redraw();
}

/** @param {Panel<GridScreen>} panel */
export function wordEntry(panel) {
  const word = draft(panel.key);
  /** @param {string} text */
  const change = (text) => {
    const added = word && word === refused && text.length > word.length && text.startsWith(word);
    refused = "";
    setDraft(panel.key, (added ? text.slice(word.length) : text).slice(0, LONGEST_WORD));
    redraw();
  };
  /** @param {string} text */
  const submit = async (text) => {
    if (!text) return note(t("Trace or type a word first."), true);
    change("");
    keepAside(panel, text, true);
    const answer = await play(panel, { kind: "words", words: [text] });
    if (answer.accepted) cheerFor(panel.key, text);
    else if (draft(panel.key)) return;
    else setDraft(panel.key, (refused = text));
    keepAside(panel, text, false);
  };
  const typing = { label: t("Your word"), text: word, keyboard: panel.keyboard, change, enter: () => submit(word) };
  /** @param {string} text */
  const traced = (text) => {
    refused = "";
    setDraft(panel.key, text);
    redraw();
  };
  const controls = h(
    "div.entry",
    { onmousedown: keepFocus },
    typingField(typing),
    h(
      "div.word.typed-here",
      { "aria-hidden": true, class: word && word === refused && "refused", vars: { letters: word.length } },
      word ? h("span", {}, word) : h("small", {}, t("Drag, tap or type")),
    ),
    iconButton("erase", t("Undo"), { onclick: () => type(typing, undone(panel.screen.grid, word)) }),
    iconButton("close", t("Clear"), { onclick: () => type(typing, "") }),
    h("button.primary", { onclick: typing.enter }, t("Enter")),
  );
  const rows = panel.screen.grid.map((row) => row.join(" ")).join(", ");
  const spoken = t("Letter grid: {rows}", { rows });
  return {
    controls,
    spoken,
    board: grid(panel.screen.grid, word, { fresh: word === refused, change: traced, submit }),
  };
}

/** The points are told where the player is looking. @param {string} key @param {string} word */
function cheerFor(key, word) {
  /** @type {Panel<any> | undefined} */
  const panel = state.panels?.get(key);
  /** @type {Finder[]} */
  const players = panel?.screen.players ?? [];
  const found = players.find((player) => player.you)?.words.find((each) => each.word === word);
  if (!found) return;
  const news = tn("{word} scores {count} point.", "{word} scores {count} points.", found.points, {
    word: word.toUpperCase(),
  });
  note(h("p.scored", { key: word }, news));
}

/** @param {Found} found */
const chip = (found) =>
  h("li", {}, found.struck ? struck(found.word) : [found.word, " ", h("b", {}, `+${found.points}`)]);

/** Latest first. @param {Finder} player */
export const wordsOf = (player) => player.words.toReversed().map(chip);

/**
 * The words that are on their way, and those that were refused when the next was already begun.
 * @param {Panel<GridScreen>} panel
 */
export function unsettled(panel) {
  const mine = panel.screen.players.find((player) => player.you)?.words ?? [];
  const isOpen = (/** @type {string} */ word) => !mine.some((found) => found.word === word);
  const sent = movesOnTheirWay(panel, "words").flatMap((move) => move.words);
  /** @param {string} word */
  const toCorrect = (word) => {
    const onclick = () => {
      refused = "";
      setDraft(panel.key, word);
      keepAside(panel, word, false);
    };
    const label = t("{word} was refused. Correct it", { word });
    return h("li.bounced", {}, h("button", { "aria-label": label, onmousedown: keepFocus, onclick }, word));
  };
  return [
    sent
      .filter(isOpen)
      .reverse()
      .map((word) => h("li.waiting", {}, `${word}…`)),
    aside(panel)
      .filter((word) => isOpen(word) && !sent.includes(word))
      .map(toCorrect),
  ];
}

/** @param {Panel<GridScreen>} panel */
export const standings = (panel) =>
  panel.screen.players.map((player) =>
    h(
      "div.finder",
      {},
      h(
        "h3",
        {},
        nameOf(player.name, player.you),
        " ",
        player.points !== null && h("span", {}, inPoints(player.points)),
      ),
      h("ul.chips", {}, wordsOf(player)),
    ),
  );

/** @param {GridScreen} screen */
const verdict = ({ players, scored }) =>
  scored ? whoWon(players) || t("Nobody scored.") : t("It was stopped, and is not scored.");

/** @param {Panel<GridScreen>} panel */
export function aftermath(panel) {
  const { missed, players } = panel.screen;
  const marked = missed.includes(shown) ? shown : "";
  /** @param {string} word */
  const missedWord = (word) => {
    const onclick = () => {
      shown = word;
      redraw();
    };
    return h("li", {}, h("button", { "aria-pressed": word === marked, onclick }, word));
  };
  return {
    bar: h("h2", { class: players.some((player) => player.won && player.you) && "cheer" }, verdict(panel.screen)),
    board: grid(panel.screen.grid, marked),
    spoken: verdict(panel.screen),
    side: [
      standings(panel),
      missed.length > 0 &&
        h(
          "div.finder",
          {},
          h("h3", {}, t("Nobody found these. Tap one to see it.")),
          h("ul.chips.missed", {}, missed.map(missedWord)),
        ),
    ],
  };
}

export const gridRules = () => [
  h(
    "div.example",
    {},
    grid(
      [
        ["C", "A", "R"],
        ["O", "T", "E"],
        ["L", "S", "N"],
      ],
      "cats",
    ),
  ),
  h(
    "p",
    {},
    t(
      "A word runs through tiles that touch, diagonals too, and uses each tile once. Drag across them, tap them or type.",
    ),
  ),
  h("p", {}, t("Lifting your finger plays a dragged word. After taps or keys, press Enter.")),
  h("p", {}, t("Three or four letters score 1, five score 2, six 3, seven 5, and eight or more 11.")),
];

/** @param {Game} game */
export function playing(game) {
  /** @type {Panel<GridScreen> | undefined} */
  const panel = livePanel(game.name, game.name);
  const players = panel?.screen.players.map((player) => player.name);
  return players ? [{ title: game.title, link: `#${game.name}`, players }] : [];
}
