// Worddle's screen.

import { play } from "../actions.js";
import { h } from "../dom.js";
import { aftermath, gridRules, unsettled, wordEntry, wordsOf } from "../grid-game.js";
import { banner, card, giveUpButton, levelName, onShow, starter, table, voteCost, wayOn } from "../layout.js";
import { lobby } from "../lobby.js";
import { countdown, toggle } from "../parts.js";
import { redraw } from "../state.js";
import { recall, remember } from "../storage.js";
import { grid } from "../tracing.js";
import { inPoints, listed, t, tn } from "../words.js";

/** @import {Game, Panel} from "../types.js" */
/** @typedef {import("../grid-game.js").GridScreen & {level: string, shortest: number}} Screen */

/** @param {Game} game @param {string} label */
const start = (game, label) => starter(game, label, recall("big board") ? "worddle big" : "worddle");

/** @param {Game} game */
export function draw(game) {
  /** @type {{panel?: Panel<Screen>, next?: Panel}} */
  const { panel, next } = onShow(game, "worddle");
  if (!panel || (panel.screen.over && !panel.screen.scored)) return invitation(game, Boolean(panel));
  const { screen } = panel;
  if (screen.over)
    return table({ name: "grid-game over", ...aftermath(panel), controls: wayOn(next, start(game, t("Play again"))) });
  const shortest = tn("Words of {count} letter or more.", "Words of {count} letters or more.", screen.shortest);
  if (!screen.grid.length)
    return lobby(game, panel, {
      title: `${game.title} · ${levelName(screen.level)}`,
      about: shortest,
      players: screen.players,
    });
  const me = screen.players.find((player) => player.you);
  const bar = [
    countdown(screen.until ?? 0, t("Time left")),
    me && h("b.total", {}, inPoints(me.points ?? 0)),
    giveUpButton(panel, t("Stop"), voteCost()),
  ];
  const about = h(
    "p.quiet",
    {},
    shortest,
    " ",
    t("Playing: {players}", { players: listed(screen.players.map((player) => player.name)) }),
  );
  if (me)
    return table({
      name: "grid-game",
      bar,
      side: [h("ul.chips", {}, unsettled(panel), wordsOf(me)), about],
      ...wordEntry(panel),
    });
  const join = h("button.primary.big", { onclick: () => play(panel, { kind: "join" }) }, t("Join in"));
  return table({ name: "grid-game", bar, side: about, board: grid(screen.grid, ""), controls: join });
}

/** @param {Game} game @param {boolean} wasStopped */
function invitation(game, wasStopped) {
  const big = toggle(t("Big board"), t("Five tiles by five."), Boolean(recall("big board")), (on) => {
    remember("big board", on ? "yes" : "");
    redraw();
  });
  return card(
    { title: game.title, banner: banner(game) },
    h("p", {}, game.summary),
    start(game, t("Play")),
    big,
    wasStopped && h("p.quiet", {}, t("The last game was stopped, and was not scored.")),
  );
}

export const rules = () => [
  gridRules(),
  h(
    "p",
    {},
    t("Your words stay secret until the end. Then any word that a rival also found is struck out for both of you."),
  ),
];

export { playing } from "../grid-game.js";
