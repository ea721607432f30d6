// The screen of a game that has no module of its own. It is drawn from its blocks, and played through its buttons.

import { note, noted } from "./actions.js";
import { drawOnScreen } from "./blocks.js";
import { request } from "./connection.js";
import { askFirst, openDialog } from "./dialog.js";
import { h, room } from "./dom.js";
import { banner, card, starter } from "./layout.js";
import { shareButton } from "./share.js";
import { redraw, route, state } from "./state.js";
import { draft, setDraft } from "./storage.js";
import { t } from "./words.js";

/** @import {Block, ButtonBlock, Game, Panel} from "./types.js" */

/** The last thing that a game said to the room is all that is left of a finished one. @param {string} name */
const lastWord = (name) => `last word ${room} ${name}`;

/** @param {string} name @param {{view: Block[], mine: boolean, private: boolean}} post @param {boolean} isNews */
export function heard(name, { view, mine, private: inPrivate }, isNews) {
  const prose = view.filter((block) => block.block === "text");
  if (!mine && !inPrivate) setDraft(lastWord(name), JSON.stringify(prose));
  else if (isNews && route().game?.name === name) noted({ accepted: true, view });
}

/** @param {Game} game */
const panelsOf = (game) =>
  [...(state.panels?.values() ?? [])].filter((panel) => panel.game === game.name && panel.view?.length);

/** @param {Game} game */
export function draw(game) {
  const panels = panelsOf(game);
  const shortcuts = h(
    "div.row",
    {},
    game.shortcuts.map((each) =>
      h("button.small", { onclick: () => showAnswer(each.label, each.command) }, each.label),
    ),
  );
  /** @type {Block[]} */
  const ending = JSON.parse(draft(lastWord(game.name)) || "[]");
  const before = [
    ending.length ? h("div.blocks.warning", { role: "status" }, drawOnScreen(ending)) : h("p", {}, game.summary),
    game.staff && !state.you?.staff
      ? h("p.quiet", {}, t("Staff can start it in this room."))
      : starter(game, t("Play")),
    shortcuts,
  ];
  return card(
    { title: game.title, banner: !panels.length && banner(game) },
    panels.length ? panels.map(inPlay) : before,
  );
}

/** @param {string} title @param {string} command */
async function showAnswer(title, command) {
  const answer = await request({ command });
  if (answer.accepted && answer.view.length) openDialog({ title, draw: () => drawOnScreen(answer.view) });
  else noted(answer);
}

/** @param {Panel} panel */
function inPlay(panel) {
  const view = panel.view ?? [];
  const buttons = view.flatMap((block) => (block.block === "button" ? [block] : []));
  const entry = buttons.find((button) => button.game);
  return h(
    "div.blocks",
    { key: panel.key },
    h("div.blocks", { "aria-live": "polite" }, drawOnScreen(view)),
    entry && field(panel, entry),
    h(
      "div.row",
      {},
      buttons.filter((button) => !button.game).map((button) => commandButton(panel, button)),
    ),
  );
}

/** @param {Panel} panel @param {ButtonBlock} entry */
function field(panel, entry) {
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = draft(panel.key).trim();
    if (!text) return note(t("Type something first."), true);
    // Emptied at once, so that a quick player's next answer is not wiped when this one is accepted.
    setDraft(panel.key, "");
    note(null);
    const answer = await request({ text, game: entry.game, private: entry.private });
    if (answer.accepted) return;
    if (!draft(panel.key)) setDraft(panel.key, text);
    noted(answer);
  };
  /** @param {Event & {target: HTMLInputElement}} event */
  const oninput = (event) => {
    setDraft(panel.key, event.target.value);
    redraw();
  };
  const props = {
    value: draft(panel.key),
    "aria-label": entry.label,
    placeholder: entry.label,
    maxlength: 500,
    autocapitalize: "none",
    oninput,
  };
  return h(
    "form.row.answer",
    { autocomplete: "off", onsubmit },
    h("input.typed-here", props),
    h("button.primary", {}, t("Enter")),
  );
}

/** @param {Panel} panel @param {ButtonBlock} button */
function commandButton(panel, { label, command, copy }) {
  if (copy) return shareButton(label, copy);
  // Without a name, wordquit could end another of the player's games.
  const aimed = command === "wordquit" ? `wordquit ${panel.game}` : command;
  const press = () =>
    state.panels?.has(panel.key) ? request({ command: aimed }).then(noted) : note(t("That game is over."), true);
  const isFinal = state.page.asksFirst.some((name) => `${command} `.startsWith(`${name} `));
  return h(
    "button.small",
    {
      onclick: isFinal
        ? () => askFirst(t("Are you sure?"), t("This ends the game, and cannot be undone."), label, press)
        : press,
    },
    label,
  );
}

/** @param {Game} game */
export const rules = (game) => h("p", {}, game.summary);

/** @param {Game} game */
export const playing = (game) =>
  panelsOf(game)
    .filter((panel) => panel.shared)
    .map(() => ({ title: game.title, link: `#${game.name}`, players: [] }));
