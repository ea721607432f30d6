// The menu, with the player's switches. All but the theme belong to the player.

import { drawOnScreen } from "./blocks.js";
import { request, unanswered } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h, isScreen } from "./dom.js";
import { askForName } from "./naming.js";
import { navigation } from "./navigation.js";
import { toggle } from "./parts.js";
import { livePanel, redraw, state, today } from "./state.js";
import { applyTheme, chooseTheme, isDark } from "./theme.js";
import { t } from "./words.js";

/** A switch shows where it was put while the server is still being told. @param {boolean} stored @param {string} on @param {string} off */
function position(stored, on, off) {
  const latest = unanswered().findLast((frame) => frame.command === on || frame.command === off);
  return latest ? latest.command === on : stored;
}

/** @type {{control: string, view: import("./types.js").Block[]} | null} */
let refusal = null;

/** @param {string} command @param {string} control Where a refusal is shown. */
async function change(command, control) {
  const answer = await request({ command });
  refusal = answer.accepted ? null : { control, view: answer.view };
}

/** @param {string} control */
const refusalAt = (control) =>
  refusal?.control === control && h("div.refusal", { role: "alert" }, drawOnScreen(refusal.view));

/** @param {string} label @param {string} about @param {boolean} stored @param {string} on @param {string} off The commands. */
export const serverSwitch = (label, about, stored, on, off) => [
  toggle(label, about, position(stored, on, off), (wanted) => change(wanted ? on : off, on)),
  refusalAt(on),
];

export function hardModeSwitch() {
  const [hard, open] = [today()?.hard ?? false, livePanel("wordle", "wordle")?.screen];
  const about =
    hard && open && !open.hard ? t("It starts with your next game.") : t("Every guess must use all that was revealed.");
  return serverSwitch(t("Hard mode"), about, hard, "hardmode on", "hardmode off");
}

const REMIND_AT = /^wordle remind (\d\d:\d\d) /;
const HOURS = Array.from({ length: 48 }, (_, half) => `${String(half >> 1).padStart(2, "0")}:${half % 2 ? 30 : "00"}`);

/** It is shown and sent in this browser's zone, whichever zone it was chosen in. */
function reminderHour() {
  const at = today()?.reminder_at;
  if (!at) return null;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const sent = unanswered().map((frame) => REMIND_AT.exec(frame.command ?? "")?.[1]);
  const value = sent.findLast(Boolean) ?? new Date(at * 1000).toTimeString().slice(0, 5);
  /** @param {Event & {target: HTMLSelectElement}} event */
  const oninput = (event) => change(`wordle remind ${event.target.value} ${zone}`, "hour");
  const hours = [...new Set([...HOURS, value])].sort();
  return [
    h(
      "div.row.spread.hour",
      {},
      h("label", { for: "reminder-hour" }, t("Remind me at"), " ", h("small", {}, zone?.replaceAll("_", " "))),
      h(
        "select",
        { id: "reminder-hour", value, oninput },
        hours.map((hour) => h("option", { selected: hour === value }, hour)),
      ),
    ),
    refusalAt("hour"),
  ];
}

export function applySettings() {
  const root = document.documentElement.classList;
  applyTheme();
  root.toggle("colourblind", position(today()?.colourblind ?? false, "colourblind on", "colourblind off"));
}

export function openSettings() {
  /** @param {boolean} dark */
  const changeTheme = (dark) => {
    chooseTheme(dark);
    redraw();
  };
  const theirs = () => [
    serverSwitch(
      t("Orange and blue tiles"),
      t("Easier to tell apart than green and yellow."),
      today()?.colourblind ?? false,
      "colourblind on",
      "colourblind off",
    ),
    state.page.on.includes("wordle") && [
      hardModeSwitch(),
      serverSwitch(
        t("Streak reminder"),
        t("A private message when your streak is about to lapse."),
        today()?.reminded ?? false,
        "wordle remind on",
        "wordle remind off",
      ),
      reminderHour(),
    ],
    h(
      "div.row.spread",
      {},
      h("span", {}, t("You are {name}.", { name: state.you?.name ?? "" })),
      !isScreen && h("button.small", { onclick: () => askForName(false) }, t("Change your name")),
    ),
  ];
  const draw = () => [
    !isScreen && [navigation("tiles", closeDialog), h("h3.unseen", {}, t("Settings"))],
    toggle(t("Dark theme"), "", isDark(), changeTheme),
    !state.shut && theirs(),
  ];
  openDialog({ title: isScreen ? t("Settings") : t("Menu"), draw });
}
