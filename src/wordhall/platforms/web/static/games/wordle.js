// Wordle's four screens, side by side as tabs. Each keeps to its own match, so no game takes the place of another.

import { tileRow } from "../blocks.js";
import { h } from "../dom.js";
import { livePanel } from "../state.js";
import { t } from "../words.js";
import { drawCoop, drawRace } from "./wordle/shared.js";
import { drawSolo } from "./wordle/solo.js";

/** @import {Game} from "../types.js" */

/** @param {Game} game @param {string} tab */
export function draw(game, tab) {
  const own = livePanel("wordle", "wordle")?.screen;
  const tabs = [
    { name: "", label: t("Daily"), live: own?.daily },
    { name: "practice", label: t("Practice"), live: own && !own.daily },
    { name: "coop", label: t("Co-op"), live: livePanel("wordle", "wordle.coop") },
    { name: "race", label: t("Race"), live: livePanel("wordle", "wordle.race") },
  ];
  const current = tabs.find((each) => each.name === tab) ?? tabs[0];
  const top = h(
    "nav.tabs",
    { "aria-label": t("Ways to play") },
    tabs.map((each) =>
      h(
        "a",
        { href: `#wordle${each.name && "/"}${each.name}`, "aria-current": each === current ? "page" : null },
        each.label,
        each.live && h("span.dot", { role: "img", "aria-label": t("on now") }),
      ),
    ),
  );
  if (current.name === "coop") return drawCoop(game, top);
  if (current.name === "race") return drawRace(game, top);
  return drawSolo(game, top, current.name === "");
}

/** @param {string} word @param {string} colours @param {string} text */
const example = (word, colours, text) =>
  h("div.sample", {}, h("div.tiles", {}, tileRow({ word, colours })), h("p", {}, text));

export const rules = () => [
  h("p", {}, t("Find the five-letter word in six guesses. After each one, the tiles show how close you are.")),
  example(t("CRANE"), "GBBBB", t("A tile with a tick is in the right place.")),
  example(t("MOIST"), "BBYBB", t("A tile with a ring is in the word, but elsewhere. Grey ones are not in it.")),
  h(
    "p",
    {},
    t("The daily word is the same for everybody, and you get one attempt. Win on days in a row to build a streak."),
  ),
  h("p", {}, t("In a co-op the room shares one board. In a race everybody has their own, and the fewest guesses win.")),
];

export function playing() {
  const [coop, race] = [livePanel("wordle", "wordle.coop"), livePanel("wordle", "wordle.race")];
  /** @param {{name: string}[]} players */
  const names = (players) => players.map((player) => player.name);
  return [
    ...(coop ? [{ title: t("Co-op Wordle"), link: "#wordle/coop", players: names(coop.screen.players) }] : []),
    ...(race ? [{ title: t("Wordle race"), link: "#wordle/race", players: names(race.screen.racers) }] : []),
  ];
}
