// Picking a name, on a first visit or later.

import { connect } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { wordTiles } from "./parts.js";
import { redraw, state } from "./state.js";
import { t } from "./words.js";

let justNamed = false;

/** @param {boolean} first Without a name, there is no way on. */
export function askForName(first) {
  const wasForgotten = first && justNamed && !state.you;
  let refusal = wasForgotten ? t("The hall needs a cookie to remember you by. Please allow cookies for it.") : "";
  // A second request would come without the cookie of the first, and find the name taken.
  let busy = false;
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    redraw();
    const answer = await fetch("/name", { method: "POST", body: new FormData(event.target).get("name") }).catch(
      () => null,
    );
    refusal = answer ? await answer.text() : t("The hall can't be reached.");
    busy = false;
    redraw();
    if (!answer?.ok) return;
    justNamed = true;
    closeDialog();
    connect();
  };
  const draw = () =>
    h(
      "form",
      { autocomplete: "off", onsubmit },
      first && wordTiles(t("Hello"), "GYGBG"),
      first && h("p.quiet", {}, t("Word games to play with friends. This browser remembers you, and your streak.")),
      h("label", { for: "name" }, t("Your name")),
      h("input", {
        id: "name",
        name: "name",
        maxlength: 24,
        required: true,
        enterkeyhint: "go",
        spellcheck: "false",
        autofocus: true,
        placeholder: state.you?.name,
      }),
      h("p.refusal", { role: "alert" }, refusal),
      h("button.primary", { "aria-busy": busy }, first ? t("Let's play") : t("Change it")),
    );
  openDialog({
    title: first ? t("Welcome to {hall}", { hall: state.page.hall }) : t("Change your name"),
    draw,
    stays: first,
  });
}
