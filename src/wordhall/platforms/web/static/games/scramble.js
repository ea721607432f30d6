// Scramble's screen.

import { movesOnTheirWay, note, play, run } from "../actions.js";
import { askFirst } from "../dialog.js";
import { h, room } from "../dom.js";
import { keepFocus } from "../keyboard.js";
import { banner, card, notesBelongTo, startButton, table } from "../layout.js";
import { countdown, iconButton, nameOf, wordTiles } from "../parts.js";
import { livePanel, panelOf, state } from "../state.js";
import { draft, setDraft } from "../storage.js";
import { erase, type, typingField } from "../typing.js";
import { t } from "../words.js";

/** @import {Game, Panel} from "../types.js" */
/** @typedef {{letters: string[], clue: string | null, revealed: string[]}} Round */
/** @typedef {{round: Round | null, until: number | null, last_word: string | null, last_winner: string | null, over: boolean, top: {name: string, points: number}[]}} Screen */

/** The tiles that were tapped, since letters alone would not say which of two Es is used. @type {number[]} */
let tapped = [];

/** @param {Game} game */
export function draw(game) {
  /** @type {Panel<Screen> | undefined} */
  const panel = panelOf(game.name, "scramble");
  if (!panel || (panel.screen.over && panel.key !== state.round)) return invitation(game, panel?.screen);
  const { screen } = panel;
  notesBelongTo(`${panel.key} ${Boolean(screen.round)}`);
  const stop = () =>
    askFirst(t("Are you sure?"), t("The rounds stop for everybody in this room. Scores are kept."), t("Stop"), () =>
      run("stop"),
    );
  const stopButton = state.you?.staff && h("button.small", { onclick: stop }, t("Stop"));
  const parts = screen.round ? inPlay(panel, screen.round) : between(panel);
  return table({
    name: "scramble",
    ...parts,
    bar: [parts.bar, panel.key !== state.round && stopButton],
    side: topTen(screen),
  });
}

/** @param {Game} game @param {Screen} [screen] */
function invitation(game, screen) {
  const home = state.page.homes[game.name]?.find((other) => other !== room);
  const elsewhere = home
    ? h("a.button.primary.big", { href: `/r/${home}#scramble` }, t("Play in #{room}", { room: home }))
    : h("p.quiet", {}, t("Staff can start it in this room."));
  return card(
    { title: game.title, banner: banner(game) },
    h("p", {}, game.summary),
    state.you?.staff ? startButton(game, t("Start it here"), "scramble") : elsewhere,
    screen?.top.length ? topTen(screen) : null,
  );
}

/** @param {Screen} screen */
const topTen = ({ top }) =>
  h(
    "div.top-ten",
    {},
    h("h3", {}, t("Top ten")),
    top.length
      ? h(
          "ol",
          {},
          top.map((each) =>
            h("li", {}, nameOf(each.name, each.name === state.you?.name), " ", h("b", {}, each.points)),
          ),
        )
      : h("p.quiet", {}, t("Nobody has scored yet.")),
  );

/** @param {Panel<Screen>} panel */
function between(panel) {
  const { until, last_word: word, last_winner: winner } = panel.screen;
  const won = winner !== null && winner === state.you?.name;
  const caption = won ? t("You got it!") : winner ? t("{player} got it!", { player: winner }) : t("Nobody got it.");
  return {
    bar: until
      ? countdown(until, t("Next word in"), 0)
      : !panel.screen.over && h("span.quiet", {}, t("It went quiet, so the rounds are resting.")),
    board:
      word &&
      h(
        "div.jumble",
        { vars: { letters: word.length } },
        h("h2", { class: won && "cheer" }, caption),
        h(
          "div.slots",
          { role: "img", "aria-label": word },
          [...word].map((letter) => h("span", { class: winner && "G" }, letter)),
        ),
      ),
    spoken: word && `${caption} ${t("The word was {word}.", { word })}`,
    controls:
      panel.moves.includes("wake") &&
      h("button.primary.big", { onclick: () => play(panel, { kind: "wake" }) }, t("Deal a word")),
  };
}

