// Leaderboards: one game at a time, or the balances. The address holds the choice, as in `#leaderboards/botgle/week`.

import { drawOnScreen } from "../blocks.js";
import { h, hallPath, roomPath } from "../dom.js";
import { nameOf } from "../parts.js";
import { redraw, state } from "../state.js";
import { inFigures, inPoints, monthName, t, tn } from "../words.js";
import { ratingFigure, ratingsNote } from "./ratings.js";
import { box, Fetched, quiet, sheet } from "./sheet.js";

/** @import {Block, Child, Game} from "../types.js" */
/** @typedef {{name: string, you: boolean, place: number | null, value: number, wins: number, best: number, provisional: boolean}} Leader */
/**
 * @typedef {object} Boards
 * @property {boolean} by_wins
 * @property {Leader[]} scores
 * @property {Record<string, Leader[]>} rooms
 * @property {boolean} recomputing
 * @property {Leader[]} ratings
 * @property {Leader[]} streaks
 * @property {Leader[]} streaks_everywhere
 * @property {Record<string, Leader[]>} champions
 * @property {Leader[] | null} balances
 * @property {string} currency
 */
/** @typedef {{boards: Boards, views: Block[][]}} Reply `views` are the rankings that an extra game draws by itself. */

const BALANCES = "balances";
const PERIODS = ["week", "month", "all"];
const LEADERS = 10;

/** @type {Fetched<Reply> | undefined} */
let reply;
/** As the latest reply had it, so that its button stays while the next is on its way. */
let hasEconomy = false;

export function draw() {
  const [, name, span] = location.hash.split("/");
  const games = state.page.games.toSorted((one, other) => +(other.name === "wordle") - +(one.name === "wordle"));
  const game = games.find((each) => each.name === name) ?? games[0];
  const period = PERIODS.includes(span) ? span : "all";
  const open = name === BALANCES ? name : game.name;
  const path = `${roomPath}/leaderboards.json?${new URLSearchParams({ game: game.name, period })}`;
  // Each choice has a request of its own, so a late reply to an earlier one has nowhere to land.
  if (reply?.path() !== path) reply = new Fetched(() => path);
  const columns =
    open === BALANCES
      ? h("div", {}, reply.show(balances))
      : ofGame(
          game,
          period,
          reply.show((data) => scores(game, period, data.boards)),
          reply.data,
        );
  if (reply.data) hasEconomy = Boolean(reply.data.boards.balances);
  /** @type {[string, string][]} */
  const choices = games.map((each) => [each.name, each.title]);
  if (hasEconomy || open === BALANCES) choices.push([BALANCES, t("Balances")]);
  return sheet("leaderboards", [], "", [
    picker("picker", t("Games"), choices, open, (name) => choose(name, period)),
    h("div.rankings", {}, columns),
  ]);
}

/** This leaves the focus where it is, and Back still leaves the screen. @param {string} name @param {string} period */
function choose(name, period) {
  history.replaceState(null, "", `#leaderboards/${name}/${period}`);
  redraw();
}

/** @param {string} look @param {string} label @param {[string, string][]} choices @param {string} open @param {(value: string) => void} pick */
const picker = (look, label, choices, open, pick) =>
  h(
    "div",
    { class: look, role: "group", "aria-label": label },
    choices.map(([value, text]) =>
      h("button.small", { "aria-pressed": value === open, onclick: () => pick(value) }, text),
    ),
  );

/** @param {Game} game @param {string} period @param {Child} standings @param {Reply | null} data */
function ofGame(game, period, standings, data) {
  /** @type {[string, string][]} */
  const periods = [
    ["week", t("Week")],
    ["month", t("Month")],
    ["all", t("All time")],
  ];
  const own = data?.views.flat() ?? [];
  const tabs = picker("tabs", t("Period"), periods, period, (period) => choose(game.name, period));
  return [
    h("div", {}, box(game.title, tabs, standings), own.length > 0 && h("section.box", {}, drawOnScreen(own))),
    h("div", {}, data && [streaks(game, data.boards), ratings(data.boards), champions(data.boards)]),
  ];
}

