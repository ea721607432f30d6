// The links to what is not a game. Every page of the hall has them.

import { h, hallPath } from "./dom.js";
import { icon } from "./parts.js";
import { isOfficer } from "./state.js";
import { t } from "./words.js";

/** @param {string} look A class. @param {(event: Event) => void} [onclick] */
export function navigation(look, onclick) {
  /** @param {Parameters<typeof icon>[0]} drawing @param {string} label @param {string} href @param {boolean} [minor] */
  const link = (drawing, label, href, minor) =>
    (look === "tiles" || !minor) &&
    h("a", { href, onclick, "aria-current": href === location.hash ? "page" : null }, icon(drawing), label);
  return h(
    "nav.places",
    { class: `as-${look}`, "aria-label": t("The hall") },
    link("person", t("Profile"), `${hallPath}#profile`),
    link("data", t("Your data"), `${hallPath}#profile/data`, true),
    link("trophy", t("Leaderboards"), `${hallPath}#leaderboards`, true),
    link("book", t("Help"), `${hallPath}#help`),
    isOfficer() && link("shield", t("Staff"), `${hallPath}#staff`),
  );
}
