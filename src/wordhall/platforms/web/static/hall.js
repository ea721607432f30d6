// Starts the page, and takes in what the server sends.

import { note, noted } from "./actions.js";
import { heard } from "./any-game.js";
import { historyBegins, historyIsOver, posted, redrawLines, removeAllOf, removeLine, said } from "./chat-log.js";
import { closeDrawer, lineAnswered } from "./chat.js";
import { connect } from "./connection.js";
import { closeDialog, isDialogOpen, leaveDialog } from "./dialog.js";
import { find, isScreen, nameRoom, roomPath } from "./dom.js";
import { erased, forgetPlayer, NAMED, shut, signedOut } from "./door.js";
import { followTournament } from "./following.js";
import { ask } from "./http.js";
import { hasModule, nowPlaying } from "./modules.js";
import { askForCode, askForName, hasJoined } from "./naming.js";
import { openInvitation } from "./rooms.js";
import { drawPage } from "./shell.js";
import { drawWith, redraw, route, state } from "./state.js";
import { recall, remember } from "./storage.js";
import { t, useLanguage } from "./words.js";

/** @import {Answer, Block, Door, Panel, Person} from "./types.js" */

const NEWS_LIFE = 8000;
const GONE = 410;
let newsTimer = 0;
/** What the address asked for, until the hall has said who this is. @type {{name: string, tab: string} | null} */
let errand = null;

/** @param {{whole: boolean, gone: string[], panels: Panel[]}} change */
function takePanels({ whole, gone, panels }) {
  const before = state.panels && nowPlaying().map((each) => each.link);
  state.panels = whole || !state.panels ? new Map() : state.panels;
  for (const key of gone) state.panels.delete(key);
  for (const panel of panels) state.panels.set(panel.key, panel);
  followTournament();
  if (!nowPlaying().some((each) => each.link === state.news?.link)) state.news = null;
  // A screen is opened in order to play what is on.
  const wanted = isScreen && !route().name && nowPlaying().find((each) => !before?.includes(each.link));
  // This fires no `hashchange`, which would close the rules that are about to open.
  if (wanted) return history.replaceState(null, "", wanted.link);
  // Somebody else's game is announced, and never takes the place of what the player is looking at.
  const begun = before && nowPlaying().find((each) => !before.includes(each.link) && each.link !== location.hash);
  if (!begun || !route().game) return;
  state.news = { text: t("{game} is on. Join in!", { game: begun.title }), link: begun.link };
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (state.news = null), NEWS_LIFE);
}

/** @typedef {[who: string, name: string, role: Person["role"]]} Entry */

/** @param {Entry} entry @returns {Person} */
const personFrom = ([who, name, role]) => ({ who, name, role });

/** @param {{came: Entry[], left: string[]}} news */
function takeMoves({ came, left }) {
  const changed = new Set([...left, ...came.map(([who]) => who)]);
  state.people = [...state.people.filter(({ who }) => !changed.has(who)), ...came.map(personFrom)];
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
  state.revision++;
  const hasNewGame = on.some((name) => !state.page.games.some((game) => game.name === name));
  if (hasNewGame || language !== state.page.language) loadPage();
}

/** @param {{you: Person} & Partial<Pick<typeof state, "muted" | "invitation" | "private">>} frame */
function takeYou({ you, muted = null, invitation = null, private: isPrivate = false }) {
  if (state.you && state.you.who !== you.who) forgetPlayer();
  const roleBefore = state.you?.role;
  Object.assign(state, { you: { ...you, staff: you.role === "staff" }, muted, invitation, private: isPrivate });
  state.revision++;
  if (roleBefore !== you.role) redrawLines();
}

/** A code is a secret, so it leaves the address bar and the history at once. */
function noteErrand() {
  const { name, tab } = route();
  if (isScreen || (name !== "sign-in" && name !== "invite")) return;
  errand = { name, tab };
  history.replaceState(null, "", location.pathname);
}

/** @returns {boolean} Whether it has opened a dialog. */
function runErrand() {
  const [signsIn, invites] = [errand?.name === "sign-in", errand?.name === "invite" && !state.shut && state.you];
  if (signsIn) askForCode(errand?.tab);
  else if (invites) openInvitation();
  errand = null;
  return Boolean(signsIn || invites);
}

/** @param {{why: string}} refusal */
function takeNameless({ why }) {
  // After an erasure, the page has said so already.
  if (!state.shut?.nameless && (state.you || recall(NAMED))) signedOut(why);
  if (!state.shut?.nameless) state.shut = null;
  if (!runErrand() && !state.shut) askForName(true);
}

/** @param {Door} door */
function takeShut(door) {
  if (!state.shut) closeDialog();
  shut(door);
  runErrand();
}

async function loadPage() {
  for (;;) {
    const { data: page, status, why } = await ask(`${roomPath}/page.json`);
    if (status === GONE) return shut({ why, forGood: true });
    if (page) {
      [state.page, state.trouble] = [page, ""];
      nameRoom(page.room);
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
  state.revision++;
  note(null);
  leaveDialog();
  closeDrawer();
  noteErrand();
  if (state.you || state.shut || isDialogOpen()) runErrand();
  queueMicrotask(() => find("main")?.focus());
});

noteErrand();
await loadPage();
drawWith(drawPage);
drawPage();
// The clocks are part of the page, and a redraw changes only what differs.
setInterval(() => document.hidden || redraw(), 250);
if (!state.shut)
  connect({
    shut: takeShut,
    you: takeYou,
    nameless: takeNameless,
    erased,
    hello(hello) {
      takeYou(hello);
      takeSettings(hello);
      if (isScreen) return;
      remember(NAMED, "yes");
      hasJoined();
      // The history follows, and needs its logs to be on the page.
      drawPage();
      historyBegins(hello.run);
      runErrand();
    },
    settings: takeSettings,
    ready: historyIsOver,
    people: ({ people }) => (state.people = people.map(personFrom)),
    moved: takeMoves,
    panels: takePanels,
    chat: said,
    removed: removeAllOf,
    removed_line: removeLine,
    post: takePost,
    lateAnswer: takeLateAnswer,
  });
