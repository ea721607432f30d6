// The player's devices, the codes that add one, and their accounts on chat platforms.

import { isRunning } from "../actions.js";
import { request } from "../connection.js";
import { closeDialog, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { signedOut } from "../door.js";
import { askForCode } from "../naming.js";
import { countdown } from "../parts.js";
import { shareButton } from "../share.js";
import { now, state } from "../state.js";
import { day, listed, t } from "../words.js";
import { saveFile } from "./data.js";
import { confirm, fieldForm, isBusy, outcomeAt, post, report } from "./forms.js";
import { box, quiet } from "./sheet.js";

/** @import {Me} from "./profile.js" */

/** The devices as they were last drawn. @type {Me["devices"]} */
let known = [];

/** @param {Me} me */
export function drawDevices(me) {
  known = me.devices;
  return [
    box(
      t("Your devices"),
      h(
        "ul.items",
        {},
        me.devices.map((each) => device(each, me)),
      ),
      h(
        "div.row",
        {},
        h("button.primary", { "aria-busy": isBusy("devices"), onclick: addDevice }, t("Add a device")),
        h("button", { onclick: () => askForCode() }, t("I have a code")),
      ),
      outcomeAt("devices"),
    ),
    recovery(me.recovery),
    !state.shut && linking(me.profile.linked),
  ];
}

/** @param {Me["devices"][number]} device @param {Me} me */
function device({ id, label, seen, this: isThis }, me) {
  const name = label || t("A browser");
  const cost =
    me.devices.length < 2 && !me.recovery
      ? t("This is your only device and you have no recovery code, so your name, streak and scores are lost for good.")
      : t("It will need a code to come back.");
  const signOut = async () => {
    const done = await post("devices", "me/sign-out", id, t("Signed out."));
    if (done && isThis) signedOut(t("This device has been signed out."));
  };
  const title = isThis ? t("Sign out this device") : t("Sign out {device}", { device: name });
  const when = isThis ? t("This device") : seen > 0 && t("Last used {day}", { day: day(seen) });
  return h(
    "li",
    { key: id },
    h("div", {}, h("b", {}, name), h("small", {}, when)),
    h(
      "button.small",
      { "aria-label": title, onclick: () => confirm(title, cost, t("Sign out"), signOut) },
      t("Sign out"),
    ),
  );
}

/** @param {string[]} rows Of ones and zeros. */
function qrCode(rows) {
  const margin = 4;
  const dark = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index + margin} ${y + margin}h${run[0].length}v1h-${run[0].length}z`),
  );
  const side = rows.length + 2 * margin;
  return h(
    "svg.qr",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": t("A QR code that signs a device in") },
    h("path", { d: dark.join("") }),
  );
}

async function addDevice() {
  /** @type {{code: string, qr: string[], until: number} | null} */
  const offer = await post("devices", "me/code");
  if (!offer) return;
  const [before, picture] = [known.map((each) => each.id), qrCode(offer.qr)];
  const draw = () => {
    if (known.some((each) => !before.includes(each.id)))
      return [
        h("p", { role: "status" }, t("Your other device is signed in.")),
        h("button.primary", { onclick: closeDialog }, t("Done")),
      ];
    if (offer.until <= now())
      return [
        h("p", { role: "status" }, t("That code is too old now.")),
        h("button.primary", { onclick: addDevice }, t("Get a new code")),
      ];
    return h(
      "div.pairing",
      {},
      picture,
      h(
        "div",
        {},
        h(
          "p",
          {},
          t("Scan this with the other device. Or open the hall there, choose “I have played before” and type:"),
        ),
        h("p.secret", {}, offer.code),
        h("p", {}, countdown(offer.until, t("Works once, for"))),
      ),
    );
  };
  openDialog({ title: t("Add a device"), draw });
}

/** @param {boolean} has */
function recovery(has) {
  const make = async () => {
    const { code } = (await post("recovery", "me/recovery")) ?? {};
    if (!code) return;
    const note = `${t("Your recovery code")}\n${state.you?.name ?? ""}\n${location.origin}\n\n${code}\n`;
    const draw = () => [
      h("p.secret", {}, code),
      h("p", {}, t("Keep it somewhere safe: it is not shown again. Anybody who has it can become you. It works once.")),
      h(
        "div.row",
        {},
        shareButton(t("Copy"), code),
        h("button", { onclick: () => saveFile("wordhall-recovery-code.txt", note) }, t("Download")),
      ),
    ];
    openDialog({ title: t("Your recovery code"), draw });
  };
  const replace = () => confirm(t("Make a new code"), t("The one that you have stops working."), t("Replace it"), make);
  return box(
    t("Recovery code"),
    h(
      "p",
      { class: !has && "warning" },
      has
        ? t("You have one. It brings you back if you lose your devices or clear their cookies.")
        : t("You have none, or have used it. One brings you back if you lose your devices or clear their cookies."),
    ),
    h(
      "div.row",
      {},
      h(
        "button",
        { "aria-busy": isBusy("recovery"), onclick: has ? replace : make },
        has ? t("Make a new code") : t("Get a recovery code"),
      ),
    ),
    outcomeAt("recovery"),
  );
}

async function offerLink() {
  if (isRunning("link")) return;
  const answer = await request({ command: "link" });
  const spans = answer.view.flatMap((block) => (block.block === "text" ? block.spans : []));
  // The other platform may have another prefix, and a private message needs none.
  const line = spans.map((span) => span.style === "command" && /link \w+$/.exec(span.text)?.[0]).find(Boolean);
  if (!line) return report("link", answer);
  const draw = () => [
    h("p", {}, t("From your chat account, send this to the bot in a private message, within five minutes:")),
    h("p.secret", {}, line),
    h("p", {}, t("Linking cannot be undone, so give the code to nobody.")),
    shareButton(t("Copy"), line),
  ];
  openDialog({ title: t("Link a chat account"), draw });
}

/** @param {string[]} linked */
function linking(linked) {
  /** @param {string} code */
  const redeem = (code) =>
    confirm(t("Link a chat account"), t("The two accounts become one player, for good."), t("Link them"), async () =>
      report("link code", await request({ command: `link ${code.split(/\s+/).at(-1)}` })),
    );
  return box(
    t("Chat accounts"),
    linked.length > 0 && h("p", {}, t("You are linked with {platforms}.", { platforms: listed(linked) })),
    quiet(t("If you also play with this bot on IRC or Discord, link that account and keep one streak.")),
    h("div.row", {}, h("button", { "aria-busy": isRunning("link"), onclick: offerLink }, t("Link a chat account"))),
    outcomeAt("link"),
    fieldForm("link code", { label: t("Or type a code that the bot gave you"), button: t("Link") }, redeem),
  );
}
