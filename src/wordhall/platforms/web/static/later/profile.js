// Profile: who the player is, and how they have played.

import { h, roomPath } from "../dom.js";
import { askForName } from "../naming.js";
import { figures } from "../parts.js";
import { roleBadge } from "../roles.js";
import { openPrivateRoom } from "../rooms.js";
import { now, state } from "../state.js";
import { inPoints, moment, t } from "../words.js";
import { drawData } from "./data.js";
import { drawDevices } from "./devices.js";
import { drawRatings } from "./ratings.js";
import { box, Fetched, quiet, sheet, titleOf } from "./sheet.js";

/** @typedef {{game: string, played: number, won: number, streak: number, best_streak: number}} GameRecord */
/** @typedef {{game: string, mode: string, room: string, ended_at: number, place: number, players: number, points: number, won: boolean}} PastGame */
/**
 * @typedef {object} Me
 * @property {import("../types.js").Person} you
 * @property {{id: string, label: string, seen: number, this: boolean}[]} devices
 * @property {boolean} recovery
 * @property {{records: GameRecord[], recent: PastGame[], linked: string[], balance: string, ratings: import("./ratings.js").Rating[]}} profile
 */

/** @type {Fetched<Me>} */
const me = new Fetched(() => `${roomPath}/me.json`);

/** @param {string} tab */
export function draw(tab) {
  /** @type {[string, string][]} */
  const tabs = [
    ["", t("Overview")],
    ["devices", t("Devices")],
    ["data", t("Your data")],
  ];
  if (tab === "data") return sheet("profile", tabs, tab, drawData());
  if (tab === "devices") return sheet("profile", tabs, tab, me.show(drawDevices));
  return sheet("profile", tabs, "", me.show(overview));
}

/** @param {Me} me */
function overview({ you, devices, recovery, profile }) {
  const records = profile.records.filter((each) => each.played || each.best_streak);
  /** @param {(record: GameRecord) => number} part */
  const all = (part) => [0, ...records.map(part)];
  const sum = (/** @type {number} */ one, /** @type {number} */ other) => one + other;
  return [
    h(
      "section.box",
      {},
      h(
        "div.identity",
        {},
        h("span.initial", { "aria-hidden": true }, /[\p{L}\p{N}]\p{M}*/u.exec(you.name)?.[0]),
        h(
          "div",
          {},
          h("h2", {}, h("bdi", {}, you.name)),
          roleBadge(you.role),
          profile.balance && quiet(profile.balance),
        ),
      ),
      figures(
        all((each) => each.played).reduce(sum),
        all((each) => each.won).reduce(sum),
        Math.max(...all((each) => each.streak)),
        Math.max(...all((each) => each.best_streak)),
      ),
      devices.length < 2 &&
        !recovery &&
        h(
          "p.warning",
          {},
          t("Only this browser knows that you are you."),
          " ",
          h("a", { href: "#profile/devices" }, t("Get a recovery code")),
        ),
      !state.shut &&
        h(
          "div.row",
          {},
          h("button.small", { onclick: () => askForName(false) }, t("Change your name")),
          h("button.small", { onclick: openPrivateRoom }, t("Make a private room")),
        ),
    ),
    drawRatings(profile.ratings),
    records.length > 0 && box(t("Records"), h("ul.items", {}, records.map(record))),
    box(
      t("Recent games"),
      profile.recent.length
        ? h("ul.items", {}, profile.recent.map(pastGame))
        : quiet(t("The games that you finish will be listed here.")),
    ),
  ];
}

/** @param {GameRecord} record */
const record = ({ game, played, won, streak, best_streak: best }) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, titleOf(game)),
      best > 0 && h("small", {}, t("Streak {streak}, best {best}", { streak, best })),
    ),
    h("span", {}, t("{won} won of {played}", { won, played })),
  );

/** @param {PastGame} game */
function pastGame({ game, mode, room, ended_at: endedAt, place, players, points, won }) {
  const way = { daily: t("Daily"), practice: t("Practice"), coop: t("Co-op"), race: t("Race") }[mode] ?? mode;
  const verdict = won ? t("A win") : place > 1 ? t("Place {place} of {players}", { place, players }) : t("No win");
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, titleOf(game)),
      h("small", {}, [way, room, moment(endedAt, now())].filter(Boolean).join(" · ")),
    ),
    h("span", {}, h("span", { class: won && "streak" }, verdict), points > 0 && h("small", {}, inPoints(points))),
  );
}
