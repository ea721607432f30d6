// A Wordle of one's own: the daily word, and practice.

import { h } from "../../dom.js";
import { card, giveUpButton, startButton, table } from "../../layout.js";
import { countdown, wordTiles } from "../../parts.js";
import { hardModeSwitch } from "../../settings.js";
import { shareButton } from "../../share.js";
import { livePanel, redraw, today } from "../../state.js";
import { recall, remember } from "../../storage.js";
import { clockTime, duration, t, tn } from "../../words.js";
import { bigBoard, guessClock, guessKeys, keysWhileTurning, result, theWordWas } from "./board.js";
import { openCoach, spreadButton } from "./results.js";

/** @import {Child, Game, Panel} from "../../types.js" */
/** @typedef {{title: string, daily: boolean, hard: boolean, board: import("./board.js").Board, until: number | null, solved: boolean, answer: string | null, timed_out: boolean}} Solo */
/**
 * @typedef {object} Today
 * @property {string} title
 * @property {number} next_at
 * @property {number} idle
 * @property {boolean} attempted
 * @property {number} streak
 * @property {number} best_streak
 * @property {number} played
 * @property {number[]} wins
 * @property {Solo | null} daily
 * @property {Solo | null} practice
 * @property {string[]} share
 * @property {string} prize
 * @property {boolean} colourblind
 * @property {boolean} hard
 * @property {boolean} reminded
 * @property {number | null} reminder_at
 */

const MOVED_ON = "moved on to";

/** @param {number} days */
export const streakOf = (days) => tn("Streak: {count} day", "Streak: {count} days", days);

/** @param {Today} day */
export const nextWord = ({ next_at: at }) =>
  h(
    "span.next-word",
    {},
    countdown(at, t("Next word in"), 0),
    " ",
    h("small", {}, t("at {time}", { time: clockTime(at) })),
  );

export const wordleBanner = () => wordTiles("Wordle", "GYBGYG");

/** @param {Game} game @param {Child} top @param {boolean} daily */
export function drawSolo(game, top, daily) {
  /** @type {Panel<Solo> | undefined} */
  const open = livePanel("wordle", "wordle");
  const day = today();
  if (!day) return null;
  if (open?.screen.daily === daily) return inPlay(open, top, day);
  // A game that began yesterday shows its result until the player moves on to today's.
  const isDaily = day.attempted || recall(MOVED_ON) !== day.title;
  const done = daily ? isDaily && day.daily : day.practice;
  return done ? finished(game, top, day, done) : before(game, top, day, daily);
}

/** A player has one Wordle open at a time. @param {Game} game @param {string} label @param {string} command */
export function startUnlessBusy(game, label, command) {
  const [own, race] = [livePanel("wordle", "wordle"), livePanel("wordle", "wordle.race")];
  const link = own
    ? own.screen.daily
      ? "#wordle"
      : "#wordle/practice"
    : race?.moves.includes("give_up") && "#wordle/race";
  return link
    ? h("p", {}, t("You have another Wordle open."), " ", h("a", { href: link }, t("Finish it first")))
    : startButton(game, label, command);
}

/** @param {Game} game @param {Child} top @param {Today} day @param {boolean} daily */
function before(game, top, day, daily) {
  const head = { top, banner: wordleBanner(), title: daily ? day.title : t("Practice") };
  if (!daily)
    return card(
      head,
      h("p", {}, t("Other words, as many as you like. They leave your streak alone.")),
      startUnlessBusy(game, t("Play"), "wordle practice"),
      hardModeSwitch(),
    );
  if (day.attempted) return card(head, h("p", {}, t("You've played today's Wordle.")), nextWord(day));
  return card(
    head,
    day.streak > 0 && h("p.streak", {}, streakOf(day.streak)),
    h(
      "p.warning",
      {},
      t("Once you start, go {time} without a guess and you lose the day, and your streak with it.", {
        time: duration(day.idle),
      }),
    ),
    startUnlessBusy(game, t("Play"), "wordle"),
    hardModeSwitch(),
  );
}

/** @param {Panel<Solo>} panel @param {Child} top @param {Today} day */
function inPlay(panel, top, day) {
  const { daily, hard, board, until } = panel.screen;
  const cost = !daily
    ? t("It counts as a loss, and you are shown the word.")
    : day.streak
      ? tn(
          "You lose today's game, and your streak of {count} day.",
          "You lose today's game, and your streak of {count} days.",
          day.streak,
        )
      : t("You lose today's game, and there is no second attempt.");
  const bar = [guessClock(until), hard && h("span.tag", {}, t("Hard")), giveUpButton(panel, t("Give up"), cost)];
  const name = daily ? "daily" : "practice";
  return table({
    name: "wordle",
    top,
    bar,
    board: bigBoard(name, board, panel),
    controls: guessKeys(name, board, panel),
  });
}

/** @param {Game} game @param {Child} top @param {Today} day @param {Solo} done */
function finished(game, top, day, done) {
  const guesses = done.board.rows.length;
  const praise = [
    t("A hole in one!"),
    t("Astonishing!"),
    t("Very sharp!"),
    t("Nicely done!"),
    t("Got there!"),
    t("Just in time!"),
  ];
  const name = done.daily ? "daily" : "practice";
  const coach = guesses > 0 && h("button", { onclick: () => openCoach(done.daily) }, t("Coach"));
  const more = done.daily
    ? [
        h("p.earned", {}, earned(day, done)),
        spreadButton(day),
        h("div.row", {}, shareButton(t("Share"), day.share.join("\n")), coach),
      ]
    : h("div.row", {}, startUnlessBusy(game, t("Play again"), "wordle practice"), coach);
  const moveOn = () => {
    remember(MOVED_ON, day.title);
    redraw();
  };
  const next = day.attempted ? nextWord(day) : h("button.small.primary", { onclick: moveOn }, t("Today's word"));
  return table({
    name: "wordle",
    top,
    bar: [
      h("b.title", {}, done.title),
      done.daily ? h("span.last", {}, next) : done.hard && h("span.tag", {}, t("Hard")),
    ],
    board: bigBoard(name, done.board),
    controls:
      keysWhileTurning(name, done.board) || result(done.solved ? praise[guesses - 1] : lossOf(done), done.solved, more),
  });
}

/** @param {Today} day @param {Solo} done */
const earned = (day, done) => [
  h("span", {}, done.solved ? streakOf(day.streak) : t("Win the next word to start a streak."), " "),
  day.prize && h("span", {}, t("You won {prize}.", { prize: day.prize }), " "),
  done.hard && h("span.tag", {}, t("Hard")),
];

/** @param {Solo} game */
const lossOf = (game) => [game.timed_out && t("Out of time."), theWordWas(game.answer)].filter(Boolean).join(" ");
