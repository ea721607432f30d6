// All that the page is drawn from. Change it, then call redraw.

/** @import {Door, Page, Panel, Person} from "./types.js" */

export const state = {
  /** @type {Page} */
  page: { hall: "", room: "", language: "en", words: {}, on: [], homes: {}, games: [], asksFirst: [] },
  /** @type {(Person & {staff: boolean}) | null} */
  you: null,
  /** @type {{until: number | null} | null} */
  muted: null,
  /** The path that leads others here, if the player may pass it on. @type {string | null} */
  invitation: null,
  /** Whether the room is. */
  private: false,
  /** Why the player is not let in, if they are not. @type {Door | null} */
  shut: null,
  /** @type {Map<string, Panel> | null} */
  panels: null,
  /** @type {Person[]} */
  people: [],
  /** Why the hall cannot be reached, if it cannot. */
  trouble: "",
  /** The answer to the player's last action. @type {{content: import("./dom.js").Child, refused: boolean} | null} */
  note: null,
  /** News from another screen. @type {{text: string, link: string} | null} */
  news: null,
  /** It goes up whenever what Leaderboards, Profile and Staff have fetched may be out of date. */
  revision: 0,
  /** The match of the tournament round that the page has followed the player into. */
  round: "",
  clockOffset: 0,
};

/** The server's time, in seconds. */
export const now = () => Date.now() / 1000 + state.clockOffset;

/** Whether the player is staff or a moderator. */
export const isOfficer = () => Boolean(state.you && state.you.role !== "player");

let draw = () => {};
let due = false;

/** @param {() => void} painter */
export function drawWith(painter) {
  draw = painter;
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/**
 * The game's match in progress with that kind of screen, or else the one that was finished last.
 * @param {string} game @param {string} kind @returns {Panel<any> | undefined}
 */
export function panelOf(game, kind) {
  /** @type {Panel<any>[]} */
  const found = [...(state.panels?.values() ?? [])].filter((panel) => panel.game === game && panel.kind === kind);
  const round = found.find((panel) => panel.key === state.round);
  return round ?? found.find((panel) => !panel.screen?.over) ?? found.at(-1);
}

/** @param {string} game @param {string} kind */
export function livePanel(game, kind) {
  const panel = panelOf(game, kind);
  return panel?.screen?.over ? undefined : panel;
}

/** The player's Wordle day, which has their settings too. @returns {import("./games/wordle/solo.js").Today | undefined} */
export const today = () => panelOf("wordle", "wordle.today")?.screen;

/** The screen that the address names: `#wordle/coop`. */
export function route() {
  const [name, tab = ""] = location.hash.slice(1).split("/");
  return { game: state.page.games.find((game) => game.name === name), name, tab };
}
