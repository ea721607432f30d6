// Staff: the people and the audit log, which moderators see too, and the tabs that lead to the rest.

import { h } from "../dom.js";
import { mayModerate, roleBadge } from "../roles.js";
import { isOfficer, now, state } from "../state.js";
import { moment, t } from "../words.js";
import { input, label, typed } from "./forms.js";
import { overviewPath } from "./orders.js";
import { openPerson, sanctionTags } from "./person.js";
import { drawEconomy, drawGames, drawRooms } from "./set-up.js";
import { drawWords } from "./own-words.js";
import { box, Fetched, quiet, sheet } from "./sheet.js";

/** @import {Child} from "../types.js" */
/** @import {Member, Overview, SetUp} from "./orders.js" */
/** @typedef {[string, string, (overview: Overview) => Child]} Section Its address, its label and its content. */

/** @type {Fetched<Overview>} */
const overview = new Fetched(() => overviewPath(typed("search").trim()));

/** @param {string} tab */
export function draw(tab) {
  if (!isOfficer()) return h("div.door", {}, h("h2", {}, t("That is for staff.")));
  /** @param {(setUp: SetUp, overview: Overview) => Child} part @returns {Section[2]} */
  const ofSetUp = (part) => (data) => data.set_up && part(data.set_up, data);
  /** @type {Section[]} */
  const staffsOwn = [
    ["rooms", t("Rooms"), ofSetUp(drawRooms)],
    ["games", t("Games"), ofSetUp(drawGames)],
    ["words", t("Words"), ofSetUp(drawWords)],
    ["economy", t("Economy"), ofSetUp(drawEconomy)],
  ];
  /** @type {Section[]} */
  const sections = [["", t("People"), drawPeople], ...(state.you?.staff ? staffsOwn : []), ["log", t("Log"), drawLog]];
  const [open, , content] = sections.find(([name]) => name === tab) ?? sections[0];
  return sheet(
    "staff",
    sections.map(([name, text]) => [name, text]),
    open,
    overview.show(content),
  );
}

/** @param {Overview} overview */
const drawPeople = ({ people }) =>
  h(
    "section.box",
    {},
    h(
      "div.field",
      { role: "search" },
      label("search", t("Find somebody")),
      input("search", "", {
        type: "search",
        maxlength: 24,
        placeholder: t("The start of a name"),
        autocomplete: "off",
      }),
    ),
    h("ul.items", {}, people.toSorted((one, other) => one.name.localeCompare(other.name)).map(personRow)),
    h(
      "p.quiet",
      { role: "status" },
      !typed("search").trim()
        ? t("These are the latest visitors, the moderators and all who are under a sanction.")
        : !people.length && t("Nobody has such a name."),
    ),
  );

/** @param {Member} member */
function personRow(member) {
  const { name, who, role, sanctions, here } = member;
  const manage = { "aria-label": t("Manage {name}", { name }), onclick: () => openPerson(member) };
  return h(
    "li",
    { key: who },
    h(
      "div",
      {},
      h("b", {}, name),
      roleBadge(role),
      here && h("span.dot", { role: "img", "aria-label": t("Here now"), title: t("Here now") }),
      h("p.standing", {}, sanctionTags(sanctions)),
    ),
    (state.you?.staff || mayModerate(member)) && h("button.small", manage, t("Manage")),
  );
}

/** @param {Overview} overview */
const drawLog = ({ audit }) =>
  box(
    t("Audit log"),
    audit.length
      ? h(
          "ol.items",
          {},
          audit.map(({ at, actor, room, action }) =>
            h(
              "li",
              {},
              h("div", {}, h("b", {}, action), h("small", {}, h("bdi", {}, actor), " · ", h("bdi", {}, room))),
              h("small", {}, moment(at, now())),
            ),
          ),
        )
      : quiet(t("Staff have done nothing yet.")),
  );
