// The screen of WordShrink and WordTwist: a rung for each word, checked as it is filled in.

import { movesOnTheirWay, note, noted, play, sendMove } from "../actions.js";
import { h } from "../dom.js";
import { keepFocus, keyboard } from "../keyboard.js";
import { banner, card, giveUpButton, onShow, starter, table, wayOn } from "../layout.js";
import { countdown } from "../parts.js";
import { livePanel, redraw, state } from "../state.js";
import { draft, setDraft } from "../storage.js";
import { t, tn } from "../words.js";

/** @import {Answer, Game, Panel} from "../types.js" */
/** @typedef {{rule: string, rungs: string[], solutions: number, over: boolean, solved_by: string | null, given_up_by: string | null, until: number | null}} Screen */

/** What the server said of each word between its neighbours. @type {Map<string, Answer | null>} */
const checks = new Map();
/** The rung that takes the keys, and the one that the last key filled, if it did. */
let chosen = { key: "", rung: 1, filled: 0 };

/** The letter that a step changes, or else the one that the next step drops. @param {string[]} words @param {number} index */
function markedLetter(words, index) {
  const [before = "", word, after = ""] = [words[index - 1], words[index], words[index + 1]];
  if (before.length === word.length) {
    const changed = [...word].flatMap((letter, place) => (letter === before[place] ? [] : [place]));
    return changed.length === 1 ? changed[0] : -1;
  }
  const left = [...after].reduce((rest, letter) => rest.replace(letter, ""), word);
  return after.length === word.length - 1 && left.length === 1 ? word.lastIndexOf(left) : -1;
}

/** @param {string[]} words Whole words, or empty. @param {number} index @param {string} [typed] @param {string} [blanks] */
function tiles(words, index, typed = words[index], blanks = typed) {
  const marked = words[index] ? markedLetter(words, index) : -1;
  return [...blanks].map((hint, place) =>
    h("span", { class: typed[place] ? place === marked && "changed" : "blank" }, typed[place] ?? hint.replace("-", "")),
  );
}

/** @param {string[]} rungs @param {import("../types.js").Child} [content] */
const ladder = (
  rungs,
  content = rungs.map((word, index) => h("div.rung", { role: "img", "aria-label": word }, tiles(rungs, index))),
) => h("div.ladder", { vars: { rungs: rungs.length, letters: rungs[0].length } }, content);

/** @param {Game} game */
export function draw(game) {
  /** @type {{panel?: Panel<Screen>, next?: Panel}} */
  const { panel, next } = onShow(game, "ladder");
  if (!panel)
    return card({ title: game.title, banner: banner(game) }, h("p", {}, ruleOf(game)), starter(game, t("Play")));
  if (!panel.screen.over) return inPlay(panel);
  const { solved_by: winner, given_up_by: quitter, rungs } = panel.screen;
  const won = winner !== null && winner === state.you?.name;
  const caption = won
    ? t("You got it!")
    : winner
      ? t("{player} got it!", { player: winner })
      : quitter
        ? t("{player} gave up. Here is one way.", { player: quitter })
        : t("Here is one way.");
  return table({
    name: "ladder-game over",
    bar: h("h2", { class: won && "cheer" }, caption),
    board: ladder(rungs),
    controls: wayOn(next, starter(game, t("Play again"))),
    spoken: `${caption} ${rungs.join(", ")}`,
  });
}

