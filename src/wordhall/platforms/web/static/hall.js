// Starts the page, and takes in what the server sends.

import { note, noted } from "./actions.js";
import { heard } from "./any-game.js";
import { closeDrawer, historyIsOver, lineAnswered, posted, said } from "./chat.js";
import { connect } from "./connection.js";
import { leaveDialog } from "./dialog.js";
import { find, roomPath } from "./dom.js";
import { hasModule, nowPlaying } from "./modules.js";
import { askForName } from "./naming.js";
import { drawPage } from "./shell.js";
import { drawWith, redraw, route, state } from "./state.js";
import { t, useLanguage } from "./words.js";

/** @import {Answer, Block, Panel} from "./types.js" */

const NEWS_LIFE = 8000;
const PAGE_PATIENCE = 20_000;
let newsTimer = 0;

/** @param {{whole: boolean, gone: string[], panels: Panel[]}} change */
function takePanels({ whole, gone, panels }) {
  const before = state.panels && nowPlaying().map((each) => each.link);
  state.panels = whole || !state.panels ? new Map() : state.panels;
  for (const key of gone) state.panels.delete(key);
  for (const panel of panels) state.panels.set(panel.key, panel);
  if (!nowPlaying().some((each) => each.link === state.news?.link)) state.news = null;
  // Somebody else's game is announced, and never takes the place of what the player is looking at.
  const begun = before && nowPlaying().find((each) => !before.includes(each.link) && each.link !== location.hash);
  if (!begun || !route().game) return;
  state.news = { text: t("{game} is on. Join in!", { game: begun.title }), link: begun.link };
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (state.news = null), NEWS_LIFE);
}

/** @param {{key: string, view: Block[], game: string | null, private: boolean, mine: boolean}} post */
function takePost(post) {
  const isNews = posted(post);
  if (post.game && !hasModule(post.game)) heard(post.game, post, isNews);
}

/** @param {{frame: any, answer: Answer}} late */
function takeLateAnswer({ frame, answer }) {
  if (frame.text && !frame.game) lineAnswered(frame, answer);
  else if (frame.move || !answer.accepted) noted(answer);
}

/** @param {{language: string, on: string[]}} settings */
function takeSettings({ language, on }) {
  state.page.on = on;
  const hasNewGame = on.some((name) => !state.page.games.some((game) => game.name === name));
  if (hasNewGame || language !== state.page.language) loadPage();
}

async function loadPage() {
  for (;;) {
    const page = await fetch(`${roomPath}/page.json`, { signal: AbortSignal.timeout(PAGE_PATIENCE) })
      .then((answer) => (answer.ok ? answer.json() : null))
      .catch(() => null);
    if (page) {
      [state.page, state.trouble] = [page, ""];
      useLanguage(state.page.language, state.page.words);
      return redraw();
    }
    state.trouble = t("The hall can't be reached.");
    drawPage();
    await new Promise((resume) => setTimeout(resume, 3000));
  }
}

addEventListener("hashchange", () => {
  state.news = null;
  note(null);
  leaveDialog();
  closeDrawer();
  queueMicrotask(() => find("main")?.focus());
});

await loadPage();
drawWith(drawPage);
drawPage();
// The clocks are part of the page, and a redraw changes only what differs.
setInterval(() => document.hidden || redraw(), 250);
connect({
  nameless: () => askForName(true),
  hello(hello) {
    state.you = hello.you;
    takeSettings(hello);
  },
  settings: takeSettings,
  ready: historyIsOver,
  people: ({ people }) => (state.people = people),
  came: ({ person }) => (state.people = [...state.people.filter(({ name }) => name !== person.name), person]),
  left: (gone) => (state.people = state.people.filter(({ name }) => name !== gone.name)),
  panels: takePanels,
  chat: said,
  post: takePost,
  lateAnswer: takeLateAnswer,
});
