// What a moderator can do about one person, and what staff can do besides.

import { openDialog } from "../dialog.js";
import { h, room } from "../dom.js";
import { roleBadge } from "../roles.js";
import { now, state } from "../state.js";
import { moment, t } from "../words.js";
import { choice, confirm, fieldForm, input, isBusy, label, outcomeAt, resetForms, typed } from "./forms.js";
import { order, orderSwitch, overviewPath } from "./orders.js";
import { Fetched, quiet, titleOf } from "./sheet.js";

/** @import {Line, Person} from "../types.js" */
/** @import {Member, Overview, SetUp} from "./orders.js" */

const PLACE = "person";
const USUAL_MINUTES = "60";

/** @param {Member["sanctions"]} sanctions */
export function sanctionTags(sanctions) {
  /** @type {Record<string, string>} */
  const names = {
    muted: t("Muted"),
    kicked: t("Kicked"),
    banned: t("Banned"),
    ignored: t("Ignored"),
    disqualified: t("Disqualified"),
  };
  return Object.entries(sanctions).map(([kind, until]) => {
    const sanction = names[kind] ?? kind;
    return h(
      "span.sanction",
      {},
      until ? t("{sanction} until {time}", { sanction, time: moment(until, now()) }) : sanction,
    );
  });
}

/** @param {Person | Member} person @param {Line} [line] The one that the menu was opened from. */
export function openPerson(person, line) {
  /** @type {Member} */
  let member = { sanctions: {}, balance: 0, here: true, ...person };
  // The usual list has the latest visitors and the sanctioned. Anybody else is looked up by name.
  let search = "";
  /** @type {Fetched<Overview>} */
  const overview = new Fetched(() => overviewPath(search));
  /** @param {Overview} data */
  const menu = ({ people, set_up: setUp }) => {
    const found = people.find((each) => each.who === person.who);
    if (found) member = found;
    else search = member.name;
    const tags = sanctionTags(member.sanctions);
    return [
      h("div.standing", {}, roleBadge(member.role), tags.length ? tags : quiet(t("No sanctions."))),
      line && h("blockquote", {}, h("bdi", {}, line.text)),
      moderation(member, line, reopen, () => (line = undefined)),
      setUp && staffsPart(member, setUp),
    ];
  };
  const reopen = () =>
    openDialog({
      get title() {
        return member.name;
      },
      key: PLACE,
      draw: () => h("div.person", {}, overview.show(menu)),
    });
  resetForms(["minutes", "amount", "points"]);
  reopen();
}

/** @param {Member} member @param {Line | undefined} line @param {() => void} reopen @param {() => void} lineGone */
function moderation({ who, name, role, sanctions }, line, reopen, lineGone) {
  /** @param {string} what @param {string} done @param {object} [details] */
  const act = (what, done, details) => order(PLACE, what, { who, ...details }, done);
  const forHowLong = () => ({ minutes: Number(typed("minutes", USUAL_MINUTES)) || null });
  /** @param {string} text @param {() => unknown} onclick */
  const button = (text, onclick) => h("button", { "aria-busy": isBusy(PLACE), onclick }, text);
  /** @param {string} text @param {string} cost @param {() => unknown} go */
  const asking = (text, cost, go) => {
    const agreed = () => {
      reopen();
      go();
    };
    return button(text, () => confirm(t("Are you sure?"), cost, text, agreed, reopen));
  };
  /** @type {[string, string][]} */
  const lengths = [
    ["10", t("10 minutes")],
    [USUAL_MINUTES, t("An hour")],
    ["1440", t("A day")],
    ["10080", t("A week")],
    ["0", t("For good")],
  ];
  const length = lengths.find(([minutes]) => minutes === typed("minutes", USUAL_MINUTES))?.[1] ?? "";
  const sanctioning = [
    "muted" in sanctions
      ? button(t("Unmute"), () => act("unmute", t("They can chat again.")))
      : button(t("Mute"), () => act("mute", t("Muted. They can still play."), forHowLong())),
    "kicked" in sanctions && !("banned" in sanctions)
      ? button(t("Let back in"), () => act("unban", t("They can come back.")))
      : button(t("Kick"), () => act("kick", t("They are out of #{room} for ten minutes.", { room }))),
    "banned" in sanctions
      ? button(t("Unban"), () => act("unban", t("They can come back.")))
      : asking(t("Ban"), t("{name} is shut out of every room. How long: {length}.", { name, length }), () =>
          act("ban", t("Banned."), forHowLong()),
        ),
  ];
  const removing = [
    line &&
      asking(t("Remove this line"), t("It goes for everybody, and cannot be brought back."), async () => {
        if (await act("remove line", t("The line is gone."), { key: line.key })) lineGone();
      }),
    asking(
      t("Remove all their lines"),
      t("All that {name} has said goes, in every room, and cannot be brought back.", { name }),
      async () => (await act("remove lines", t("Their lines are gone."))) && lineGone(),
    ),
    asking(
      t("Reset name"),
      t("{name} gets a plain name and loses their lines. Nobody can take the old name for 90 days.", { name }),
      async () => (await act("reset name", t("They have a plain name now."))) && lineGone(),
    ),
  ];
  return [
    role !== "staff" && [
      choice("minutes", t("Mute or ban for"), lengths, USUAL_MINUTES),
      h("div.row.actions", {}, sanctioning),
    ],
    h("div.row.actions", {}, removing),
    outcomeAt(PLACE),
  ];
}

/** @param {Member} member @param {SetUp} setUp */
function staffsPart({ who, role, sanctions, balance }, setUp) {
  /** @param {string} place @param {string} command @param {Record<string, string>} [given] */
  const run = (place, command, given = {}) => order(place, "run", { who, command, arguments: given });
  /** @param {string} text @param {string} command */
  const transfer = (text, command) =>
    h("button", { onclick: () => run("amount", command, { amount: typed("amount") }) }, text);
  const scramble = t("Points to add at {game} in #{room}, or with a minus to take", {
    game: titleOf("scramble"),
    room,
  });
  return [
    role !== "staff" &&
      orderSwitch("role", t("Moderator"), t("Can mute, kick, ban and remove lines."), role === "moderator", (on) =>
        order("role", on ? "promote" : "demote", { who }),
      ),
    h(
      "details",
      {},
      h("summary", {}, t("Games and scores")),
      h(
        "div.person",
        {},
        orderSwitch(
          "boards",
          t("Disqualified"),
          t("Off the leaderboards and payouts."),
          "disqualified" in sanctions,
          (on) => run("boards", on ? "disqualify" : "reinstate"),
        ),
        who !== state.you?.who &&
          orderSwitch("ignored", t("Ignored"), t("None of their moves count."), "ignored" in sanctions, (on) =>
            run("ignored", on ? "ignore" : "unignore"),
          ),
        setUp.economy
          ? h(
              "div.field",
              {},
              label("amount", t("Balance: {balance} {currency}", { balance, currency: setUp.currency })),
              h(
                "div.row",
                {},
                input("amount", "", { inputmode: "numeric", placeholder: t("Amount") }),
                transfer(t("Give"), "give"),
                transfer(t("Take"), "take"),
              ),
              outcomeAt("amount"),
            )
          : quiet(t("The economy is off.")),
        setUp.games.some(({ game, on }) => on && game === "scramble") &&
          fieldForm("points", { label: scramble, button: t("Adjust") }, (points) =>
            run("points", "adjust", { points }),
          ),
      ),
    ),
  ];
}
