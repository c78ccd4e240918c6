// Numbers and names as the page writes them.

export const figure = (number) => String(Math.round(number * 100) / 100);

export const noun = (count, word) => (count === 1 ? word : `${word}s`);

export const counted = (count, word) => `${figure(count)} ${noun(count, word)}`;

/** A player, or a team as its members. */
export const side = (name) => name.replaceAll("+", " & ");

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export function minutesAndSeconds(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const when = (moment) =>
  new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** For searching: no case, accents or punctuation. */
export const plain = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
