// A button that hands text to the phone's share sheet, or else to the clipboard.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { copy } from "./parts.js";
import { redraw } from "./state.js";
import { t } from "./words.js";

const SAID_FOR = 2500;
let copied = "";
let timer = 0;

/** @param {string} text @returns {Promise<boolean>} Whether the sheet opened, even if it was then dismissed. */
async function toShareSheet(text) {
  if (!matchMedia("(pointer: coarse)").matches || !("share" in navigator)) return false;
  return navigator.share({ text }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/** @param {string} label @param {string} text */
export function shareButton(label, text) {
  const onclick = async () => {
    if (await toShareSheet(text)) return;
    if (!(await copy(text)))
      return openDialog({
        title: label,
        draw: () => [
          h("p", {}, t("It couldn't be copied for you. Select it and copy it.")),
          h("pre.to-copy", {}, text),
        ],
      });
    copied = text;
    clearTimeout(timer);
    timer = setTimeout(() => (copied = ""), SAID_FOR);
    redraw();
  };
  const said = copied === text ? t("Copied!") : label;
  return h("button.primary.share", { onclick }, h("span", { "aria-live": "polite" }, said));
}
