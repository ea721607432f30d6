// The Leaderboards screen as a page of its own, which can be read without joining the hall.

import { h, patch, room, roomPath } from "./dom.js";
import { ask } from "./http.js";
import { couldNotLoad, drawSheet } from "./later.js";
import { navigation } from "./navigation.js";
import { drawWith, redraw, state } from "./state.js";
import "./theme.js";
import { t, useLanguage } from "./words.js";

/** @type {() => import("./types.js").Child} */
let stage = () => h("p.sending.opening", {}, t("Loading…"));

drawWith(() => {
  document.title = [t("Leaderboards"), state.page.hall].filter(Boolean).join(" · ");
  patch(document.body, [
    h(
      "header.page",
      {},
      h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 }),
      h("h1", {}, t("Leaderboards")),
      h("a.chip", { href: roomPath }, t("Back to #{room}", { room })),
    ),
    navigation("row"),
    h("main", {}, stage()),
  ]);
});
addEventListener("hashchange", redraw);
redraw();

const [{ data: page }, { data: me }] = await Promise.all([ask(`${roomPath}/page.json`), ask(`${roomPath}/me.json`)]);
[state.page, state.you] = [page ?? state.page, me?.you ?? null];
useLanguage(state.page.language, state.page.words);
stage = page ? () => drawSheet("leaderboards", "") : couldNotLoad;
redraw();
