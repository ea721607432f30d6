// The Wordles that a room plays together: the co-op and the race.

import { play } from "../../actions.js";
import { h } from "../../dom.js";
import { card, giveUpButton, onShow, startButton, table, wayOn } from "../../layout.js";
import { lobby } from "../../lobby.js";
import { countdown, nameOf, whoWon } from "../../parts.js";
import { inPoints, t } from "../../words.js";
import { catchFocus } from "../../typing.js";
import { bigBoard, guessClock, guessKeys, keysWhileTurning, result, smallBoard, theWordWas } from "./board.js";
import { reveal } from "./reveal.js";
import { startUnlessBusy, wordleBanner } from "./solo.js";

/** @import {Child, Game, Panel} from "../../types.js" */
/** @import {Board} from "./board.js" */
/** @typedef {{board: Board, players: {name: string, you: boolean, points: number}[], until: number | null, over: boolean, solved: boolean, answer: string | null}} Coop */
/** @typedef {{name: string, you: boolean, board: Board, done: boolean, solved: boolean, seconds: number | null, won: boolean}} Racer */
/** @typedef {{started: boolean, until: number | null, racers: Racer[], over: boolean, answer: string | null}} Race */

/** @param {Game} game @param {Child} top */
export function drawCoop(game, top) {
  /** @type {{panel?: Panel<Coop>, next?: Panel<Coop>}} */
  const { panel, next } = onShow(game, "wordle.coop");
  const about = t("The room shares one board. Anybody may guess, and each discovery earns points.");
  if (!panel)
    return card(
      { top, banner: wordleBanner(), title: t("Co-op Wordle") },
      h("p", {}, about),
      startButton(game, t("Start one"), "wordle coop"),
    );
  const { board, players, until, over, solved, answer } = panel.screen;
  const scores = players.map((player) =>
    h("li", {}, nameOf(player.name, player.you), " ", h("b", {}, inPoints(player.points))),
  );
  const side = scores.length ? h("ul.chips", {}, scores) : h("p.quiet", {}, t("Anybody may guess."));
  const parts = { name: "wordle coop", top, side, board: bigBoard(panel.key, board, over ? undefined : panel) };
  if (!over)
    return table({
      ...parts,
      bar: [
        guessClock(until),
        giveUpButton(
          panel,
          t("Give up"),
          t("It ends for everybody. If others have guessed, this is your vote to end it."),
        ),
      ],
      controls: guessKeys(panel.key, board, panel),
    });
  const again = wayOn(next, startButton(game, t("Start another"), "wordle coop"));
  return table({
    ...parts,
    bar: h("b.title", {}, t("Co-op Wordle")),
    controls:
      keysWhileTurning(panel.key, board) || result(solved ? t("Solved together!") : theWordWas(answer), solved, again),
  });
}

/** @param {Racer} racer */
function lane(racer) {
  const guesses = racer.board.rows.length;
  const standing = racer.solved
    ? t("{guesses}/6 in {seconds} s", { guesses, seconds: Math.round(racer.seconds ?? 0) })
    : racer.done
      ? t("Out")
      : "";
  return h(
    "figure.lane",
    { class: racer.won && "winner" },
    smallBoard(racer.board),
    h("figcaption", {}, nameOf(racer.name, racer.you), " ", h("small", {}, standing)),
  );
}

/** @param {Racer[]} racers */
const verdict = (racers) => whoWon(racers) || t("Nobody won.");

/** Milliseconds for which the racer who ends the race still sees their own board, once its last row has turned. */
const LAST_LOOK = 1000;

/** @param {Game} game @param {Child} top */
export function drawRace(game, top) {
  /** @type {{panel?: Panel<Race>, next?: Panel<Race>}} */
  const { panel: last, next } = onShow(game, "wordle.race");
  // A race that was called off has no boards to linger over.
  const panel = next && (!last?.screen.started || next.screen.racers.some((racer) => racer.you)) ? next : last;
  const head = { top, banner: wordleBanner(), title: t("Wordle race") };
  const about = t(
    "Everybody gets the same word, on a board of their own. The fewest guesses win, and then the quickest.",
  );
  if (!panel || (panel.screen.over && !panel.screen.started))
    return card(head, h("p", {}, about), startUnlessBusy(game, t("Start a race"), "wordle race"));
  const { started, over, racers, until, answer } = panel.screen;
  if (!started) return lobby(game, panel, { ...head, about, players: racers });
  const me = racers.find((racer) => racer.you);
  const rivals = racers.filter((racer) => racer !== me);
  const turning = me && reveal(panel.key, me.board, over ? LAST_LOOK : 0).turning;
  if (over && !turning) {
    catchFocus(".race-result");
    return card(
      { top, title: verdict(racers), banner: null },
      h("p.race-result", { tabindex: -1 }, h("span.unseen", {}, verdict(racers), " "), theWordWas(answer)),
      h("div.lanes.final", {}, racers.map(lane)),
      wayOn(next, startUnlessBusy(game, t("Race again"), "wordle race")),
    );
  }
  const clock = !over && countdown(until ?? 0, t("Time left"));
  if (!me)
    return card(
      { ...head, banner: null },
      clock,
      h("button.primary.big", { onclick: () => play(panel, { kind: "join" }) }, t("Join in")),
      h("div.lanes.final", {}, rivals.map(lane)),
    );
  const waiting = () =>
    result(
      me.solved ? t("Solved!") : t("You're out of the race."),
      me.solved,
      h("p.quiet", {}, t("The others are still guessing.")),
    );
  return table({
    name: "wordle race",
    top,
    bar: [clock, giveUpButton(panel, t("Give up"), t("You drop out of the race, and cannot join it again."))],
    board: bigBoard(panel.key, me.board, me.done ? undefined : panel),
    side: rivals.length ? h("div.lanes", {}, rivals.map(lane)) : h("p.quiet", {}, t("Others can still join.")),
    controls: me.done ? keysWhileTurning(panel.key, me.board) || waiting() : guessKeys(panel.key, me.board, panel),
  });
}