/** @param {Panel<Screen>} panel */
function inPlay(panel) {
  const { rungs, solutions } = panel.screen;
  const last = rungs.length - 1;
  const read = () => rungs.map((word, index) => (index % last ? draft(`${panel.key} ${index}`) : word));
  const wholeOf = (/** @type {string[]} */ words) =>
    words.map((word, index) => (word.length === rungs[index].length ? word : ""));
  const [typed, whole] = [read(), wholeOf(read())];
  if (chosen.key !== panel.key) chosen = { key: panel.key, rung: Math.max(1, whole.indexOf("")), filled: 0 };

  /** A rung answers for the step that leads to it, and the last one also for the step after. @param {string[]} words @param {number} index */
  const checkOf = (words, index) => ({
    kind: "check",
    before: words[index - 1],
    word: words[index],
    after: index + 1 === last ? words[last] : "",
  });
  /** @param {string[]} words @param {number} index */
  const keyOf = (words, index) => `${panel.game} ${Object.values(checkOf(words, index))}`;

  /** @param {number} index */
  const check = async (index) => {
    const key = keyOf(whole, index);
    checks.set(key, null);
    const answer = await sendMove(panel, checkOf(whole, index));
    checks.set(key, answer);
    if (keyOf(wholeOf(read()), index) === key) react(index, answer);
  };
  /** @param {number} index @param {Answer} answer */
  const react = (index, answer) => {
    const words = wholeOf(read());
    if (!answer.accepted) noted(answer);
    else if (words.every((word, each) => word && (each % last === 0 || checks.get(keyOf(words, each))?.accepted)))
      submit();
    else if (chosen.rung === index && index + 1 < last && !read()[index + 1]) chosen.rung++;
    redraw();
  };
  const submit = () => {
    const empty = wholeOf(read()).indexOf("");
    if (empty >= 0) {
      chosen.rung = empty;
      note(t("Fill in every word of the chain."), true);
    } else if (!movesOnTheirWay(panel, "words").some((move) => `${move.words}` === `${read()}`))
      play(panel, { kind: "words", words: read() });
  };
  whole.forEach((word, index) => index % last && word && !checks.has(keyOf(whole, index)) && check(index));

  /** @param {string} text */
  const change = (text) => {
    const index = chosen.rung;
    chosen.filled = 0;
    const spills = text.length > rungs[index].length && index + 1 < last && !typed[index + 1];
    // A quick typist is into the next word before this one has been checked.
    if (spills && checks.get(keyOf(whole, index))?.accepted !== false)
      return setDraft(`${panel.key} ${++chosen.rung}`, text.slice(-1));
    setDraft(`${panel.key} ${index}`, text.slice(0, rungs[index].length));
    if (text.length < rungs[index].length) return;
    chosen.filled = index;
    const known = checks.get(keyOf(wholeOf(read()), index));
    if (known?.accepted) react(index, known);
    else askAgain(index);
  };
  /** A refusal may have been about the moment, such as "too fast", and not about the word. @param {number} index */
  const askAgain = (index) => {
    const key = keyOf(wholeOf(read()), index);
    return checks.get(key)?.accepted === false && checks.delete(key);
  };
  // People end each word with Enter, and that is no attempt at the whole chain.
  const enter = () => {
    const [index, isComplete] = [chosen.filled, !wholeOf(read()).includes("")];
    chosen.filled = 0;
    if (isComplete || !(askAgain(chosen.rung) || index)) submit();
    redraw();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    chosen.rung = Math.max(1, Math.min(last - 1, chosen.rung + step));
    redraw();
  };
  const typing = {
    label: t("Word {place} of {count}", { place: chosen.rung + 1, count: rungs.length }),
    text: typed[chosen.rung],
    keyboard: panel.keyboard,
    change,
    enter,
    backOut: () => void (chosen.rung = Math.max(1, chosen.rung - 1)),
  };

  /** @type {import("../types.js").Child[]} */
  const spoken = rungs.map((_, index) =>
    index ? "" : t("From {first} to {last}.", { first: rungs[0], last: rungs[last] }),
  );
  const drawn = rungs.map((blanks, index) => {
    if (index % last === 0) return h("div.rung", { role: "img", "aria-label": blanks }, tiles(whole, index));
    const fits = whole[index] ? checks.get(keyOf(whole, index))?.accepted : undefined;
    const hinted = blanks.replace(/-+$/, "");
    const label = [
      tn("Word {place}, {count} letter", "Word {place}, {count} letters", blanks.length, { place: index + 1 }),
      typed[index],
      hinted && t("starts with {letters}", { letters: hinted }),
      fits === undefined ? "" : fits ? t("fits") : t("does not fit"),
    ];
    if (hinted || fits !== undefined) spoken[index] = h("p", {}, label.filter(Boolean).join(", "));
    const onclick = () => {
      chosen.rung = index;
      redraw();
    };
    const classes = [index === chosen.rung && "typed-here", fits === true && "fits", fits === false && "misfit"];
    return h(
      "button.rung",
      {
        class: classes.filter(Boolean).join(" "),
        "aria-label": label.filter(Boolean).join(", "),
        "aria-pressed": index === chosen.rung,
        // A hint that typed letters cover is shown beside them.
        "data-hint": !hinted.startsWith(typed[index]) && !typed[index].startsWith(hinted) && `${hinted}…`,
        onmousedown: keepFocus,
        onclick,
      },
      tiles(whole, index, typed[index], blanks),
    );
  });
  const count = solutions >= 1000 ? t("1000+ solutions") : tn("{count} solution", "{count} solutions", solutions);
  const bar = [
    panel.screen.until ? countdown(panel.screen.until, t("Time left")) : h("span.quiet", {}, count),
    h(
      "button.small.last",
      { disabled: !panel.moves.includes("hint"), onclick: () => play(panel, { kind: "hint" }) },
      t("Hint"),
    ),
    giveUpButton(panel, t("Give up"), t("It ends for everybody in the room, and a solution is shown.")),
  ];
  const controls = h("div.keys", { onkeydown }, keyboard(typing));
  return table({ name: "ladder-game", bar, board: ladder(rungs, drawn), controls, spoken });
}

/** @param {Game} game */
const ruleOf = (game) =>
  game.name === "wordshrink"
    ? t("Get from the top word to the bottom one. Each step drops one letter, and may rearrange the rest.")
    : t("Get from the top word to the bottom one. Each step changes one letter in its place.");

/** @param {Game} game */
export const rules = (game) => [
  h(
    "div.example",
    {},
    ladder((game.name === "wordshrink" ? t("lights sight hits sit") : t("cat cot dot dog")).split(" ")),
  ),
  h("p", {}, ruleOf(game)),
  h(
    "p",
    {},
    t("Any real words will do, each only once. There is no clock, and the first in the room to fill the ladder wins."),
  ),
];

/** @param {Game} game */
export const playing = (game) =>
  livePanel(game.name, "ladder") ? [{ title: game.title, link: `#${game.name}`, players: [] }] : [];
