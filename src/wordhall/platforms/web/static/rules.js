// A game's rules, in the dialog.

import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { moduleOf } from "./modules.js";
import { remember } from "./storage.js";
import { t } from "./words.js";

/** @param {import("./types.js").Game} game */
export function openRules(game) {
  remember(`rules ${game.name}`, "read");
  const draw = () => [moduleOf(game).rules(game), h("button.primary.way-out", { onclick: closeDialog }, t("Got it"))];
  openDialog({ title: t("How to play {game}", { game: game.title }), draw });
}
