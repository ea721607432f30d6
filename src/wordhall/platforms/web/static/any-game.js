// The screen of a game that has no module of its own. It is drawn from its blocks, and played through its buttons.

import { note, noted } from "./actions.js";
import { drawView } from "./blocks.js";
import { request } from "./connection.js";
import { askFirst, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { banner, card, starter } from "./layout.js";
import { shareButton } from "./share.js";
import { redraw, state } from "./state.js";
import { draft, setDraft } from "./storage.js";
import { t } from "./words.js";

/** @import {Block, ButtonBlock, Game, Panel} from "./types.js" */

/** The last thing that each game said to the room, which is all that is left of a finished one. @type {Map<string, Block[]>} */
export const lastSaid = new Map();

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
  const before = [
    h("p", {}, game.summary),
    h("div.blocks", {}, drawView(lastSaid.get(game.name) ?? [])),
    starter(game, t("Play")),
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
  if (answer.accepted && answer.view.length) openDialog({ title, draw: () => drawView(answer.view) });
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
    h("div.blocks", { "aria-live": "polite" }, drawView(view)),
    entry && field(panel, entry),
    h("div.row", {}, buttons.filter((button) => !button.game).map(commandButton)),
  );
}

/** @param {Panel} panel @param {ButtonBlock} entry */
function field(panel, entry) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = draft(panel.key).trim();
    if (text)
      request({ text, game: entry.game, private: entry.private }, panel.key).then(
        (answer) => answer.accepted || noted(answer),
      );
    else note(t("Type something first."), true);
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
    "form.row",
    { autocomplete: "off", onsubmit },
    h("input.typed-here", props),
    h("button.primary", {}, t("Enter")),
  );
}

/** @param {ButtonBlock} button */
function commandButton({ label, command, copy }) {
  if (copy) return shareButton(label, copy);
  const press = () => request({ command }).then(noted);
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
