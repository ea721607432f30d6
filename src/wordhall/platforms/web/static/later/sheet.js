// What Help, Leaderboards, Profile and Staff are made of: tabs over a column of boxes, drawn from something that is fetched.

import { h } from "../dom.js";
import { ask } from "../http.js";
import { redraw, state } from "../state.js";
import { t } from "../words.js";

/** @import {Child} from "../types.js" */

/** @param {string} name @param {[string, string][]} tabs Each one's address and label. @param {string} open @param {Child} content */
export const sheet = (name, tabs, open, content) =>
  h(
    "div.sheet",
    {},
    tabs.length > 0 &&
      h(
        "nav.tabs",
        { "aria-label": t("Sections") },
        tabs.map(([tab, label]) =>
          h("a", { href: `#${name}${tab && "/"}${tab}`, "aria-current": tab === open ? "page" : null }, label),
        ),
      ),
    h("div.scrolls", { key: open, tabindex: 0 }, h("div.boxes", {}, content)),
  );

/** @param {Child} title @param {Child[]} content */
export const box = (title, ...content) => h("section.box", {}, h("h2", {}, title), content);

/** @param {Child} text */
export const quiet = (text) => h("p.quiet", {}, text);

/** @param {string} name */
export const titleOf = (name) => state.page.games.find((game) => game.name === name)?.title ?? name;

/**
 * Something from the server, fetched again when its address or `state.revision` changes. What was there stays in view
 * meanwhile, unless it was another player's or the server now refuses it.
 * @template D
 */
export class Fetched {
  /** @type {D | null} */
  data = null;
  #why = "";
  #wanted = "";
  #owner = "";
  #busy = false;

  /** @param {() => string} path */
  constructor(path) {
    this.path = path;
  }

  /** @param {(data: D) => Child} draw @returns {Child} */
  show(draw) {
    const owner = `${state.you?.who} ${state.you?.role}`;
    if (owner !== this.#owner) [this.#owner, this.data, this.#why] = [owner, null, ""];
    const wanted = `${owner} ${state.revision} ${this.path()}`;
    if (wanted !== this.#wanted && !this.#busy) this.#fetch(wanted);
    if (this.data) return draw(this.data);
    if (!this.#why) return h("p.sending", {}, t("Loading…"));
    return h(
      "div.door",
      {},
      h("p", { role: "alert" }, this.#why),
      h("button", { "aria-busy": this.#busy, onclick: refresh }, t("Try again")),
    );
  }

  /** @param {string} wanted */
  async #fetch(wanted) {
    const owner = this.#owner;
    [this.#wanted, this.#busy] = [wanted, true];
    const { data, why, status } = await ask(this.path());
    const isRefused = status === 401 || status === 403;
    if (owner === this.#owner) [this.data, this.#why] = [data ?? (isRefused ? null : this.data), why];
    this.#busy = false;
    redraw();
  }
}

export function refresh() {
  state.revision++;
  redraw();
}
