// What this browser remembers: settings, rules that were read, and whatever is half typed.

const DRAFT_LIFE = 2 * 86_400_000;
/** @type {Map<string, string>} */
const known = new Map();

/** @param {string} key */
export function recall(key) {
  if (!known.has(key)) known.set(key, attempt(() => localStorage.getItem(key)) ?? "");
  return known.get(key) ?? "";
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  if (recall(key) === value) return;
  known.set(key, value);
  attempt(() => (value ? localStorage.setItem(key, value) : localStorage.removeItem(key)));
}

/** @param {string} name */
export const draft = (name) => recall(`draft ${name}`).replace(/^\d+ /, "");

/** @param {string} name @param {string} text */
export const setDraft = (name, text) => remember(`draft ${name}`, text && `${Date.now()} ${text}`);

export function dropDrafts() {
  for (const key of [...known.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])])
    if (key.startsWith("draft ")) remember(key, "");
}

/** A browser may refuse storage, and then the page goes on without it. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

addEventListener("storage", (event) => known.delete(event.key ?? ""));

for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
  if (key.startsWith("draft ") && Date.now() - parseInt(recall(key)) > DRAFT_LIFE) remember(key, "");
}
