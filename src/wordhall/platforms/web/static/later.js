// What is under later/ is fetched when it is first wanted, so that a first visit does not pay for it.

import { h } from "./dom.js";
import { redraw } from "./state.js";
import { t } from "./words.js";

/** @import {Child} from "./types.js" */
/** @typedef {{draw: (tab: string) => Child}} Sheet A screen that is no game. */

/** By the name that each has in the address. @type {Map<string, {title: () => string, module: () => Promise<Sheet>}>} */
export const SHEETS = new Map([
  ["help", { title: () => t("Help"), module: () => /** @type {Promise<Sheet>} */ (import("./later/help.js")) }],
  ["leaderboards", { title: () => t("Leaderboards"), module: () => import("./later/leaderboards.js") }],
  ["profile", { title: () => t("Profile"), module: () => import("./later/profile.js") }],
  ["staff", { title: () => t("Staff"), module: () => import("./later/staff.js") }],
]);

/** @type {Promise<unknown> | undefined} */
let styles;
/** Nothing while it is on its way, and null if it never came. @type {Map<string, Sheet | null | undefined>} */
const loaded = new Map();

/** @template M @param {() => Promise<M>} module @returns {Promise<M | null>} */
export function load(module) {
  styles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: "/static/later/sheets.css", onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  return Promise.all([module(), styles]).then(
    ([arrived]) => arrived,
    () => null,
  );
}

/** A browser does not fetch a module again that it once failed to, so only a reload helps. */
export const couldNotLoad = () =>
  h(
    "div.door",
    {},
    h("p", { role: "alert" }, t("The hall can't be reached.")),
    h("button", { onclick: () => location.reload() }, t("Try again")),
  );

/** @param {string} name @param {string} tab */
export function drawSheet(name, tab) {
  const [sheet, wanted] = [loaded.get(name), SHEETS.get(name)];
  if (wanted && !loaded.has(name)) {
    loaded.set(name, undefined);
    load(wanted.module).then((arrived) => {
      loaded.set(name, arrived);
      redraw();
    });
  }
  return sheet ? sheet.draw(tab) : sheet === null ? couldNotLoad() : h("p.sending.opening", {}, t("Loading…"));
}
