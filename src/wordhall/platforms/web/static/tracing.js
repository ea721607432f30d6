// Spelling a word on a grid: by dragging, by tapping and by typing, in any mix.

import { h } from "./dom.js";
import { keepFocus } from "./keyboard.js";
import { redraw } from "./state.js";
import { t } from "./words.js";

/** @typedef {{word: string, fresh: boolean, change: (word: string) => void, submit: (word: string) => void}} Tracer */

const MOST_STEPS = 3000;
/** While dragging only the middle of a tile counts, or a diagonal would catch its neighbours. In tiles. */
const REACH = 0.4;
/** Milliseconds after a finger lifts in which a click is that same touch, told again. */
const ECHO = 400;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The tiles that were touched last. Letters alone would not say which of two Es is meant. @type {number[]} */
let touched = [];
/** @type {{moved: boolean, undoes: boolean, at: number[]} | null} */
let stroke = null;
let liftedAt = -Infinity;
/** The grid is one stop for the Tab key, and the arrows move within it. */
let tabStop = 0;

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
  const order = [...new Set([...touched.filter((index) => index < tiles.length), ...tiles.keys()])];
  /** @param {number[]} path @param {string} rest @returns {boolean} */
  const extend = (path, rest) => {
    if (path.length > best.length) best = path;
    if (!rest || steps++ > MOST_STEPS) return true;
    return order.some((index) => {
      const tile = tiles[index];
      const isNext = !path.includes(index) && (!path.length || touches(size, path[path.length - 1], index));
      return (
        isNext && (rest.startsWith(tile) || tile.startsWith(rest)) && extend([...path, index], rest.slice(tile.length))
      );
    });
  };
  extend([], word);
  return best;
}

/** Takes back one tile, which may hold two letters, or else one letter. @param {string[][]} rows @param {string} word */
export function undone(rows, word) {
  const tiles = rows.flat().map((face) => face.toLowerCase());
  const path = pathFor(tiles, word);
  return spelled(tiles, path) === word ? spelled(tiles, path.slice(0, -1)) : word.slice(0, -1);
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
  const lookOf = (/** @type {number} */ index) =>
    index === path[0] ? "traced first" : path.includes(index) && "traced";
  if (!tracer) {
    const label = t("Letter grid: {rows}", { rows: rows.map((row) => row.join(" ")).join(", ") });
    const dice = faces.map((face, index) => h("span.die", { class: lookOf(index) }, h("span", {}, face)));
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

  /** In tiles, from the top left. @param {PointerEvent} event */
  const placeOf = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    return [((event.clientX - box.x) / box.width) * size, ((event.clientY - box.y) / box.height) * size];
  };

  /** @param {number[]} place @param {number} reach From a tile's middle. */
  const tileAt = ([x, y], reach) => {
    const inside = x >= 0 && y >= 0 && x < size && y < size && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < reach;
    return inside ? Math.floor(y) * size + Math.floor(x) : -1;
  };

  /** @param {number} index @returns {boolean} Whether the path changed. */
  const dragOver = (index) => {
    if (index === path.at(-2)) trace(path.slice(0, -1));
    else if (index >= 0 && !path.includes(index) && touches(size, last(), index)) trace([...path, index]);
    else return false;
    return true;
  };

  const handlers = {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      const at = placeOf(event);
      if (tileAt(at, 1) < 0 || !event.isPrimary || event.button) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      stroke = { moved: false, undoes: touch(tileAt(at, 1)), at };
    },
    /** A quick finger is reported only now and then, so the way between two reports counts too. @param {PointerEvent} event */
    onpointermove(event) {
      if (!stroke || !event.isPrimary || !event.buttons) return;
      const [from, to] = [stroke.at, placeOf(event)];
      const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / REACH);
      for (let step = 1; step <= steps; step++) {
        const place = from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
        if (dragOver(tileAt(place, REACH))) stroke.moved = true;
      }
      stroke.at = to;
    },
    /** @param {PointerEvent} event */
    onpointerup(event) {
      if (!stroke || !event.isPrimary) return;
      if (stroke.moved && path.length > 1) tracer.submit(spelled(tiles, path));
      else if (stroke.undoes && !stroke.moved) trace(path.slice(0, -1));
      [stroke, liftedAt] = [null, event.timeStamp];
    },
    onpointercancel: () => void (stroke = null),
    // The pointer's events have done the work. A click after them would only cost another frame.
    ontouchend: (/** @type {TouchEvent} */ event) => void (event.cancelable && event.preventDefault()),
    onmousedown: keepFocus,
    /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
    onkeydown(event) {
      liftedAt = -Infinity;
      if (!ARROWS[event.key] || event.altKey) return;
      event.preventDefault();
      const [across, down] = ARROWS[event.key];
      const within = (/** @type {number} */ place) => Math.max(0, Math.min(size - 1, place));
      const next = within(Math.floor(tabStop / size) + down) * size + within((tabStop % size) + across);
      event.currentTarget.querySelectorAll("button")[next].focus();
    },
  };

  const dice = faces.map((face, index) => {
    const label = t("{letter}, row {row}, column {column}", {
      letter: face,
      row: Math.floor(index / size) + 1,
      column: (index % size) + 1,
    });
    // A click that no pointer made comes from a key or a screen reader.
    const onclick = (/** @type {MouseEvent} */ event) =>
      void (event.timeStamp - liftedAt > ECHO && touch(index) && trace(path.slice(0, -1)));
    const onfocus = () => {
      tabStop = index;
      redraw();
    };
    const tabindex = index === tabStop % faces.length ? 0 : -1;
    const traced = path.includes(index);
    return h(
      "button.die",
      { class: lookOf(index), "aria-label": label, "aria-pressed": traced, tabindex, onclick, onfocus },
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
