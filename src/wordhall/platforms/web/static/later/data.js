// All that is kept about the player: to read, to download and to erase.

import { h, roomPath } from "../dom.js";
import { erased } from "../door.js";
import { day, t } from "../words.js";
import { confirm, isBusy, outcomeAt, post } from "./forms.js";
import { box, Fetched, quiet } from "./sheet.js";

/** @import {Block} from "../types.js" */
/** @import {Me} from "./profile.js" */
/** @typedef {[string, string[]][]} Kept Headings, each with its items. */

/** @type {Fetched<{view: Block[]}>} */
const report = new Fetched(() => `${roomPath}/me/data.json`);
/** @type {Fetched<Me>} */
const me = new Fetched(() => `${roomPath}/me.json`);

/** @param {string} name @param {string} text */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Block[]} view */
const proseOf = (view) =>
  view.flatMap((block) => (block.block === "text" ? block.spans.map((span) => span.text).join("") : [])).join(" ");

/** The engine's report, and the devices, which only the hall knows. @param {Block[]} view @param {Me} me @returns {Kept} */
function keptIn(view, { devices }) {
  const rows = view.flatMap((block) => (block.block === "table" ? block.rows : []));
  /** @type {Kept} */
  const kept = rows.map((row) => [row.name, row.value.split("; ")]);
  const used = devices.map(({ label, seen }) =>
    [label || t("A browser"), seen && day(seen)].filter(Boolean).join(", "),
  );
  return [...kept, [t("Devices"), used]];
}

/** @param {Block[]} view @param {Me} me */
function drawKept(view, me) {
  const kept = keptIn(view, me);
  const text = kept.map(([heading, items]) => [heading, ...items].join("\n  ")).join("\n\n");
  // Without a table, the view says why there is no report.
  if (kept.length < 2) return h("p.refusal", { role: "alert" }, proseOf(view) || t("Please try again in a minute."));
  return [
    h(
      "dl.kept",
      {},
      kept.map(([heading, items]) => [h("dt", {}, heading), items.map((item) => h("dd", {}, item))]),
    ),
    quiet(t("Chat is not stored.")),
    h("div.row", {}, h("button", { onclick: () => saveFile("wordhall-data.txt", `${text}\n`) }, t("Download"))),
  ];
}

async function erase() {
  if (await post("erase", "me/erase")) erased();
}

export function drawData() {
  const cost = t(
    "Your name, streaks, scores, balance and chat lines go, here and on any linked account. All your devices are signed out. This cannot be undone.",
  );
  const onclick = () => confirm(t("Erase all your data?"), cost, t("Erase for good"), erase);
  return [
    box(
      t("What is kept about you"),
      report.show(({ view }) => me.show((me) => drawKept(view, me))),
    ),
    box(
      t("Erasing"),
      h("p", {}, t("You can have all of it erased. Only a ruling by staff, such as a ban, is kept, with your name.")),
      h("div.row", {}, h("button.danger", { "aria-busy": isBusy("erase"), onclick }, t("Erase my data"))),
      outcomeAt("erase"),
    ),
  ];
}
