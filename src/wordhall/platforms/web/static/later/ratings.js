// A player's ratings, each with a chart of how it has moved.

import { h } from "../dom.js";
import { day, t } from "../words.js";
import { box, quiet, titleOf } from "./sheet.js";

/** @typedef {{game: string, rating: number, provisional: boolean, history: [at: number, rating: number][]}} Rating */

/** The chart's scale ends at multiples of this. */
const STEP = 50;

/** @param {number} rating @param {boolean} provisional */
export const ratingFigure = (rating, provisional) => [
  rating,
  provisional && [h("span", { "aria-hidden": true }, "?"), h("span.unseen", {}, ` ${t("(provisional)")}`)],
];

/** @param {{provisional: boolean}[]} ratings */
export const ratingsNote = (ratings) =>
  ratings.length
    ? ratings.some((each) => each.provisional) && quiet(t("A rating with ? is provisional: it needs more games."))
    : quiet(t("Games with two or more players are rated."));

/** @param {Rating[]} ratings */
export const drawRatings = (ratings) => box(t("Ratings"), ratings.map(figure), ratingsNote(ratings));

/** @param {Rating} rating */
const figure = ({ game, rating, provisional, history }) =>
  h(
    "figure.rating",
    {},
    h(
      "figcaption.row.spread",
      {},
      h("a", { href: `#leaderboards/${game}` }, titleOf(game)),
      h("b", {}, ratingFigure(rating, provisional)),
    ),
    history.length > 1 && chart(history),
  );

/** Each game gets the same width. By the clock, an evening's games would be one upright stroke. @param {Rating["history"]} history */
function chart(history) {
  const values = history.map(([, rating]) => rating);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const [bottom, top] = [Math.floor(lowest / STEP) * STEP, Math.floor(highest / STEP) * STEP + STEP];
  const [[since, first], [until, last]] = [history[0], history[history.length - 1]];
  const [width, height] = [values.length - 1, top - bottom];
  const points = values.map((value, index) => `${index},${top - value}`).join(" ");
  const inWords = t("From {first} on {since} to {last} on {until}. Lowest {lowest}, highest {highest}.", {
    since: day(since),
    until: day(until),
    // A rating is written without a separator of thousands.
    first: `${first}`,
    last: `${last}`,
    lowest: `${lowest}`,
    highest: `${highest}`,
  });
  /** @param {string} direction @param {(string | number)[]} ends */
  const axis = (direction, ...ends) =>
    h(
      "div.axis",
      { class: direction, "aria-hidden": true },
      ends.map((end) => h("span", {}, end)),
    );
  return [
    axis("up", top, bottom),
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", role: "img", "aria-label": inWords },
      h("path.rules", { d: `M0 0H${width}M0 ${height}H${width}` }),
      h("polygon.area", { points: `0,${height} ${points} ${width},${height}` }),
      h("polyline.line", { points }),
    ),
    axis("along", day(since), day(until)),
  ];
}
