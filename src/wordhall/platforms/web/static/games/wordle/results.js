// Looking back on Wordles: a player's statistics, and the coach.

import { bars, drawView } from "../../blocks.js";
import { request } from "../../connection.js";
import { openDialog } from "../../dialog.js";
import { h } from "../../dom.js";
import { shareButton } from "../../share.js";
import { panelOf, redraw } from "../../state.js";
import { t } from "../../words.js";

/** @param {string} label @param {string | number} value */
const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

export function openStatistics() {
  const draw = () => {
    /** @type {import("./solo.js").Today} */
    const { played, wins, streak, best_streak: best, daily, share } = panelOf("wordle", "wordle.today")?.screen ?? {};
    const rate = Math.round((100 * wins.reduce((sum, count) => sum + count, 0)) / (played || 1));
    return [
      h(
        "dl.figures",
        {},
        figure(t("Played"), played),
        figure(t("Won"), `${rate}%`),
        figure(t("Streak"), streak),
        figure(t("Best streak"), best),
      ),
      bars(
        t("Wins by guesses"),
        wins.map((count, index) => [String(index + 1), count]),
        { marked: daily?.solved ? daily.board.rows.length - 1 : -1 },
      ),
      daily && shareButton(t("Share"), share.join("\n")),
    ];
  };
  openDialog({ title: t("Statistics"), draw });
}

/** @param {boolean} daily */
export async function openCoach(daily) {
  /** @type {import("../../types.js").Child} */
  let verdicts = h("p.quiet", {}, t("Thinking…"));
  const scales = t(
    "Both run from 0 to 99. Skill is how close your guess was to the best one. Luck is how kind the answer was to it.",
  );
  openDialog({
    title: t("Coach"),
    draw: () => [h("p.quiet", {}, scales), h("div.coach", { "aria-live": "polite" }, verdicts)],
  });
  verdicts = drawView((await request({ command: daily ? "wordle analyze daily" : "wordle analyze" })).view);
  redraw();
}
