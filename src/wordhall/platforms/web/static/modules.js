// Which module draws which game.

import * as anyGame from "./any-game.js";
import * as botgle from "./games/botgle.js";
import * as ladder from "./games/ladder.js";
import * as scramble from "./games/scramble.js";
import * as tournament from "./games/tournament.js";
import * as worddle from "./games/worddle.js";
import * as wordle from "./games/wordle.js";
import { state } from "./state.js";

/** @import {Game, GameModule} from "./types.js" */

/** @type {Map<string, GameModule>} */
const MODULES = new Map(Object.entries({ botgle, scramble, worddle, wordle, wordshrink: ladder, wordtwist: ladder }));

/** @param {Game} game @returns {GameModule} */
export const moduleOf = (game) => (game.runsOthers ? tournament : (MODULES.get(game.name) ?? anyGame));

/** @param {string} name */
export const hasModule = (name) => state.page.games.some((game) => game.name === name && moduleOf(game) !== anyGame);

/** The room's games in progress. */
export const nowPlaying = () => state.page.games.flatMap((game) => moduleOf(game).playing(game));
