// The page's messages, from the same catalogue as the referee's, and numbers, lists and dates in
// its language. Babel finds a text only as a literal, outside any template string or other message.

/** English needs no catalogue, and is used if none can be had. */
export let language = { language: "en", locale: "en-GB", languages: [], messages: {}, plurals: [] };
let numbers;

export async function loadWords() {
  const response = await fetch("api/words").catch(() => null); // the stream reports what is wrong
  if (response?.ok) language = await response.json();
  numbers = new Intl.NumberFormat(language.locale, { maximumFractionDigits: 2, useGrouping: false });
  document.documentElement.lang = language.locale;
}

/** Each of its forms. A text has several if it is counted anywhere in the program. */
const translated = (key) => [language.messages[key]].flat();

/** Gives a string, or a list of children if any blank is an element. */
function filled(text, blanks) {
  const parts = text.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? blanks[part] : part));
  const worded = parts.map((part) => (typeof part === "number" ? figure(part) : part));
  return worded.some((part) => typeof part === "object") ? worded : worded.join("");
}

/** @type {(text: string, blanks?: Blanks) => any} */
export const msg = (text, blanks = {}) => filled(translated(text)[0] ?? text, blanks);

/**
 * For a short text that a translator could take in two senses.
 * @type {(context: string, text: string, blanks?: Blanks) => any}
 */
export const msg_in = (context, text, blanks = {}) => filled(translated(`${context}\x04${text}`)[0] ?? text, blanks);

/** @type {(one: string, several: string, count: number, blanks?: Blanks) => any} */
export const plural = (one, several, count, blanks = {}) => {
  const whole = Number.isInteger(count) ? Math.abs(count) : 2; // gettext has no rule for fractions
  const form = language.plurals[whole < 100 ? whole : 100 + (whole % 100)]; // the rules repeat by the hundred
  return filled(translated(one)[form] ?? (count === 1 ? one : several), { count, ...blanks });
};

/** Whole sentences, one after another. Empty ones are left out. */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

export const figure = (number) => numbers.format(number);

export const cardCount = (count) => plural("{count} card", "{count} cards", count);

/** A player, or a team as its members. */
export const side = (name) => name.replaceAll("+", " & ");

export const listed = (items) => new Intl.ListFormat(language.locale).format(items);

export function minutesAndSeconds(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A browser in the page's language keeps its own country's order of day and month. */
export function when(moment) {
  const isOwn = new Intl.Locale(navigator.language).language === new Intl.Locale(language.locale).language;
  return new Date(moment).toLocaleString(isOwn ? undefined : language.locale, { dateStyle: "medium", timeStyle: "short" });
}

/** For searching: no case, accents or punctuation. */
export const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
