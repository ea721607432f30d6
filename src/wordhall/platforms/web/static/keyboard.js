// The keyboard that is drawn on the screen.

import { meaning } from "./blocks.js";
import { h } from "./dom.js";
import { icon } from "./parts.js";
import { erase, type, typingField } from "./typing.js";
import { t } from "./words.js";

/** @import {Typing} from "./typing.js" */

/** A press must not take the focus from the game, or Enter would press that key again. @param {Event} event */
export const keepFocus = (event) => event.preventDefault();

/** @type {EventTarget | null} */
let pressed = null;

/**
 * A key acts when it goes down. A click would come a frame later, and not at all while the other thumb is still down.
 * A screen reader may send only the click.
 * @param {() => void} act
 */
const atOnce = (act) => ({
  onpointerdown(/** @type {PointerEvent} */ event) {
    if (event.button !== 0) return;
    pressed = event.currentTarget;
    act();
  },
  ontouchend(/** @type {TouchEvent} */ event) {
    if (event.cancelable) event.preventDefault(); // so that no click follows
    pressed = null;
  },
  onclick(/** @type {MouseEvent} */ event) {
    if (pressed !== event.currentTarget) act();
    pressed = null;
  },
});

/** @param {Typing} typing @param {(letter: string) => string} [colourOf] G, Y, B or nothing. */
export function keyboard(typing, colourOf = () => "") {
  // The keys are for pointers. Somebody at a real keyboard types, so they stay out of the Tab order.
  /** @param {object} props @param {import("./types.js").Child} face */
  const key = (props, face) => h("button", { type: "button", tabindex: -1, onmousedown: keepFocus, ...props }, face);
  /** @param {string} letter */
  const letterKey = (letter) => {
    const [face, colour] = [letter.toUpperCase(), colourOf(letter.toUpperCase())];
    const label = colour ? `${face}, ${meaning(colour)}` : face;
    return key({ class: colour, "aria-label": label, ...atOnce(() => type(typing, typing.text + letter)) }, face);
  };
  const rows = typing.keyboard.map((row) => [...row].map(letterKey));
  rows.at(-1)?.unshift(key({ class: "wide", onclick: typing.enter }, t("Enter")));
  rows.at(-1)?.push(key({ class: "wide", "aria-label": t("Delete"), ...atOnce(() => erase(typing)) }, icon("erase")));
  const vars = { keys: Math.max(...typing.keyboard.map((row) => row.length)) };
  return h(
    "div.keyboard",
    { role: "group", "aria-label": t("Keyboard"), vars },
    typingField(typing),
    rows.map((row) => h("div", {}, row)),
  );
}
