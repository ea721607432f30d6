// The menu, with the player's switches. All but the theme belong to the player.

import { drawView } from "./blocks.js";
import { request, unanswered } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h, isScreen } from "./dom.js";
import { askForName } from "./naming.js";
import { navigation } from "./navigation.js";
import { toggle } from "./parts.js";
import { livePanel, panelOf, redraw, state } from "./state.js";
import { applyTheme, chooseTheme, isDark } from "./theme.js";
import { t } from "./words.js";

/** @returns {import("./games/wordle/solo.js").Today | undefined} */
const today = () => panelOf("wordle", "wordle.today")?.screen;

/** A switch shows where it was put while the server is still being told. @param {boolean} stored @param {string} on @param {string} off */
function position(stored, on, off) {
  const latest = unanswered().findLast((frame) => frame.command === on || frame.command === off);
  return latest ? latest.command === on : stored;
}

/** @type {{command: string, view: import("./types.js").Block[]} | null} */
let refusal = null;

/** @param {string} label @param {string} about @param {boolean} stored @param {string} on @param {string} off The commands. */
export function serverSwitch(label, about, stored, on, off) {
  /** @param {boolean} wanted */
  const change = async (wanted) => {
    const answer = await request({ command: wanted ? on : off });
    refusal = answer.accepted ? null : { command: on, view: answer.view };
  };
  return [
    toggle(label, about, position(stored, on, off), change),
    refusal?.command === on && h("div.refusal", { role: "alert" }, drawView(refusal.view)),
  ];
}

export function hardModeSwitch() {
  const [hard, open] = [today()?.hard ?? false, livePanel("wordle", "wordle")?.screen];
  const about =
    hard && open && !open.hard ? t("It starts with your next game.") : t("Every guess must use all that was revealed.");
  return serverSwitch(t("Hard mode"), about, hard, "hardmode on", "hardmode off");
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
