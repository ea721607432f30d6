// What stands in place of the games for somebody who is not let in.

import { h } from "./dom.js";
import { t } from "./words.js";

/** @param {{why: string, forGood: boolean}} shut */
export const drawDoor = ({ why, forGood }) =>
  h(
    "div.door",
    {},
    h("img", { src: "/static/icon.svg", alt: "", width: 56, height: 56 }),
    h("div", { role: "alert" }, h("h2", {}, why)),
    !forGood && h("p.quiet", {}, t("This page opens by itself when you can come in.")),
  );
