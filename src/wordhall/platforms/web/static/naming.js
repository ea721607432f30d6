// Picking a name, on a first visit or later.

import { connect } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { redraw, state } from "./state.js";
import { t } from "./words.js";

/** @param {boolean} first Without a name, there is no way on. */
export function askForName(first) {
  let refusal = "";
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const answer = await fetch("/name", { method: "POST", body: new FormData(event.target).get("name") }).catch(
      () => null,
    );
    refusal = answer ? await answer.text() : t("The hall can't be reached.");
    redraw();
    if (!answer?.ok) return;
    closeDialog();
    connect();
  };
  const draw = () =>
    h(
      "form",
      { autocomplete: "off", onsubmit },
      first && h("p.quiet", {}, t("Word games to play with friends. This browser remembers you, and your streak.")),
      h("label", { for: "name" }, t("Your name")),
      h("input", {
        id: "name",
        name: "name",
        maxlength: 24,
        required: true,
        autofocus: true,
        placeholder: state.you?.name,
      }),
      h("p.refusal", { role: "alert" }, refusal),
      h("button.primary", {}, first ? t("Let's play") : t("Change it")),
    );
  openDialog({
    title: first ? t("Welcome to {hall}", { hall: state.page.hall }) : t("Change your name"),
    draw,
    stays: first,
  });
}