/** Which tile each letter of a word uses. Letters that no tile is left for are dropped. @param {string[]} rack @param {string} word */
function tilesFor(rack, word) {
  /** @type {number[]} */
  const used = [];
  for (const letter of word) {
    const free = [...tapped, ...rack.keys()].find((index) => rack[index] === letter && !used.includes(index));
    if (free !== undefined) used.push(free);
  }
  return used;
}

/** @param {Panel<Screen>} panel @param {Round} round */
function inPlay(panel, { letters, clue, revealed }) {
  const key = `${panel.key} ${letters.toSorted().join("")}`;
  const word = draft(key);
  const used = (tapped = tilesFor(letters, word));
  /** @param {string} text */
  const submit = (text) => {
    if (text.length < letters.length) return note(t("Use every tile."), true);
    if (!movesOnTheirWay(panel, "guess").some((move) => move.word === text))
      play(panel, { kind: "guess", word: text }, key);
  };
  /** @param {string} text */
  const change = (text) => {
    const possible = tilesFor(letters, text)
      .map((index) => letters[index])
      .join("");
    setDraft(key, possible);
    if (possible !== text) note(t("There is no tile left with that letter."), true);
    else if (possible.length === letters.length) submit(possible);
  };
  const typing = { label: t("Your word"), text: word, keyboard: panel.keyboard, change, enter: () => submit(word) };
  const rack = letters.map((letter, index) => {
    const onclick = () => {
      tapped = used.includes(index) ? used.filter((each) => each !== index) : [...used, index];
      type(typing, tapped.map((each) => letters[each]).join(""));
    };
    return h("button", { "aria-pressed": used.includes(index), onclick }, letter);
  });
  const slots = letters.map((_, place) =>
    h("span", { class: !word[place] && "blank" }, word[place] ?? revealed[place]),
  );
  return {
    bar: countdown(panel.screen.until ?? 0, t("Time left"), 10),
    spoken: t("Unscramble {letters}.", { letters: letters.join(", ").toUpperCase() }),
    board: h(
      "div.jumble",
      { vars: { letters: letters.length } },
      h(
        "p.clue",
        { "aria-live": "polite", class: !clue && "quiet" },
        clue ?? t("A clue will come soon."),
        revealed.length > 0 &&
          h("b", {}, " ", t("It starts with {letters}.", { letters: revealed.join("").toUpperCase() })),
      ),
      h("div.slots.typed-here", { "aria-hidden": true }, slots),
      h("div.rack", { role: "group", "aria-label": t("Letters"), onmousedown: keepFocus }, rack),
    ),
    controls: h(
      "div.entry",
      { onmousedown: keepFocus },
      typingField(typing),
      h("button", { onclick: () => play(panel, { kind: "shuffle" }) }, t("Shuffle")),
      panel.moves.includes("skip") &&
        h(
          "button",
          {
            onclick: () =>
              askFirst(
                t("Skip this word?"),
                t("It is skipped for everybody, once half of the recent players have asked."),
                t("Skip"),
                () => play(panel, { kind: "skip" }),
              ),
          },
          t("Skip"),
        ),
      iconButton("erase", t("Undo"), { onclick: () => erase(typing) }),
      iconButton("close", t("Clear"), { onclick: () => type(typing, "") }),
    ),
  };
}

export const rules = () => [
  h("div.example", {}, wordTiles(t("tenalp")), "↓", wordTiles(t("planet"), "GGGGGGGGG")),
  h(
    "p",
    {},
    t(
      "Tap or type the letters in the right order. Any word that uses them all is right, and the first in the room wins a point.",
    ),
  ),
  h("p", {}, t("If nobody gets it, a clue comes, and then the first letters.")),
];

/** @param {Game} game */
export const playing = (game) =>
  livePanel(game.name, "scramble") ? [{ title: game.title, link: "#scramble", players: [] }] : [];
