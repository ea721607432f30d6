// The one dialog. Its content is drawn anew with the page, so it stays current while it is open.

import { find, h } from "./dom.js";
import { iconButton } from "./parts.js";
import { redraw } from "./state.js";
import { t } from "./words.js";

/** @import {Child} from "./types.js" */
/** @typedef {{title: string, draw: () => Child, closed?: () => void, stays?: boolean, key?: string}} Dialog */

/** @type {Dialog | null} */
let open = null;

export const isDialogOpen = () => open !== null;

/** @param {Dialog} dialog One that `stays` has no way out but its own. One whose title may change needs a `key`. */
export function openDialog(dialog) {
  closeDialog();
  open = dialog;
  redraw();
}

export function closeDialog() {
  const was = open;
  open = null;
  /** @type {HTMLDialogElement | null} */ (find("dialog"))?.close();
  was?.closed?.();
  redraw();
}

/** As the player would, by Escape or by going back. */
export function leaveDialog() {
  if (!open?.stays) closeDialog();
}

/** A drag that selects text may end outside the dialog, and is no tap on the backdrop. */
let pressedOutside = false;

export function drawDialog() {
  /** @param {Event} event */
  const leave = (event) => {
    event.preventDefault();
    leaveDialog();
  };
  return h(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      oncancel: leave,
      onclose: redraw,
      onpointerdown: (/** @type {Event} */ event) => void (pressedOutside = event.target === event.currentTarget),
      onclick: (/** @type {Event} */ event) =>
        void (pressedOutside && event.target === event.currentTarget && leave(event)),
    },
    open &&
      h(
        "div",
        { key: open.key ?? open.title, tabindex: -1 },
        h(
          "header",
          {},
          h("h2", { id: "dialog-title" }, open.title),
          !open.stays && iconButton("close", t("Close"), { onclick: closeDialog }),
        ),
        open.draw(),
      ),
  );
}

/** Call it once the page is drawn. */
export function showDialog() {
  const element = /** @type {HTMLDialogElement | null} */ (find("dialog"));
  if (!open || !element || element.open) return;
  element.showModal();
  // Reading starts at the top, and not on the button that closes it.
  if (!element.querySelector("[autofocus]")) find("dialog > div")?.focus({ preventScroll: true });
}

/**
 * For whatever cannot be undone.
 * @param {string} title @param {string} cost @param {string} yes @param {() => unknown} act
 * @param {{no?: string, back?: () => void}} [otherwise] The other button, and where it leads.
 */
export function askFirst(title, cost, yes, act, { no = t("Keep playing"), back = closeDialog } = {}) {
  const agree = () => {
    closeDialog();
    act();
  };
  const buttons = h(
    "div.row",
    {},
    h("button", { autofocus: true, onclick: back }, no),
    h("button.danger", { onclick: agree }, yes),
  );
  openDialog({ title, draw: () => [h("p", {}, cost), buttons] });
}
