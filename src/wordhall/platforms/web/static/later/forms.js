// Fields, and requests whose answer stands beside the control that made them. Each control has a `place`, its name here.

import { drawOnScreen } from "../blocks.js";
import { askFirst } from "../dialog.js";
import { find, h, roomPath } from "../dom.js";
import { ask } from "../http.js";
import { redraw } from "../state.js";
import { t } from "../words.js";
import { refresh } from "./sheet.js";

/** @import {Answer, Child} from "../types.js" */

/** What has been typed and not yet sent. @type {Map<string, string>} */
const edits = new Map();
/** @type {Set<string>} */
const busy = new Set();
/** @type {{place: string, content: Child, refused: boolean} | null} */
let outcome = null;

/** @param {string[]} places */
export function resetForms(places) {
  for (const place of places) edits.delete(place);
  outcome = null;
}
addEventListener("hashchange", () => resetForms([...edits.keys()]));

/** Empty a field whose text has been sent with another's. @param {string} place */
export function forget(place) {
  edits.delete(place);
  redraw();
}

/** @param {string} place */
export const isBusy = (place) => busy.has(place);

/** @param {string} place @param {Answer} answer @param {string} [done] For an answer that has no words. */
export function report(place, { accepted, view }, done = "") {
  const prose = view.filter((block) => block.block === "text");
  outcome = { place, content: prose.length ? drawOnScreen(prose) : done, refused: !accepted };
  if (accepted) edits.delete(place);
  refresh();
  queueMicrotask(() => find(".outcome:not(:empty)")?.scrollIntoView({ block: "nearest" }));
}

/**
 * @param {string} place @param {string} path Under the room's. @param {string} [body] @param {string} [done]
 * @returns {Promise<any>} The answer's fields, or null if it was refused.
 */
export async function post(place, path, body = "", done = "") {
  if (busy.has(place)) return null;
  busy.add(place);
  outcome = null;
  redraw();
  const { ok, data, why } = await ask(`${roomPath}/${path}`, body);
  busy.delete(place);
  const accepted = data?.accepted ?? ok;
  report(place, { accepted, view: accepted && done ? [] : (data?.view ?? []) }, why || done);
  return accepted ? (data ?? {}) : null;
}

/** @param {string} place */
export function outcomeAt(place) {
  const here = outcome?.place === place ? outcome : null;
  return h("div.outcome", { role: "status", class: here?.refused && "refusal" }, here?.content || null);
}

/** @param {string} place @param {string} [stored] */
export const typed = (place, stored = "") => edits.get(place) ?? stored;

/** @param {string} place @param {string} stored @param {object} [props] */
export function input(place, stored, props) {
  /** @param {Event & {target: HTMLInputElement}} event */
  const oninput = (event) => {
    edits.set(place, event.target.value);
    redraw();
  };
  const plain = { autocapitalize: "none", spellcheck: "false", maxlength: 200 };
  return h("input", { id: idOf(place), value: typed(place, stored), ...plain, oninput, ...props });
}

/** @param {string} place @param {Child} text */
export const label = (place, text) => h("label", { for: idOf(place) }, text);

/** @param {string} place */
const idOf = (place) => `field-${place.replaceAll(" ", "-")}`;

/**
 * One field and its button.
 * @param {string} place
 * @param {{label: Child, button: string, stored?: string, props?: object, more?: Child}} parts
 * @param {(text: string) => unknown} send
 */
export function fieldForm(place, { label: text, button, stored = "", props, more }, send) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(typed(place, stored).trim());
  };
  return h(
    "form.field",
    { autocomplete: "off", onsubmit },
    label(place, text),
    h(
      "div.row",
      {},
      input(place, stored, { required: true, ...props }),
      h("button", { "aria-busy": isBusy(place) }, button),
      more,
    ),
    outcomeAt(place),
  );
}

/**
 * @param {string} place @param {string} text @param {[string, string][]} options Each one's value and label.
 * @param {string} stored @param {(value: string) => unknown} [send] Without it, `typed` has the choice.
 */
export function choice(place, text, options, stored, send) {
  const value = typed(place, stored);
  /** @param {Event & {target: HTMLSelectElement}} event */
  const oninput = (event) => {
    edits.set(place, event.target.value);
    send?.(event.target.value);
  };
  return h(
    "div.row.spread.choice",
    {},
    label(place, text),
    h(
      "select",
      { id: idOf(place), oninput },
      options.map(([each, name]) => h("option", { value: each, selected: each === value }, name)),
    ),
  );
}

/** @param {string} title @param {string} cost @param {string} yes @param {() => unknown} act @param {() => void} [back] */
export const confirm = (title, cost, yes, act, back) => askFirst(title, cost, yes, act, { no: t("Cancel"), back });
