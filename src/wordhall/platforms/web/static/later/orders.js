// What the staff's screens are drawn from, and the orders that they give.

import { roomPath } from "../dom.js";
import { toggle } from "../parts.js";
import { isBusy, outcomeAt, post } from "./forms.js";

/** @typedef {import("../types.js").Person & {sanctions: Record<string, number | null>, balance: number, here: boolean}} Member */
/** @typedef {{name: string, about: string, value: string, chosen: boolean}} Option */
/**
 * @typedef {object} SetUp
 * @property {string} prefix
 * @property {string} language
 * @property {string} room_language
 * @property {Record<string, string>} languages
 * @property {boolean} silent
 * @property {{game: string, on: boolean, options: Option[]}[]} games
 * @property {string[]} blocked
 * @property {Record<string, string>} added
 * @property {boolean} familiar_only
 * @property {string[]} packs
 * @property {string} pack
 * @property {boolean} economy
 * @property {string} currency
 * @property {boolean} pays_households
 * @property {string[]} rooms
 * @property {string[]} only_rooms
 * @property {string[]} running
 */
/**
 * @typedef {object} Overview
 * @property {Member[]} people
 * @property {{at: number, actor: string, room: string, action: string}[]} audit
 * @property {SetUp | null} set_up Not for a moderator.
 * @property {boolean} closed
 * @property {string[]} private
 * @property {string[]} occupied
 */

/** @param {string} search */
export const overviewPath = (search) => `${roomPath}/staff.json?search=${encodeURIComponent(search)}`;

/** @param {string} place @param {string} what @param {object} [details] @param {string} [done] In place of the server's words. */
export const order = (place, what, details = {}, done = "") =>
  post(place, "staff", JSON.stringify({ do: what, ...details }), done);

/** One of the staff's chat commands. @param {string} place @param {string} command @param {Record<string, string>} [given] @param {string} [done] */
export const command = (place, command, given = {}, done = "") =>
  order(place, "run", { command, arguments: given }, done);

/** @param {string} place @param {string} label @param {string} about @param {boolean} on @param {(on: boolean) => unknown} change */
export const orderSwitch = (place, label, about, on, change) => [
  toggle(label, about, on, change, isBusy(place)),
  outcomeAt(place),
];
