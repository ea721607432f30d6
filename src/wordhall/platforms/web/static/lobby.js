// The wait before a game that people join.

import { playOnce } from "./actions.js";
import { h } from "./dom.js";
import { banner, card } from "./layout.js";
import { countdown, nameOf } from "./parts.js";
import { t } from "./words.js";

/** @import {Child, Game, Panel} from "./types.js" */

/**
 * @param {Game} game @param {Panel<{until: number | null}>} panel
 * @param {{top?: Child, title: string, about: string, players: {name: string, you: boolean}[]}} details
 */
export function lobby(game, panel, { top, title, about, players }) {
  const kind = ["join", "leave", "give_up"].find((each) => panel.moves.includes(each));
  const button =
    kind &&
    h(
      kind === "join" ? "button.primary.big" : "button",
      { onclick: playOnce(panel, kind) },
      kind === "join" ? t("Join in") : t("Leave"),
    );
  return card(
    { top, title, banner: banner(game) },
    h("div.lobby-clock", {}, countdown(panel.screen.until ?? 0, t("Starts in"), 0)),
    h("p", {}, about),
    h(
      "ul.chips",
      { "aria-label": t("Players") },
      players.map((player) => h("li", {}, nameOf(player.name, player.you))),
    ),
    button,
  );
}