/** A room's board is left out while it says the same as the hall's. @param {Game} game @param {string} period @param {Boards} boards */
function scores(game, period, { scores, rooms, by_wins: byWins }) {
  const measure = byWins ? t("Wins") : t("Points");
  const tables = Object.entries({ [t("The whole hall")]: scores, ...rooms }).filter(
    ([, rows], index) => rows.length && !(index && isSame(rows, scores)),
  );
  const isNamed = tables.some(([, rows]) => rows !== scores);
  const empty = { week: t("This week's board is still empty."), month: t("This month's board is still empty.") };
  return [
    tables.map(([place, rows]) => table(isNamed ? `${measure} · ${place}` : measure, rows)),
    !tables.length && h("p", {}, empty[/** @type {"week"} */ (period)] ?? t("This board is still empty.")),
    game.name === "wordle" && quiet(t("A daily win earns 7 points, less one for each guess.")),
    !tables.length &&
      state.page.on.includes(game.name) &&
      h("div.row", {}, h("a.button", { href: `${hallPath}#${game.name}` }, t("Play {game}", { game: game.title }))),
  ];
}

/** @param {Game} game @param {Boards} boards */
function streaks(game, { streaks: here, streaks_everywhere: everywhere }) {
  const hasOthers =
    everywhere.length > 0 &&
    !isSame(
      everywhere,
      here.filter((each) => each.place),
    );
  return (
    (game.name === "wordle" || here.length > 0) &&
    box(
      t("Streaks"),
      here.length ? table(t("Days in a row"), here) : quiet(t("Nobody here has a streak just now.")),
      hasOthers && table(t("Everywhere this bot plays"), everywhere),
    )
  );
}

/** @param {Boards} boards */
const ratings = ({ ratings, recomputing }) =>
  box(
    t("Ratings"),
    ratings.length > 0 && table(t("Skill against others"), ratings, (row) => ratingFigure(row.value, row.provisional)),
    recomputing ? quiet(t("The ratings are being worked out again, so they may still change.")) : ratingsNote(ratings),
  );

/** @param {Boards} boards */
function champions({ champions, by_wins: byWins }) {
  /** @param {[string, Leader[]]} season */
  const season = ([month, best]) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        best.map((each, index) => [index > 0 && ", ", nameOf(each.name, each.you)]),
        h("small", {}, monthName(month)),
      ),
      h("span", {}, (byWins ? inWins : inPoints)(best[0].value)),
    );
  const seasons = Object.entries(champions);
  return box(
    t("Champions"),
    seasons.length
      ? h("ul.items", {}, seasons.map(season))
      : quiet(t("A season is a calendar month, and its end names each game's champion.")),
  );
}

/** @param {Reply} data */
const balances = ({ boards: { balances, currency } }) =>
  box(
    t("Balances"),
    balances?.length
      ? table(currency, balances)
      : h("p", {}, balances ? t("This board is still empty.") : t("The economy is off.")),
  );

/** @param {string} caption @param {Leader[]} rows @param {(row: Leader) => Child} [figure] */
function table(caption, rows, figure = (row) => inFigures(row.value)) {
  /** @param {Leader} row @param {number} index */
  const line = (row, index) => {
    const more = row.wins ? inWins(row.wins) : row.best > row.value && t("best {best}", { best: row.best });
    return h(
      "tr",
      { class: index < LEADERS ? row.you && "own" : "own below" },
      h("td", {}, row.place ? inFigures(row.place) : "…"),
      h("th", { scope: "row" }, nameOf(row.name, row.you), more && h("small", {}, " ", more)),
      h("td", {}, figure(row)),
    );
  };
  return h("table.leaders", {}, h("caption", {}, caption), h("tbody", {}, rows.map(line)));
}

/** @param {number} wins */
const inWins = (wins) => tn("{count} win", "{count} wins", wins);

/** @param {Leader[]} one @param {Leader[]} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
