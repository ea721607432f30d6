// Small pieces that several screens use.

import { h } from "./dom.js";
import { now } from "./state.js";
import { listed, t } from "./words.js";

/** @import {Child} from "./types.js" */

const ICONS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  data: "M6 3h8l4 4v14H6zM9 12h6M9 16h6",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  help: "M12 2.5a9.5 9.5 0 100 19 9.5 9.5 0 000-19M9.2 9.5a2.8 2.8 0 114.2 2.4c-.9.6-1.4 1-1.4 2M12 17v.1",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11.5a.5.5 0 100 1 .5.5 0 000-1M12 11.5a.5.5 0 100 1 .5.5 0 000-1M19 11.5a.5.5 0 100 1 .5.5 0 000-1",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4.5 20.5c1-7 14-7 15 0",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4M9 15a2 2 0 100 4 2 2 0 000-4",
  shield: "M12 3l7.5 3v6c0 4.5-3 7.5-7.5 9-4.5-1.5-7.5-4.5-7.5-9V6z",
  trophy: "M8 4h8v6a4 4 0 01-8 0zM8 6H4c0 3 1.5 5 4 5M16 6h4c0 3-1.5 5-4 5M12 14v5M8 20h8",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {keyof typeof ICONS} name @param {string} label @param {object} props @param {Child} [more] */
export const iconButton = (name, label, props, more) =>
  h(
    "href" in props ? "a.icon-button" : "button.icon-button",
    { "aria-label": label, title: label, ...props },
    icon(name),
    more,
  );

/** @param {number} until @param {string} label @param {number} [urgentAt] Seconds left. */
export function countdown(until, label, urgentAt = 15) {
  const left = Math.max(0, Math.ceil(until - now()));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const parts = hours ? [hours, minutes, left % 60] : [minutes, left % 60];
  const time = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
  return h(
    "span.countdown",
    { role: "timer", class: left <= urgentAt && "urgent" },
    h("small", {}, label),
    " ",
    h("b", {}, time),
  );
}

/** @param {string} label @param {string} about @param {boolean} on @param {(on: boolean) => void} change @param {boolean} [busy] */
export const toggle = (label, about, on, change, busy) =>
  h(
    "button.switch",
    { role: "switch", "aria-checked": on, "aria-busy": busy, onclick: () => change(!on) },
    h("span", {}, h("b", {}, label), h("small", {}, about)),
    h("i", { "aria-hidden": true }),
  );

/** @param {string} word @param {string} [colours] One of G, Y and B for each letter, or else they are plain dice. */
export const wordTiles = (word, colours = "") =>
  h(
    "span.word-tiles",
    { "aria-hidden": true },
    [...word].map((letter, index) => h("span", { class: colours[index] }, letter)),
  );

/** @param {string} name @param {boolean} [you] */
export const nameOf = (name, you = false) =>
  h("bdi", { class: you && "you" }, you ? t("{name} (you)", { name }) : name);

/** @param {number} played @param {string | number} won @param {number} streak @param {number} best */
export function figures(played, won, streak, best) {
  /** @param {string} label @param {string | number} value */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h(
    "dl.figures",
    {},
    figure(t("Played"), played),
    figure(t("Won"), won),
    figure(t("Streak"), streak),
    figure(t("Best streak"), best),
  );
}

/** Nothing if nobody has. @param {{name: string, you: boolean, won: boolean}[]} players */
export function whoWon(players) {
  const winners = players.filter((player) => player.won);
  if (winners.length > 1) return t("{players} tied.", { players: listed(winners.map((player) => player.name)) });
  if (!winners.length) return "";
  return winners[0].you ? t("You won!") : t("{player} won!", { player: winners[0].name });
}

/** @param {string} text @returns {Promise<boolean>} */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard API is missing on plain HTTP beyond localhost.
    const holder = Object.assign(document.createElement("textarea"), { className: "unseen", value: text });
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    (document.querySelector("dialog[open]") ?? document.body).append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused?.focus();
    return copied;
  }
}
