// The links to what is not a game. Every page of the hall has them.

import { h, roomPath } from "./dom.js";
import { icon } from "./parts.js";
import { state } from "./state.js";
import { t } from "./words.js";

/** @param {string} look A class. @param {(event: Event) => void} [onclick] */
export function navigation(look, onclick) {
  const page = document.body.matches(".hall") ? "" : roomPath;
  /** @param {Parameters<typeof icon>[0]} drawing @param {string} label @param {string} href @param {boolean} [minor] */
  const link = (drawing, label, href, minor) =>
    (look === "tiles" || !minor) &&
    h("a", { href, onclick, "aria-current": href === location.hash ? "page" : null }, icon(drawing), label);
  return h(
    "nav.places",
    { class: `as-${look}`, "aria-label": t("The hall") },
    link("person", t("Profile"), `${page}#profile`),
    link("data", t("Your data"), `${page}#profile/data`, true),
    link("trophy", t("Leaderboards"), `${page}#leaderboards`, true),
    link("book", t("Help"), `${page}#help`),
    state.you && state.you.role !== "player" && link("shield", t("Staff"), `${page}#staff`),
  );
}
