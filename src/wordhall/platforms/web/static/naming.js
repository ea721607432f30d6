// Becoming somebody: by picking a name, or with a code from another device.

import { connect } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { forgetPlayer } from "./door.js";
import { ask } from "./http.js";
import { wordTiles } from "./parts.js";
import { redraw, state } from "./state.js";
import { t } from "./words.js";

const REFUSED = 409;
const DEVICE_CODE = 10;
let justJoined = false;

/** The hall has let this browser in, so its cookies work. */
export function hasJoined() {
  justJoined = false;
}

/**
 * The state of a form that sends one field and, if that is accepted, comes in anew.
 * @param {string} path @param {(sent: string) => void} [accepted]
 */
function entry(path, accepted) {
  const form = {
    refusal: "",
    status: 0,
    // A second request would come without the cookie of the first, and find the name taken or the code spent.
    busy: false,
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    async onsubmit(event) {
      event.preventDefault();
      if (form.busy) return;
      const text = String(new FormData(event.target).get("text"));
      form.busy = true;
      redraw();
      const { ok, why, status } = await ask(path, text);
      Object.assign(form, { refusal: why, status, busy: false });
      redraw();
      if (!ok) return;
      justJoined = true;
      accepted?.(text);
      if (state.shut?.nameless) state.shut = null;
      closeDialog();
      connect();
    },
  };
  return form;
}

/** @param {boolean} first They have no name yet. */
export function askForName(first) {
  const form = entry("/name");
  if (first && justJoined) form.refusal = t("The hall needs a cookie to remember you by. Please allow cookies for it.");
  const isTaken = () => form.refusal === t("Somebody has that name, or one that looks like it.");
  const draw = () =>
    h(
      "form",
      { autocomplete: "off", onsubmit: form.onsubmit },
      first && wordTiles(t("Hello"), "GYGBG"),
      first && h("p.quiet", {}, t("Word games to play with friends. This browser remembers you, and your streak.")),
      h("label", { for: "name" }, t("Your name")),
      h("input", {
        id: "name",
        name: "text",
        maxlength: 24,
        required: true,
        enterkeyhint: "go",
        spellcheck: "false",
        autofocus: true,
        placeholder: state.you?.name,
        "aria-invalid": form.status === REFUSED,
      }),
      h("p.refusal", { role: "alert" }, form.refusal),
      h(
        "div.row.choices",
        {},
        h("button.primary", { "aria-busy": form.busy }, first ? t("Let's play") : t("Change it")),
        (first || isTaken()) &&
          h(
            "button",
            { type: "button", onclick: () => askForCode() },
            isTaken() ? t("That's me: sign in") : t("I have played before"),
          ),
      ),
    );
  openDialog({
    title: first ? t("Welcome to {hall}", { hall: state.page.hall }) : t("Change your name"),
    draw,
    stays: first && !state.shut,
  });
}

/**
 * A code from a link still waits for a press, or anybody's link could make this browser somebody else.
 * @param {string} [code]
 */
export function askForCode(code = "") {
  const form = entry("/sign-in", (sent) => {
    forgetPlayer();
    // A recovery code works once, and that screen offers a new one.
    if (sent.replace(/[^\p{L}\p{N}]/gu, "").length > DEVICE_CODE) location.hash = "profile/devices";
  });
  const isFromLink = Boolean(code);
  const isNeeded = !state.you && !state.shut;
  const how = isFromLink
    ? t("This code makes this device the same player as the one that showed it. Use it only if that one is yours.")
    : t("On a device where you play, open Profile, Devices, Add a device. Or type your recovery code.");
  const draw = () =>
    h(
      "form",
      { autocomplete: "off", onsubmit: form.onsubmit },
      h("p.quiet", {}, how),
      state.you &&
        h(
          "p.warning",
          {},
          t("This device stops being {name}. Without another device or a recovery code, that player is lost.", {
            name: state.you.name,
          }),
        ),
      h("label", { for: "code" }, t("Your code")),
      h("input.code", {
        id: "code",
        name: "text",
        value: code,
        oninput: (/** @type {Event & {target: HTMLInputElement}} */ event) => (code = event.target.value),
        maxlength: 60,
        required: true,
        enterkeyhint: "go",
        autocomplete: "one-time-code",
        autocapitalize: "characters",
        spellcheck: "false",
        autofocus: !isFromLink,
        "aria-invalid": form.status === REFUSED,
      }),
      h("p.refusal", { role: "alert" }, form.refusal),
      h(
        "div.row.choices",
        {},
        h("button.primary", { "aria-busy": form.busy }, t("Sign in")),
        isNeeded && h("button", { type: "button", onclick: () => askForName(true) }, t("I am new here")),
      ),
    );
  openDialog({ title: t("Sign in"), draw, stays: isNeeded });
}
