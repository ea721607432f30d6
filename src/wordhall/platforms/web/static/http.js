// Requests that do not go over the socket.

import { state } from "./state.js";
import { t } from "./words.js";

const PATIENCE = 20_000;

/** @typedef {{status: number, ok: boolean, data: any, why: string}} Reply `status` is 0 if none came. */

/** The hall words its refusals in the language that a request names. @param {string} path */
export const inLanguage = (path) =>
  `${path}${path.includes("?") ? "&" : "?"}language=${encodeURIComponent(state.page.language)}`;

/** @param {string} path @param {string} [body] With one, it is a POST. @returns {Promise<Reply>} */
export async function ask(path, body) {
  const unreachable = t("The hall can't be reached.");
  try {
    const method = body === undefined ? "GET" : "POST";
    const answer = await fetch(inLanguage(path), { method, body, signal: AbortSignal.timeout(PATIENCE) });
    const { status, ok } = answer;
    const type = answer.headers.get("Content-Type") ?? "";
    if (ok) return { status, ok, data: type.includes("json") ? await answer.json() : null, why: "" };
    // Anything else is a proxy's own page of errors.
    const isOurs = status < 500 && type.startsWith("text/plain");
    return { status, ok, data: null, why: isOurs ? await answer.text() : unreachable };
  } catch {
    return { status: 0, ok: false, data: null, why: unreachable };
  }
}
