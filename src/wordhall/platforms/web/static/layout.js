// The two shapes that a game's screen takes: a card before it starts, and a table to play at.

import { isRunning, note, play, run } from "./actions.js";
import { unanswered } from "./connection.js";
import { askFirst } from "./dialog.js";
import { h } from "./dom.js";
import { wordTiles } from "./parts.js";
import { livePanel, panelOf, redraw, route, state } from "./state.js";
import { recall, remember } from "./storage.js";
import { t } from "./words.js";

/** @import {Child, Game, Panel} from "./types.js" */

const READING = "results on show";

function noteLine() {
  const { note } = state;
  const sending = unanswered().some((frame) => !frame.text || frame.game) && h("span.sending", {}, t("Sending…"));
  return h(
    "div.note",
    { role: "status", class: note?.refused && "refused" },
    note ? h("div", {}, note.content) : sending,
  );
}

/**
 * Each part keeps its place and its size whatever is in it, so that nothing jumps under a finger.
 * A screen reader says `spoken` whenever it changes.
 * @param {{name: string, top?: Child, bar?: Child, board: Child, side?: Child, controls?: Child, spoken?: Child}} parts
 */
export function table({ name, top, bar, board, side, controls, spoken }) {
  return h(
    "div.table",
    { class: `${name}${side ? " with-side" : ""}` },
    h("div.top", {}, top),
    h("div.bar", {}, bar),
    h("div.board", {}, board),
    noteLine(),
    h("div.controls", {}, controls),
    side && h("section.side", { key: name, tabindex: 0, "aria-label": t("Scores and words") }, side),
    spokenLine(spoken),
  );
}

/** @param {Child} spoken */
const spokenLine = (spoken) => h("div.unseen.spoken", { "aria-live": "polite" }, spoken);

/** @param {{top?: Child, title: string, banner: Child}} head @param {Child[]} content */
export function card({ top, title, banner }, ...content) {
  return h(
    "div.card-page",
    {},
    h("div.top", {}, top),
    h(
      "div.card",
      { key: "card" },
      banner,
      h("h2", { class: title === route().game?.title && "unseen" }, title),
      content,
      noteLine(),
    ),
    // It stands where a table has it, because a region that has only just appeared is not read out.
    ["", "", "", ""],
    spokenLine(""),
  );
}

/** @param {Game} game */
export const banner = (game) => wordTiles(game.title.slice(0, 10));

/** @param {Game} game @param {string} label @param {string} command */
export function startButton(game, label, command) {
  if (!state.page.on.includes(game.name))
    return h("p.quiet", {}, t("{game} is off in this room.", { game: game.title }));
  return h("button.primary.big", { "aria-busy": isRunning(command), onclick: () => run(command) }, label);
}

/** @param {string} level */
export const levelName = (level) =>
  ({ easy: t("Easy"), medium: t("Medium"), hard: t("Hard"), evil: t("Evil") })[level] ?? level;

/** @param {Game} game @param {string} label @param {string} [command] */
export function starter(game, label, command = game.name) {
  const rival = rivalOf(game);
  if (rival)
    return h(
      "p",
      {},
      t("This room is playing {game} just now.", { game: rival.title }),
      " ",
      h("a", { href: `#${rival.name}` }, t("Go to it")),
    );
  const level = game.levels.find((each) => each === recall(`level ${game.name}`)) ?? "";
  /** @param {Event & {target: HTMLSelectElement}} event */
  const onchange = (event) => {
    remember(`level ${game.name}`, event.target.value);
    redraw();
  };
  const levels = h(
    "select",
    { "aria-label": t("Level"), onchange },
    h("option", { value: "" }, t("Usual level")),
    game.levels.map((each) => h("option", { value: each, selected: each === level }, levelName(each))),
  );
  return h(
    "div.row",
    {},
    game.levels.length > 0 && state.page.on.includes(game.name) && levels,
    startButton(game, label, `${command} ${level}`.trim()),
  );
}

const ONE_AT_A_TIME = { worddle: "worddle", wordshrink: "ladder", wordtwist: "ladder" };

/** @param {Game} game */
function rivalOf(game) {
  const [name] =
    (game.name in ONE_AT_A_TIME && Object.entries(ONE_AT_A_TIME).find(([name, kind]) => livePanel(name, kind))) || [];
  return state.page.games.find((each) => each.name === name);
}

/**
 * The match to draw. Results that are being read stay when somebody else starts the next game, which is then `next`.
 * @param {Game} game @param {string} kind
 * @returns {{panel?: Panel<any>, next?: Panel<any>}}
 */
export function onShow(game, kind) {
  const panel = panelOf(game.name, kind);
  /** @type {Panel<any> | undefined} */
  const read = state.panels?.get(recall(READING));
  const isMine =
    unanswered().some((frame) => frame.command?.startsWith(game.name)) ||
    panel?.screen.players?.some((/** @type {{you: boolean}} */ player) => player.you);
  if (read?.game === game.name && !panel?.screen.over && !isMine) return { panel: read, next: panel };
  remember(READING, panel?.screen.over && panel.screen.scored !== false ? panel.key : "");
  notesBelongTo(`${panel?.key} ${panel?.screen.over}`);
  return { panel };
}

let lastMoment = "";

/** What was said of one puzzle must not stand under its results, or under the next. @param {string} moment */
export function notesBelongTo(moment) {
  if (moment !== lastMoment) note(null);
  lastMoment = moment;
}

addEventListener("hashchange", () => remember(READING, ""));

/** Under the results. @param {Panel | undefined} next @param {Child} playAgain */
export function wayOn(next, playAgain) {
  const onclick = () => {
    remember(READING, "");
    if (next?.moves.includes("join")) play(next, { kind: "join" });
    redraw();
  };
  const join = h("button.primary.big", { key: "join", onclick }, t("Join the next game"));
  return h("div.way-on", { key: "way on" }, next ? join : playAgain);
}

/** It stands in the bar at the top, far from the keys. @param {Panel} panel @param {string} label @param {string} cost */
export function giveUpButton(panel, label, cost) {
  const giveUp = async () => {
    const answer = await play(panel, { kind: "give_up" });
    /** @type {Panel<any> | undefined} */
    const after = state.panels?.get(panel.key);
    if (answer.accepted && !answer.view.length && after?.moves.includes("give_up"))
      note(t("Your vote is counted. It takes more than half."));
  };
  return (
    panel.moves.includes("give_up") &&
    h("button.small", { onclick: () => askFirst(t("Are you sure?"), cost, label, giveUp) }, label)
  );
}

export const voteCost = () =>
  t("It ends for everybody, unscored. If others have played in it, this is your vote to end it.");
