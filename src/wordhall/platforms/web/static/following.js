// Takes a tournament's player to each round as it begins, and back to the standings when it is over.

import { moduleOf } from "./modules.js";
import { panelOf, redraw, route, state } from "./state.js";
import { remember } from "./storage.js";

/** @import {Screen} from "./games/tournament.js" */

/** Milliseconds for which a round's own result stays on show. */
const LOOK_BACK = 4000;
let link = "";
let timer = 0;

export function followTournament() {
  /** @type {Screen | undefined} */
  const screen = panelOf("tournament", "tournament")?.screen;
  if (screen?.round === state.round) return;
  if (state.round && !timer) timer = setTimeout(comeBack, LOOK_BACK);
  const game = state.page.games.find((each) => each.name === screen?.game);
  const isMine = screen?.players.some((player) => player.you && player.playing);
  if (!screen?.round || !game || !isMine || !state.panels?.has(screen.round)) return;
  // Somebody who is looking at anything else, such as their own Wordle, is left there.
  const isWaiting = ["", "tournament"].includes(route().name) || location.hash === link;
  clearTimeout(timer);
  [state.round, link, timer] = [screen.round, moduleOf(game).playing(game).at(-1)?.link ?? `#${game.name}`, 0];
  if (!isWaiting) return;
  // The clock is running, and the standings have just said how it is played.
  remember(`rules ${game.name}`, "read");
  location.replace(link);
}

function comeBack() {
  if (location.hash === link) location.replace("#tournament");
  [state.round, link, timer] = ["", "", 0];
  redraw();
}
