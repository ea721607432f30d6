// A button that hands text to the phone's share sheet, or else to the clipboard.

import { h } from "./dom.js";
import { copy } from "./parts.js";
import { redraw } from "./state.js";
import { t } from "./words.js";

let outcome = { text: "", copied: false };

/** @param {string} label @param {string} text */
export function shareButton(label, text) {
  const onclick = async () => {
    if (matchMedia("(pointer: coarse)").matches && "share" in navigator)
      return navigator.share({ text }).catch(() => {});
    outcome = { text, copied: await copy(text) };
    setTimeout(() => (outcome = { text: "", copied: false }), 2500);
    redraw();
  };
  const said = outcome.text !== text ? label : outcome.copied ? t("Copied!") : t("Couldn't copy");
  return h("button.primary", { onclick }, h("span", { "aria-live": "polite" }, said));
}
