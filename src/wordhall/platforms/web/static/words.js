// The page's own sentences, in the room's language. scripts/catalogue.py collects every call of t and tn.

/** @type {Record<string, string[]>} */
let translations = {};
let locale = "en-GB";
const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"];

/** @param {string} language @param {Record<string, string[]>} words */
export function useLanguage(language, words) {
  translations = words;
  // A language may bring words to play with and no translation, and then the page is still in English.
  const isEnglish = language === "en" || !Object.keys(words).length;
  locale = isEnglish || !isLocale(language) ? "en-GB" : language;
  document.documentElement.lang = isEnglish ? locale : language;
}

/** An operator may give a language any code, and Intl throws at one that is no language tag. @param {string} code */
function isLocale(code) {
  try {
    return Boolean(new Intl.Locale(code));
  } catch {
    return false;
  }
}

/** @typedef {Record<string, string | number>} Blanks */

/** @param {string} template @param {Blanks} blanks */
function filled(template, blanks) {
  return template.replace(/{(\w+)}/g, (_, name) => {
    const value = blanks[name];
    return typeof value === "number" && value > 999 ? value.toLocaleString(locale) : String(value);
  });
}

/** @param {string} message @param {Blanks} [blanks] */
export function t(message, blanks = {}) {
  return filled(translations[message]?.[0] ?? message, blanks);
}

/** @param {string} one @param {string} many @param {number} count @param {Blanks} [blanks] */
export function tn(one, many, count, blanks = {}) {
  const forms = translations[one];
  if (!forms) return filled(count === 1 ? one : many, { count, ...blanks });
  const rules = new Intl.PluralRules(locale);
  const used = PLURAL_ORDER.filter((form) => rules.resolvedOptions().pluralCategories.some((each) => each === form));
  return filled(forms[Math.min(used.indexOf(rules.select(count)), forms.length - 1)], { count, ...blanks });
}

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(locale).format(items);

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.round(seconds);
  return whole % 60
    ? tn("{count} second", "{count} seconds", whole)
    : tn("{count} minute", "{count} minutes", whole / 60);
}

/** @param {number} points */
export const inPoints = (points) => tn("{count} point", "{count} points", points);

/** The time alone if it is today, and else the day too. @param {number} at @param {number} now In seconds, both. */
export function moment(at, now) {
  const [then, today] = [new Date(at * 1000), new Date(now * 1000)];
  const dateStyle = then.toDateString() === today.toDateString() ? undefined : "medium";
  return then.toLocaleString(locale, { dateStyle, timeStyle: "short" });
}

/** In the browser's own zone. @param {number} at In seconds. */
export const clockTime = (at) => new Date(at * 1000).toLocaleTimeString(locale, { timeStyle: "short" });

/** @param {string} month Such as 2027-03. */
export const monthName = (month) =>
  new Date(`${month}-15T12:00`).toLocaleDateString(locale, { month: "long", year: "numeric" });

/** @param {number} number */
export const inFigures = (number) => number.toLocaleString(locale);

/** @param {number} at In seconds. */
export const day = (at) => new Date(at * 1000).toLocaleDateString(locale, { dateStyle: "medium" });
