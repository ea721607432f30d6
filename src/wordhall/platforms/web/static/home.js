// The first screen: today's word, what is on, the games, and an invitation.

import { blurb } from "./blurbs.js";
import { h, isScreen, room } from "./dom.js";
import { nextWord, streakOf, wordleBanner } from "./games/wordle/solo.js";
import { nowPlaying } from "./modules.js";
import { invitation, openPrivateRoom, openRooms } from "./rooms.js";
import { livePanel, state, today } from "./state.js";
import { listed, t, tn } from "./words.js";

const MOST_NAMED = 4;
/** Each game's emblem, as three rows of tiles: green, yellow, black, a plain die or a gap. In the order of the cards. */
const EMBLEMS = new Map([
  ["wordle", "BYB YGB GGG"],
  ["worddle", "GDD DGG DDG"],
  ["botgle", "YYD DYG GGG"],
  ["wordshrink", "DDD DD- G--"],
  ["wordtwist", "YDD DYD DDY"],
  ["scramble", "D-D -Y- GGG"],
  ["tournament", "-Y- DGD GGG"],
]);

/** @param {string} name */
const emblem = (name) =>
  h(
    "span.emblem",
    { "aria-hidden": true },
    [...(EMBLEMS.get(name) ?? "DDD D-D DDD").replaceAll(" ", "")].map((tile) => h("i", { "data-tile": tile })),
  );

export function drawHome() {
  const order = [...EMBLEMS.keys(), ...state.page.on];
  const games = state.page.games
    .filter((game) => state.page.on.includes(game.name))
    .sort((one, other) => order.indexOf(one.name) - order.indexOf(other.name));
  const playing = nowPlaying();
  return h(
    "div.home",
    {},
    state.page.on.includes("wordle") && daily(),
    playing.length > 0 &&
      h(
        "section",
        {},
        h("h2", {}, t("On now in #{room}", { room })),
        h(
          "div.cards",
          {},
          playing.map((each) =>
            h(
              "a.game-card.live",
              { href: each.link },
              emblem(each.link.slice(1).split("/")[0]),
              h("b", {}, each.title, h("span.dot")),
              h("span", {}, who(each.players)),
            ),
          ),
        ),
      ),
    h(
      "section",
      {},
      h("h2", {}, t("Games")),
      games.length === 0 && h("p", {}, t("No games are on in this room.")),
      h(
        "div.cards",
        {},
        games.map((game) =>
          h(
            "a.game-card",
            { href: `#${game.name}` },
            emblem(game.name),
            h("b", {}, game.title),
            h("span", {}, blurb(game)),
          ),
        ),
      ),
    ),
    !isScreen &&
      h(
        "section.invite",
        {},
        h("h2", {}, t("Invite a friend")),
        invitation(),
        h(
          "div.row",
          {},
          h("button.small", { onclick: openRooms }, t("Go to another room")),
          h("button.small", { onclick: openPrivateRoom }, t("Make a private room")),
        ),
      ),
  );
}

/** @param {string[]} players */
function who(players) {
  const more = players.length - MOST_NAMED;
  if (!players.length) return t("Anybody can join in.");
  return listed(more > 0 ? [...players.slice(0, MOST_NAMED), tn("{count} other", "{count} others", more)] : players);
}

function daily() {
  const day = today();
  if (!day) return null;
  const [open, done] = [livePanel("wordle", "wordle")?.screen.daily, day.attempted && day.daily];
  const standing = open
    ? t("Your game is on, and its clock is running.")
    : !day.attempted
      ? t("Today's word is waiting.")
      : done && done.solved
        ? t("Solved in {guesses}.", { guesses: done.board.rows.length })
        : t("You've played today's Wordle.");
  return h(
    "section.daily",
    {},
    wordleBanner(),
    h(
      "div",
      {},
      h("h2", {}, day.title),
      h("p", {}, standing, " ", day.streak > 0 && h("span.streak", {}, streakOf(day.streak))),
      day.attempted && !open && nextWord(day),
    ),
    h(
      "a.button.primary.big",
      { href: "#wordle" },
      open ? t("Continue") : day.attempted ? t("See your result") : t("Play today's word"),
    ),
  );
}
