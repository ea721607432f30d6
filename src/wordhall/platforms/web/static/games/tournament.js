// The tournament's screen: its lobby, the standings between rounds, and its winner.

import { playOnce } from "../actions.js";
import { drawOnScreen } from "../blocks.js";
import { h } from "../dom.js";
import { blurb } from "../blurbs.js";
import { banner, card, giveUpButton, startButton, voteCost } from "../layout.js";
import { countdown, nameOf } from "../parts.js";
import { livePanel, panelOf, redraw, state } from "../state.js";
import { recall, remember } from "../storage.js";
import { listed, t, tn } from "../words.js";

/** @import {Game, Panel} from "../types.js" */
/** @typedef {{name: string, you: boolean, points: number, earned: number, present: boolean, playing: boolean, won: boolean}} Entrant */
/** @typedef {{stage: string, game: string, round: string | null, until: number | null, players: Entrant[], over: boolean, scored: boolean}} Screen */

const LENGTHS = [3, 5, 10, 20];

/** @param {Game} game */
export function draw(game) {
  /** @type {Panel<Screen> | undefined} */
  const panel = panelOf(game.name, "tournament");
  if (panel && !panel.screen.over) return inProgress(game, panel);
  const winners = panel?.screen.players.filter((player) => player.won) ?? [];
  const names = listed(winners.map((player) => player.name));
  const verdict = winners.length > 1 ? t("{players} tied.", { players: names }) : t("{player} won!", { player: names });
  const weekly = panelOf(game.name, "")?.view;
  return card(
    { title: winners.length ? verdict : game.title, banner: !winners.length && banner(game) },
    panel && winners.length ? standings(panel.screen) : h("p", {}, game.summary),
    h("div.row", {}, lengthPicker(), startButton(game, t("Start a tournament"), `tournament ${chosenLength()}`)),
    weekly && h("div.blocks.quiet", {}, drawOnScreen(weekly)),
  );
}

const chosenLength = () => Number(recall("tournament rounds")) || 5;

function lengthPicker() {
  /** @param {Event & {target: HTMLSelectElement}} event */
  const onchange = (event) => {
    remember("tournament rounds", event.target.value);
    redraw();
  };
  /** @param {number} value */
  const option = (value) =>
    h("option", { value, selected: value === chosenLength() }, tn("{count} round", "{count} rounds", value));
  return h("select", { "aria-label": t("Rounds"), onchange }, LENGTHS.map(option));
}

/** @param {Game} game @param {Panel<Screen>} panel */
function inProgress(game, panel) {
  const { screen, moves } = panel;
  const next = state.page.games.find((each) => each.name === screen.game);
  const me = screen.players.find((player) => player.you);
  const link = `#${screen.game}${screen.game === "wordle" ? "/race" : ""}`;
  return card(
    { title: screen.stage, banner: null },
    screen.round
      ? h("a.button", { href: link, class: me?.playing && "primary" }, me?.playing ? t("Play") : t("Watch"))
      : h("div.lobby-clock", {}, countdown(screen.until ?? 0, t("Starts in"), 0)),
    screen.round
      ? me?.present && !me.playing && h("p", {}, t("You're not in this round."))
      : h("p", {}, next ? blurb(next) : game.summary),
    standings(screen),
    h(
      "div.row",
      {},
      moves.includes("join") && h("button.primary.big", { onclick: playOnce(panel, "join") }, t("Join in")),
      moves.includes("leave") && h("button.small", { onclick: playOnce(panel, "leave") }, t("Leave")),
      screen.game && giveUpButton(panel, t("Stop"), voteCost()),
    ),
  );
}

/** @param {Screen} screen */
function standings({ players, game }) {
  /** @param {Entrant} player */
  const row = (player) =>
    h(
      "tr",
      { class: player.you && "own" },
      game && h("td", {}, players.findIndex((each) => each.points === player.points && each.won === player.won) + 1),
      h("th", { scope: "row" }, nameOf(player.name, player.you), !player.present && h("small", {}, " ", t("(left)"))),
      game && [h("td.earned", {}, player.earned > 0 && `+${player.earned}`), h("td", {}, h("b", {}, player.points))],
    );
  return h(
    "div.entrants",
    { tabindex: 0, role: "region", "aria-label": game ? t("Standings") : t("Players") },
    h("table", {}, h("tbody", {}, players.map(row))),
  );
}

/** @param {Game} game */
export const rules = (game) => [
  h("p", {}, game.summary),
  h("p", {}, t("The hall takes you to each round as it begins. Latecomers join at the next, and a tie is played off.")),
];

/** @param {Game} game */
export function playing(game) {
  /** @type {Panel<Screen> | undefined} */
  const panel = livePanel(game.name, "tournament");
  const names = panel?.screen.players.flatMap((player) => (player.present ? [player.name] : []));
  return names ? [{ title: game.title, link: "#tournament", players: names }] : [];
}
