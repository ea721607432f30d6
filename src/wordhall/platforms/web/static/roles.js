// Staff and moderators: their badge, and the way to their menu.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { couldNotLoad, load } from "./later.js";
import { icon } from "./parts.js";
import { isOfficer, state } from "./state.js";
import { t } from "./words.js";

/** @import {Line, Person} from "./types.js" */

/** A name is only ever text, so none can have a drawing or a filled box. @param {Person["role"]} role */
export const roleBadge = (role) =>
  role !== "player" && h("span.role", { class: role }, icon("shield"), role === "staff" ? t("staff") : t("moderator"));

/** The server decides. This only keeps buttons from those who could not use them. @param {Person} person */
export const mayModerate = ({ who, role }) =>
  who !== state.you?.who && (state.you?.role === "staff" || (isOfficer() && role === "player"));

/** @param {Person} person @param {Line} [line] */
export async function moderate(person, line) {
  const menu = await load(() => import("./later/person.js"));
  if (menu) menu.openPerson(person, line);
  else openDialog({ title: person.name, draw: couldNotLoad });
}
