// The shapes of what the server sends. Each game's module describes its own screens.

/** @typedef {{text: string, style: string}} Span */
/** @typedef {{block: "text", spans: Span[]}} TextBlock */
/** @typedef {{colours: string, word: string}} TileRow */
/** @typedef {{block: "button", label: string, command: string, game: string, private: boolean, copy: string}} ButtonBlock */
/**
 * @typedef {TextBlock | ButtonBlock
 *   | {block: "grid", rows: string[][]}
 *   | {block: "tiles", rows: TileRow[], width: number}
 *   | {block: "keys", placed: string, present: string, absent: string, labels: string[]}
 *   | {block: "table", title: string, ranked: boolean, rows: {name: string, value: string, detail: TextBlock | null}[]}
 *   | {block: "bars", title: string, rows: [string, number][], most: number}
 *   | {block: "countdown", ends_at: number, label: string}} Block
 */
/**
 * @template [S=unknown]
 * @typedef {object} Panel
 * @property {string} key
 * @property {string} game
 * @property {string | null} match
 * @property {string} kind
 * @property {string[]} moves
 * @property {boolean} shared
 * @property {string[]} keyboard
 * @property {S} screen
 * @property {Block[]} [view] In place of a screen, for a game that has no module here.
 */
/** @typedef {{accepted: boolean, view: Block[]}} Answer */
/** @typedef {{who: string, name: string, role: "player" | "moderator" | "staff"}} Person */
/** @typedef {Person & {key: string, text: string, private: boolean, marked: boolean}} Line */
/** @typedef {{why: string, forGood: boolean, nameless?: boolean}} Door Why somebody is not let in. */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {boolean} staff Only staff can start it.
 * @property {boolean} runsOthers It is our tournament, and not an operator's game of that name.
 * @property {string[]} levels
 * @property {{label: string, command: string}[]} shortcuts
 */
/**
 * @typedef {object} Page
 * @property {string} hall
 * @property {string} room
 * @property {string} language
 * @property {Record<string, string[]>} words
 * @property {string[]} on The games that are on in this room.
 * @property {Record<string, string[]>} homes The rooms where a game starts by itself.
 * @property {Game[]} games
 * @property {string[]} asksFirst The commands that cannot be undone.
 */
/** @typedef {import("./dom.js").Child} Child */
/**
 * What the hall needs of a game's module.
 * @typedef {object} GameModule
 * @property {(game: Game, tab: string) => Child} draw
 * @property {(game: Game) => Child} rules
 * @property {(game: Game) => {title: string, link: string, players: string[]}[]} playing
 */

export {};
