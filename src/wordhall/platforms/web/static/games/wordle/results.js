// Looking back on Wordles: a player's statistics, and the coach.

import { bars, drawView } from "../../blocks.js";
import { request } from "../../connection.js";
import { openDialog } from "../../dialog.js";
import { h } from "../../dom.js";
import { figures } from "../../parts.js";
import { shareButton } from "../../share.js";
import { redraw, today } from "../../state.js";
import { t } from "../../words.js";

/** @import {Today} from "./solo.js" */

/** @param {Today["daily"]} daily */
const placeInSpread = (daily) => (daily?.solved ? daily.board.rows.length - 1 : -1);

/** The spread of guesses in small, which opens the statistics. @param {Today} day */
export const spreadButton = ({ wins, daily }) =>
  h(
    "button.guess-spread",
    { "aria-label": t("Statistics"), title: t("Statistics"), onclick: openStatistics },
    wins.map((count, index) =>
      h("i", {
        class: index === placeInSpread(daily) && "marked",
        "data-guesses": index + 1,
        vars: { share: count / Math.max(1, ...wins) },
      }),
    ),
  );

function openStatistics() {
  const draw = () => {
    const day = today();
    if (!day) return null;
    const { played, wins, streak, best_streak: best, daily, share } = day;
    const rate = Math.round((100 * wins.reduce((sum, count) => sum + count, 0)) / (played || 1));
    return [
      figures(played, `${rate}%`, streak, best),
      bars(
        t("Wins by guesses"),
        wins.map((count, index) => [String(index + 1), count]),
        { marked: placeInSpread(daily) },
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
    "Skill is how close your guess was to the best one. Luck is how kind the answer was to it. Both run from 0 to 99.",
  );
  openDialog({
    title: t("Coach"),
    draw: () => [h("p.quiet", {}, scales), h("div.coach", { "aria-live": "polite", tabindex: 0 }, verdicts)],
  });
  verdicts = drawView((await request({ command: daily ? "wordle analyze daily" : "wordle analyze" })).view);
  redraw();
}
