// Draws the blocks of a view: what the bot says in chat, and the games that have no screen of their own.

import { h, hallPath } from "./dom.js";
import { countdown } from "./parts.js";
import { state } from "./state.js";
import { t, tn } from "./words.js";

/** @import {Block, Child, Span, TextBlock, TileRow} from "./types.js" */

/** @param {string} colour */
export const meaning = (colour) =>
  colour === "G" ? t("right place") : colour === "Y" ? t("elsewhere in the word") : t("not in the word");

/** @param {TileRow} row */
export const rowLabel = (row) =>
  [...row.colours].map((colour, index) => `${letterAt(row, index)} ${meaning(colour)}`.trim()).join(", ");

/** A hidden word comes as four stars, however long it is. @param {TileRow} row @param {number} index */
const letterAt = (row, index) => (row.word ? (row.word[index] ?? "*") : "");

/** @param {TileRow} row @param {object} [props] */
export const tileRow = (row, props = {}) =>
  h(
    "div.tile-row",
    { role: "img", "aria-label": rowLabel(row), ...props },
    [...row.colours].map((colour, index) =>
      h("span.tile", { class: colour, vars: { place: index } }, letterAt(row, index)),
    ),
  );

/** @param {string} text */
function letters(text) {
  const tiles = [...text.replaceAll(" ", "")];
  const label = tiles.every((tile) => tile === "-")
    ? tn("{count} blank", "{count} blanks", tiles.length)
    : text.replaceAll("-", ` ${t("blank")} `);
  return h(
    "span.word-tiles",
    { role: "img", "aria-label": label },
    tiles.map((tile) => (tile === "-" ? h("span.blank") : h("span", {}, tile))),
  );
}

/** Nobody here needs to know the commands, so one that starts a game is a link to it. @param {string} command */
function linkFor(command) {
  const [name, ...rest] = command.replace(/^.{0,4}[^\p{L}\d\s]/u, "").split(" ");
  const [game, tab] = [state.page.games.find((each) => each.name === name), rest.join(" ")];
  const ways = new Map([
    ["wordle practice", t("a practice game")],
    ["wordle race", t("Wordle race")],
  ]);
  const label = tab ? ways.get(`${name} ${tab}`) : game?.title;
  return label && h("a", { href: `${hallPath}#${name}${tab && "/"}${tab}` }, label);
}

/** Leaves out each sentence that says what to type. @param {TextBlock} block @returns {Block[]} */
function withoutCommands(block) {
  /** @type {Span[][]} */
  const sentences = [[]];
  for (const { text, style } of block.spans)
    for (const part of style === "command" ? [text] : text.split(/(?<=[.!?] )/)) {
      sentences.at(-1)?.push({ text: part, style });
      if (/[.!?] $/.test(part)) sentences.push([]);
    }
  const spans = sentences.filter((sentence) => sentence.every((span) => span.style !== "command")).flat();
  return spans.length ? [{ ...block, spans }] : [];
}

/** @param {Span} span @returns {Child} */
function drawSpan({ text, style }) {
  const link = style === "command" && linkFor(text);
  if (link) return link;
  if (style === "letters") return letters(text);
  if (style === "struck") return struck(text);
  return h({ strong: "strong", name: "b", command: "code" }[style] ?? "span", {}, text);
}

/** @param {string} word */
export const struck = (word) => h("s", {}, word, h("span.unseen", {}, ` ${t("(struck out)")}`));

/** @param {string} title @param {[string, number][]} rows @param {{most?: number, marked?: number}} [scale] */
export function bars(title, rows, { most = 0, marked = -1 } = {}) {
  const end = most || Math.max(1, ...rows.map(([, count]) => count));
  return h(
    "table.bars",
    { class: most && "scale" },
    title && h("caption", {}, title),
    rows.map(([label, count], index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        h(
          "td",
          {},
          h(
            "div",
            {},
            h("span", { class: (most || index === marked) && "marked", vars: { share: count / end } }, count),
          ),
        ),
      ),
    ),
  );
}

/** @param {Block} block @returns {Child} */
function drawBlock(block) {
  switch (block.block) {
    case "text":
      return h("p", {}, block.spans.map(drawSpan));
    case "tiles":
      return h(
        "div.tiles",
        {},
        block.rows.map((row) => tileRow(row)),
      );
    case "keys":
      return h(
        "p.quiet",
        {},
        [block.placed, block.present, block.absent]
          .flatMap((group, index) => (group ? `${block.labels[index]}: ${[...group].join(" ")}` : []))
          .join(" · "),
      );
    case "grid":
      return h(
        "div.grid",
        {
          role: "img",
          "aria-label": block.rows.map((row) => row.join(" ")).join(", "),
          vars: { size: block.rows.length },
        },
        block.rows.flat().map((tile) => h("span.die", {}, tile)),
      );
    case "table":
      return h(
        "table",
        { class: block.ranked && "ranked" },
        block.title && h("caption", {}, block.title),
        block.rows.map((row) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, row.name, row.detail && h("small", {}, " ", row.detail.spans.map(drawSpan))),
            h("td", {}, row.value),
          ),
        ),
      );
    case "bars":
      return bars(block.title, block.rows, block);
    case "countdown":
      return countdown(block.ends_at, block.label || t("Time left"));
    default:
      return null;
  }
}

/** @param {Block[]} view */
export const drawView = (view) => view.map(drawBlock);

/** For a screen, where buttons do what commands do in chat. @param {Block[]} view */
export function drawOnScreen(view) {
  const rest = view.flatMap((block) => (block.block === "text" ? withoutCommands(block) : [block]));
  return drawView(rest.length ? rest : view);
}
