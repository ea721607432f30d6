// Typing on a screen, with a real keyboard or the one that is drawn. An unseen field takes the keys, so that accents,
// other scripts and screen readers all work as they do anywhere else.

import { note } from "./actions.js";
import { find, h } from "./dom.js";
import { redraw, state } from "./state.js";

/**
 * @typedef {object} Typing
 * @property {string} label
 * @property {string} text
 * @property {string[]} keyboard Its letters are the only ones that are taken.
 * @property {(text: string) => void} change
 * @property {() => void} enter
 * @property {() => void} [backOut] Backspace, when there is nothing left to delete.
 */

/** Letters that Unicode does not take apart. @type {Record<string, string>} */
const LIGATURES = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** @param {string} typed @param {string[]} keyboard */
function letters(typed, keyboard) {
  const alphabet = keyboard.join("");
  /** @param {string} letter */
  const plain = (letter) => (alphabet.includes(letter) ? letter : [...(LIGATURES[letter] ?? letter.normalize("NFKD"))]);
  return [...typed.normalize().toLowerCase()]
    .flatMap(plain)
    .filter((letter) => alphabet.includes(letter))
    .join("");
}

/** @param {Typing} typing @param {string} text */
export function type(typing, text) {
  if (state.note?.refused) note(null);
  typing.change(letters(text, typing.keyboard));
  redraw();
}

/** @param {Typing} typing */
export function erase(typing) {
  if (typing.text) type(typing, typing.text.slice(0, -1));
  else typing.backOut?.();
  redraw();
}

/**
 * Call it while drawing. If the element is new, and the one that had the focus has gone, it takes the focus, so that
 * somebody at a keyboard or with a screen reader does not have to start again from the top of the page.
 * @param {string} selector
 */
export function catchFocus(selector) {
  if (find(selector)) return;
  queueMicrotask(() => document.activeElement === document.body && find(selector)?.focus({ preventScroll: true }));
}

let composing = "";

/** @param {Typing} typing */
export function typingField(typing) {
  catchFocus("#typing");
  /** @param {InputEvent & {target: HTMLInputElement}} event */
  const oninput = (event) => {
    composing = event.isComposing ? event.target.value : "";
    if (!composing) type(typing, event.target.value);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.isComposing) return;
    // The caret cannot be seen, so it stays at the end.
    const field = /** @type {HTMLInputElement} */ (find("#typing"));
    field.setSelectionRange(field.value.length, field.value.length);
    if (event.key !== "Enter" && event.key !== "Backspace") return;
    event.preventDefault();
    if (event.key === "Backspace") erase(typing);
    else if (!event.repeat) typing.enter();
  };
  return h("input.unseen", {
    id: "typing",
    value: composing || typing.text,
    "aria-label": typing.label,
    inputmode: "none",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    oninput,
    onkeydown,
    onkeyup: (/** @type {KeyboardEvent & {target: HTMLInputElement}} */ event) =>
      composing && !event.isComposing && oninput(/** @type {any} */ (event)),
  });
}

// Typing anywhere on the page goes to the game, unless it is meant for a field, a dialog or a button.
document.addEventListener("keydown", (event) => {
  const [field, target] = [find("#typing"), /** @type {HTMLElement} */ (event.target)];
  if (!field || field.closest("[inert]") || find("dialog[open]")) return;
  if (target.closest("input, textarea, select") || event.ctrlKey || event.metaKey) return;
  const isEnter = event.key === "Enter" && !target.closest("a, button, summary");
  if (!isEnter && !/^([\p{L}\p{M}]|Backspace|Dead)$/u.test(event.key)) return;
  field.focus({ preventScroll: true });
  field.onkeydown?.(event);
});
