// Help: each game's rules, and how the hall works.

import { h } from "../dom.js";
import { openRules } from "../rules.js";
import { isOfficer, state } from "../state.js";
import { t } from "../words.js";
import { box, sheet } from "./sheet.js";

/** @param {string} text @param {string} [link] @param {string} [href] */
const point = (text, link, href) => h("p", {}, text, link && [" ", h("a", { href }, link)]);

export const draw = () =>
  sheet("help", [], "", [
    box(
      t("How to play"),
      h(
        "div.row",
        {},
        state.page.games.map((game) => h("button", { onclick: () => openRules(game) }, game.title)),
      ),
    ),
    box(
      t("Playing with friends"),
      point(
        t("Everybody in a room shares its games and its chat. Send friends the link at the foot of the home screen."),
      ),
      point(t("The room's name, at the top, leads to other rooms. There you can also make a private one.")),
      point(t("Nothing that you type in chat is a guess. Only you and the bot see the Private pane.")),
    ),
    box(
      t("Keeping your streak"),
      point(
        t("There are no passwords: this browser remembers you. Add your other devices, and keep a recovery code."),
        t("Devices"),
        "#profile/devices",
      ),
      point(t("You can read, download and erase all that is kept about you."), t("Your data"), "#profile/data"),
    ),
    box(
      t("If somebody is unpleasant"),
      point(
        t("Tell one of the staff or a moderator. They have a shield beside their name, which nobody else can have."),
      ),
      isOfficer() &&
        point(t("You are one of them. Press a name in the chat to mute, kick or ban, or to remove a line.")),
    ),
  ]);
