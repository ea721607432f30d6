// The page of leaderboards.

import { drawOnScreen } from "./blocks.js";
import { h, patch, room, roomPath } from "./dom.js";
import { ask } from "./http.js";
import { navigation } from "./navigation.js";
import { state } from "./state.js";
import "./theme.js";
import { t, useLanguage } from "./words.js";

/** @import {Block} from "./types.js" */

const [{ data: page }, { data: me }] = await Promise.all([ask(`${roomPath}/page.json`), ask(`${roomPath}/me.json`)]);
[state.page, state.you] = [page ?? state.page, me?.you ?? null];
useLanguage(state.page.language, state.page.words);
const { data: tables, why } = await ask(`${roomPath}/leaderboards.json`);
/** @type {{game: string, views: Block[][]}[] | undefined} */
const boards = tables?.boards;
document.title = [t("Leaderboards"), page?.hall].filter(Boolean).join(" · ");
patch(document.body, [
  h(
    "header.page",
    {},
    h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 }),
    h("h1", {}, t("Leaderboards")),
    h("a.chip", { href: roomPath }, t("Back to #{room}", { room })),
  ),
  navigation("row"),
  h(
    "main",
    { id: "boards" },
    boards?.map((board) => h("section", {}, h("h2", {}, board.game), drawOnScreen(board.views.flat()))) ??
      h("p", { role: "alert" }, why),
  ),
]);
