// How the hall is set up: its rooms, games and economy. These are for staff alone.

import { h, room } from "../dom.js";
import { moduleOf } from "../modules.js";
import { invitation } from "../rooms.js";
import { state } from "../state.js";
import { t } from "../words.js";
import { choice, confirm, fieldForm, outcomeAt } from "./forms.js";
import { command, order, orderSwitch } from "./orders.js";
import { box, quiet, titleOf } from "./sheet.js";

/** @import {Option, Overview, SetUp} from "./orders.js" */

/** @param {boolean} on */
const onOrOff = (on) => (on ? "on" : "off");

/** @param {SetUp} setUp @param {Overview} overview */
export const drawRooms = (setUp, overview) => [
  thisRoom(setUp, overview),
  wholeHall(setUp, overview),
  roomList(setUp, overview),
];

/** @param {string} place @param {string} label @param {SetUp} setUp @param {string} code @param {string} where */
const languageChoice = (place, label, { languages }, code, where) =>
  Object.keys(languages).length > 1 && [
    choice(place, label, Object.entries(languages), code, (code) => command(place, "set language", { code, where })),
    outcomeAt(place),
  ];

/** @param {SetUp} setUp @param {Overview} overview */
function thisRoom(setUp, { closed }) {
  /** @param {boolean} on */
  const changePrivacy = (on) =>
    on
      ? order("private", "make private")
      : confirm(
          t("Make #{room} public?", { room }),
          t("Anybody can then come in and read its chat, and its invitation is ended."),
          t("Make it public"),
          () => order("private", "make public"),
        );
  const renew = () =>
    confirm(
      t("New invitation"),
      state.private
        ? t("The old link stops working. Those who have come in by it stay.")
        : t("The old links to every room stop working. Those who have come in by one stay."),
      t("Replace it"),
      () => order("invitation", "new invitation", {}, t("The link above is new.")),
    );
  return box(
    `#${room}`,
    orderSwitch(
      "private",
      t("Private room"),
      t("Those who are here stay. Others need its link."),
      state.private,
      changePrivacy,
    ),
    setUp.only_rooms.length > 0 && !setUp.only_rooms.includes(room)
      ? quiet(t("This is not one of the rooms that have games."))
      : orderSwitch("silent", t("Pause all games"), t("The bot is silent in this room."), setUp.silent, (on) =>
          command(
            "silent",
            "set all",
            { switch: onOrOff(!on) },
            on ? t("The games are paused.") : t("The games are back."),
          ),
        ),
    languageChoice("room language", t("This room's language"), setUp, setUp.room_language, "here"),
    invitation(),
    (state.private || closed) && h("div.row", {}, h("button", { onclick: renew }, t("New invitation"))),
    outcomeAt("invitation"),
  );
}

/** @param {SetUp} setUp @param {Overview} overview */
const wholeHall = (setUp, { closed }) =>
  box(
    t("The whole hall"),
    orderSwitch(
      "closed",
      t("Closed hall"),
      t("New players need an invitation from staff or a moderator."),
      closed,
      (on) => order("closed", on ? "close hall" : "open hall"),
    ),
    languageChoice("language", t("The hall's language"), setUp, setUp.language, ""),
    onlyRooms(setUp),
    fieldForm(
      "prefix",
      { label: t("What commands in chat start with"), button: t("Save"), stored: setUp.prefix },
      (prefix) => command("prefix", "set prefix", { prefix }, t("Saved.")),
    ),
  );

/** @param {SetUp} setUp */
function onlyRooms({ only_rooms: only }) {
  const place = "only rooms";
  const more =
    only.length > 0 && h("button", { type: "button", onclick: () => command(place, "rooms all") }, t("All rooms"));
  const form = { label: t("Have games only in these rooms"), button: t("Save"), stored: only.join(" "), more };
  return fieldForm(place, form, (rooms) => command(place, "rooms only", { rooms }));
}

/** @param {SetUp} setUp @param {Overview} overview */
function roomList({ rooms }, { occupied, private: locked }) {
  /** @param {string} name */
  const row = (name) =>
    h(
      "li",
      {},
      h("a", { href: `/r/${encodeURIComponent(name)}#staff/rooms` }, `#${name}`),
      h(
        "small",
        {},
        [locked.includes(name) && t("Private room"), occupied.includes(name) && t("In use")]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  const names = [...new Set([...occupied, ...locked, ...rooms])].filter(Boolean);
  return box(t("All rooms"), h("ul.items", {}, names.map(row)), quiet(t("Go to a room to set it up.")));
}

/** @param {SetUp} setUp */
export const drawGames = ({ games, silent, running }) => [
  h(
    "p.quiet",
    {},
    silent
      ? t("All games are paused in #{room}. The switch for that is under Rooms.", { room })
      : t("A switch is for #{room}. A game's settings are for every room.", { room }),
  ),
  games.map(({ game, on, options }) =>
    h(
      "section.box.game",
      {},
      !silent && gameSwitch(game, on),
      !silent && on && game === "wordle" && recapSwitch(running.includes("wordle.recap")),
      options.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, t("Settings of {game}", { game: titleOf(game) })),
          options.map((option) => optionForm(game, option)),
        ),
    ),
  ),
];

/** @param {string} game @param {boolean} on */
function gameSwitch(game, on) {
  const title = titleOf(game);
  /** @param {boolean} wanted */
  const change = (wanted) => {
    const send = () => command(`game ${game}`, "set", { game, setting: onOrOff(wanted) });
    const isPlayed = state.page.games.some((each) => each.name === game && moduleOf(each).playing(each).length);
    if (wanted || !isPlayed) return send();
    const cost = t("It is being played in this room. That game ends, unscored.");
    confirm(t("Turn {game} off?", { game: title }), cost, t("Turn it off"), send);
  };
  return orderSwitch(`game ${game}`, title, "", on, change);
}

/** @param {boolean} on */
const recapSwitch = (on) =>
  h(
    "div",
    {},
    orderSwitch("recap", t("Daily recap"), t("When the day turns, the room's chat hears how it went."), on, (wanted) =>
      command("recap", "wordle recap", { switch: onOrOff(wanted) }),
    ),
  );

/** @param {string} game @param {Option} option */
function optionForm(game, { name, about, value, chosen }) {
  const place = `option ${game} ${name}`;
  /** @param {string} value */
  const set = (value) => command(place, "set", { game, setting: name, value }, t("Saved."));
  const more = chosen && h("button", { type: "button", onclick: () => set("default") }, t("Reset"));
  return fieldForm(place, { label: about || name, button: t("Save"), stored: value, more }, set);
}

/** @param {SetUp} setUp */
export const drawEconomy = ({ economy, currency, pays_households: paysHouseholds }) =>
  box(
    t("Economy"),
    orderSwitch("economy", t("Pay for daily wins"), t("Balances are kept while it is off."), economy, (on) =>
      command("economy", `economy ${onOrOff(on)}`),
    ),
    economy && [
      orderSwitch(
        "households",
        t("Pay everybody at one address"),
        t("Otherwise only the day's first winner there is paid."),
        paysHouseholds,
        (on) => command("households", "economy households", { switch: onOrOff(on) }),
      ),
      fieldForm("currency", { label: t("The currency's name"), button: t("Save"), stored: currency }, (currency) =>
        command("currency", "economy on", { currency }, t("Saved.")),
      ),
      h("p", {}, h("a", { href: "#staff" }, t("Give to or take from a player"))),
    ],
  );
