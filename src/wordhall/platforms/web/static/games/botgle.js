// Botgle's screen.

import { run } from "../actions.js";
import { h } from "../dom.js";
import { aftermath, gridRules, standings, unsettled, wordEntry } from "../grid-game.js";
import { banner, card, giveUpButton, onShow, startButton, table, voteCost, wayOn } from "../layout.js";
import { countdown, nameOf } from "../parts.js";
import { serverSwitch } from "../settings.js";
import { now, panelOf, state } from "../state.js";
import { inPoints, t } from "../words.js";

/** @import {Game, Panel} from "../types.js" */
/** @typedef {import("../grid-game.js").GridScreen} Screen */

/** @param {Game} game */
export function draw(game) {
  /** @type {{panel?: Panel<Screen>, next?: Panel}} */
  const { panel, next } = onShow(game, "botgle");
  if (!panel || (panel.screen.over && !panel.screen.scored)) {
    const stopped = panel?.screen.players.length
      ? h("p.quiet", {}, t("The last game was stopped, and was not scored."))
      : null;
    return card(
      { title: game.title, banner: banner(game) },
      h("p", {}, game.summary),
      startButton(game, t("Deal a board"), "botgle"),
      stopped,
      schedule(),
    );
  }
  const { screen } = panel;
  if (screen.over) {
    const parts = aftermath(panel);
    return table({
      name: "grid-game over",
      ...parts,
      side: [parts.side[0], schedule(), parts.side[1]],
      controls: wayOn(next, startButton(game, t("Deal another"), "botgle")),
    });
  }
  const clock = screen.until
    ? countdown(screen.until, t("Time left"))
    : h("span.quiet", {}, t("The first word starts the clock."));
  const me = screen.players.find((player) => player.you);
  const bar = [clock, me && h("b.total", {}, inPoints(me.points ?? 0)), giveUpButton(panel, t("Stop"), voteCost())];
  // A phone shows only a line or two, and the leader's words would push everybody else out of sight.
  const scores = screen.players.map((player) =>
    h("li.score", { "aria-hidden": true }, nameOf(player.name, player.you), " ", h("b", {}, player.points)),
  );
  const side = [
    h("ul.chips", {}, scores, unsettled(panel)),
    screen.players.length ? standings(panel) : h("p.quiet", {}, t("The first to play a word owns it.")),
  ];
  const entry = wordEntry(panel);
  const taken = screen.players
    .filter((player) => !player.you && player.words.length)
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map(({ name, words }) =>
      h("p", {}, t("{player} has {word}.", { player: name, word: words[words.length - 1].word })),
    );
  return table({ name: "grid-game standings", bar, side, ...entry, spoken: [entry.spoken, taken] });
}

function schedule() {
  /** @type {{at: number | null} | undefined} */
  const next = panelOf("botgle", "botgle.next")?.screen;
  const toggleSchedule = () => run(next?.at ? "botgle schedule off" : "botgle schedule on");
  return h(
    "div.schedule",
    {},
    next?.at && next.at > now() && countdown(next.at, t("Next game in"), 0),
    next?.at &&
      serverSwitch(
        t("Remind me"),
        t("Ten minutes before each game, in your private messages."),
        panelOf("botgle", "botgle.reminders")?.screen.on ?? false,
        "botgle notify",
        "botgle unsubscribe",
      ),
    state.you?.staff &&
      h("button.small", { onclick: toggleSchedule }, next?.at ? t("End the schedule") : t("Deal games on a schedule")),
  );
}

export const rules = () => [
  gridRules(),
  h(
    "p",
    {},
    t(
      "Everybody plays on one board, in the open. The first to play a word owns it, and the first word starts the clock.",
    ),
  ),
];

export { playing } from "../grid-game.js";
