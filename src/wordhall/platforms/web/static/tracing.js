// Spelling a word on a grid: by dragging, by tapping and by typing, in any mix.

import { h } from "./dom.js";
import { keepFocus } from "./keyboard.js";
import { t } from "./words.js";

/** @typedef {{word: string, fresh: boolean, change: (word: string) => void, submit: (word: string) => void}} Tracer */

const MOST_STEPS = 3000;

/** The tiles that were touched last. Letters alone would not say which of two Es is meant. @type {number[]} */
let touched = [];
/** @type {{moved: boolean, undoes: boolean} | null} */
let stroke = null;

/** @param {number} size @param {number} a @param {number} b */
const touches = (size, a, b) =>
  Math.max(Math.abs((a % size) - (b % size)), Math.abs(Math.floor(a / size) - Math.floor(b / size))) === 1;

/** @param {string[]} tiles @param {number[]} path */
const spelled = (tiles, path) => path.map((index) => tiles[index]).join("");

/** The path that spells the word, or as much of its start as can be spelled. @param {string[]} tiles @param {string} word */
function pathFor(tiles, word) {
  if (spelled(tiles, touched) === word) return touched;
  const size = Math.sqrt(tiles.length);
  /** @type {number[]} */
  let best = [];
  let steps = 0;
  /** @param {number[]} path @param {string} rest @returns {boolean} */
  const extend = (path, rest) => {
    if (path.length > best.length) best = path;
    if (!rest || steps++ > MOST_STEPS) return true;
    return tiles.some((tile, index) => {
      const isNext = !path.includes(index) && (!path.length || touches(size, path[path.length - 1], index));
      return isNext && rest.startsWith(tile) && extend([...path, index], rest.slice(tile.length));
    });
  };
  extend([], word);
  return best;
}

/**
 * @param {string[][]} rows
 * @param {string} word It is marked on the grid.
 * @param {Omit<Tracer, "word">} [tracer] Without one, the grid is only to look at. If it is `fresh`, a touch starts anew.
 */
export function grid(rows, word, tracer) {
  const [size, faces] = [rows.length, rows.flat()];
  const tiles = faces.map((face) => face.toLowerCase());
  let path = pathFor(tiles, word);
  const points = path.map((index) => `${(index % size) + 0.5},${Math.floor(index / size) + 0.5}`).join(" ");
  const line = h("svg", { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true }, h("polyline", { points }));
  if (!tracer) {
    const label = t("Letter grid: {rows}", { rows: rows.map((row) => row.join(" ")).join(", ") });
    const dice = faces.map((face, index) =>
      h("span.die", { class: path.includes(index) && "traced" }, h("span", {}, face)),
    );
    return h("div.grid", { role: "img", "aria-label": label, vars: { size } }, dice, line);
  }

  /** @param {number[]} next */
  const trace = (next) => tracer.change(spelled(tiles, (path = touched = next)));
  const last = () => path[path.length - 1];

  /** @param {number} index @returns {boolean} Whether it is the last tile again, which a tap takes back. */
  const touch = (index) => {
    if (tracer.fresh) path = [];
    if (index === last()) return true;
    if (path.includes(index)) trace(path.slice(0, path.indexOf(index) + 1));
    else trace(path.length && touches(size, last(), index) ? [...path, index] : [index]);
    return false;
  };

  /** @param {PointerEvent} event @param {number} reach In tiles, from a tile's middle. */
  const tileAt = (event, reach) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const [x, y] = [((event.clientX - box.x) / box.width) * size, ((event.clientY - box.y) / box.height) * size];
    const inside = x >= 0 && y >= 0 && x < size && y < size && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < reach;
    return inside ? Math.floor(y) * size + Math.floor(x) : -1;
  };

  const handlers = {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      const index = tileAt(event, 1);
      if (index < 0 || !event.isPrimary) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      stroke = { moved: false, undoes: touch(index) };
    },
    /** While dragging only the middle of a tile counts, or a diagonal would catch its neighbours. @param {PointerEvent} event */
    onpointermove(event) {
      const index = stroke && event.isPrimary ? tileAt(event, 0.4) : -1;
      if (!stroke || index < 0) return;
      if (index === path.at(-2)) trace(path.slice(0, -1));
      else if (!path.includes(index) && touches(size, last(), index)) trace([...path, index]);
      else return;
      stroke.moved = true;
    },
    onpointerup() {
      if (stroke?.moved && path.length > 1) tracer.submit(spelled(tiles, path));
      else if (stroke?.undoes && !stroke.moved) trace(path.slice(0, -1));
      stroke = null;
    },
    onpointercancel: () => void (stroke = null),
    onmousedown: keepFocus,
  };

  const dice = faces.map((face, index) => {
    const label = t("{letter}, row {row}, column {column}", {
      letter: face,
      row: Math.floor(index / size) + 1,
      column: (index % size) + 1,
    });
    // A click that no pointer made comes from a key or a screen reader.
    const onclick = (/** @type {MouseEvent} */ event) =>
      void (event.detail === 0 && touch(index) && trace(path.slice(0, -1)));
    const traced = path.includes(index);
    return h(
      "button.die",
      { class: traced && "traced", "aria-label": label, "aria-pressed": traced, onclick },
      h("span", {}, face),
    );
  });
  return h(
    "div.grid.traceable",
    { role: "group", "aria-label": t("Letter grid"), vars: { size }, ...handlers },
    dice,
    line,
  );
}
