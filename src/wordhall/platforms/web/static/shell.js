// The page around the screens: the header, the stage, the chat and the dialog.

import { chatButton, coversTheGame, drawChat } from "./chat.js";
import { drawDialog, isDialogOpen, showDialog } from "./dialog.js";
import { h, isScreen, patch, room } from "./dom.js";
import { drawDoor } from "./door.js";
import { drawHome } from "./home.js";
import { drawSheet, SHEETS } from "./later.js";
import { moduleOf } from "./modules.js";
import { navigation } from "./navigation.js";
import { icon, iconButton } from "./parts.js";
import { openRooms } from "./rooms.js";
import { openRules } from "./rules.js";
import { applySettings, openSettings } from "./settings.js";
import { route, state } from "./state.js";
import { recall } from "./storage.js";
import { t } from "./words.js";

/** @import {Game} from "./types.js" */

const hasChat = () => !isScreen && !state.shut;

/** It lies over the title, where it hides nothing of a game. */
function toast() {
  const { news, trouble } = state;
  return h(
    "div.toast",
    { role: "status" },
    trouble ? h("p", {}, trouble) : news && h("a", { href: news.link }, news.text),
  );
}

/** @param {boolean} roomy It gives way on a narrow screen. */
function roomChip(roomy) {
  const look = { class: roomy && "roomy" };
  if (isScreen) return state.page.room && h("span.chip", look, `#${room}`);
  const lock = state.private && h("span", { role: "img", "aria-label": t("Private room") }, icon("lock"));
  return h("button.chip", { ...look, title: t("Go to another room"), onclick: openRooms }, lock, `#${room}`);
}

/** @param {string} [heading] Of any screen but Home. @param {Game} [game] */
function header(heading, game) {
  const title = heading
    ? [iconButton("back", t("All games"), { href: "#" }), h("h1", {}, heading)]
    : [
        h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 }),
        h("h1.hall-name", {}, state.page.hall || "Wordhall"),
      ];
  const isNamedForRoom = isScreen && !heading && state.page.hall === `#${room}`;
  return h(
    "header.page",
    { inert: coversTheGame() },
    title,
    !isScreen && navigation("links"),
    !isNamedForRoom && roomChip(Boolean(game)),
    game && iconButton("help", t("How to play"), { onclick: () => openRules(game) }),
    !heading && hasChat() && iconButton("trophy", t("Leaderboards"), { href: "#leaderboards" }),
    isScreen
      ? iconButton("settings", t("Settings"), { onclick: openSettings })
      : iconButton("menu", t("Menu"), { onclick: openSettings }),
    hasChat() && chatButton(),
    toast(),
  );
}

/** @param {Game | undefined} game @param {string | undefined} sheet @param {string} tab */
function stage(game, sheet, tab) {
  // Somebody who is banned can still read the help, and see and erase their data.
  if (sheet && (state.you || state.shut)) return drawSheet(sheet, tab);
  if (state.shut) return drawDoor(state.shut);
  if (!state.panels) return !isDialogOpen() && h("p.sending.opening", {}, t("Opening the hall…"));
  return game ? moduleOf(game).draw(game, tab) : drawHome();
}

export function drawPage() {
  const { name, tab, game: named } = route();
  const sheet = isScreen ? undefined : SHEETS.get(name);
  const game = state.shut || sheet ? undefined : named;
  const isOn = game && state.page.on.includes(game.name);
  if (isOn && state.panels && !recall(`rules ${game.name}`) && !isDialogOpen()) openRules(game);
  const heading = sheet?.title() ?? game?.title;
  const title = [heading, state.page.room && `#${room}`, state.page.hall || "Wordhall"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  applySettings();
  document.body.classList.toggle("no-chat", !hasChat());
  patch(document.body, [
    header(heading, game),
    h("main", { key: heading && name, tabindex: -1, inert: coversTheGame() }, stage(game, sheet && name, tab)),
    // The dialog keeps its place, and so stays open, when the chat goes.
    hasChat() ? drawChat() : ["", ""],
    drawDialog(),
  ]);
  showDialog();
}
