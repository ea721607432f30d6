// The page around the screens: the header, the stage, the chat and the dialog.

import { chatButton, coversTheGame, drawChat } from "./chat.js";
import { closeDialog, drawDialog, isDialogOpen, openDialog, showDialog } from "./dialog.js";
import { h, isScreen, patch, room, roomPath } from "./dom.js";
import { drawDoor } from "./door.js";
import { drawHome } from "./home.js";
import { moduleOf } from "./modules.js";
import { iconButton } from "./parts.js";
import { openRooms } from "./rooms.js";
import { applySettings, openSettings } from "./settings.js";
import { route, state } from "./state.js";
import { recall, remember } from "./storage.js";
import { t } from "./words.js";

/** @import {Game} from "./types.js" */

/** @param {Game} game */
function openRules(game) {
  remember(`rules ${game.name}`, "read");
  const draw = () => [moduleOf(game).rules(game), h("button.primary.way-out", { onclick: closeDialog }, t("Got it"))];
  openDialog({ title: t("How to play {game}", { game: game.title }), draw });
}

/** It lies over the title, where it hides nothing of a game. */
function toast() {
  const { news, trouble } = state;
  return h(
    "div.toast",
    { role: "status" },
    trouble ? h("p", {}, trouble) : news && h("a", { href: news.link }, news.text),
  );
}

/** @param {Game} [game] */
function header(game) {
  const title = game
    ? [iconButton("back", t("All games"), { href: "#" }), h("h1", {}, game.title)]
    : [
        h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 }),
        h("h1.hall-name", {}, state.page.hall || "Wordhall"),
      ];
  return h(
    "header.page",
    { inert: coversTheGame() },
    title,
    isScreen
      ? state.page.room && h("span.chip", { class: game && "roomy" }, `#${room}`)
      : h("button.chip", { class: game && "roomy", title: t("Go to another room"), onclick: openRooms }, `#${room}`),
    game
      ? iconButton("help", t("How to play"), { onclick: () => openRules(game) })
      : !isScreen && iconButton("trophy", t("Leaderboards"), { href: `${roomPath}/leaderboards` }),
    iconButton("settings", t("Settings"), { onclick: openSettings }),
    !isScreen && chatButton(),
    toast(),
  );
}

export function drawPage() {
  const { game, tab } = state.shut ? { game: undefined, tab: "" } : route();
  const isOn = game && state.page.on.includes(game.name);
  if (isOn && state.panels && !recall(`rules ${game.name}`) && !isDialogOpen()) openRules(game);
  const title = [game?.title, state.page.room && `#${room}`, state.page.hall || "Wordhall"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  applySettings();
  const waiting = !isDialogOpen() && h("p.sending.opening", {}, t("Opening the hall…"));
  document.body.classList.toggle("no-chat", isScreen);
  const screen = state.shut
    ? drawDoor(state.shut)
    : !state.panels
      ? waiting
      : game
        ? moduleOf(game).draw(game, tab)
        : drawHome();
  patch(document.body, [
    header(game),
    h("main", { key: game?.name, tabindex: -1, inert: coversTheGame() }, screen),
    !isScreen && drawChat(),
    drawDialog(),
  ]);
  showDialog();
}
