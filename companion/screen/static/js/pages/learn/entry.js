// The ways in to learning a pack, and to the last pack that was played with.

import { get, send } from "../../api.js";
import { icon } from "../../icons.js";
import { openSheet, sheetError } from "../../sheet.js";
import { toastError } from "../../toast.js";
import { BusyButton, button, h } from "../../ui.js";
import { msg } from "../../words.js";
import { OTHER_PACK, SNAKE_PACK } from "../draft.js";
import { flush } from "./outbox.js";

/** Opens a new pack, or the deck of that name. Unsaved work on another is never dropped unasked. */
async function open(deck) {
  await flush();
  const { lesson } = await send("lesson/begin", { deck });
  const go = () => location.assign("#learn");
  if (lesson.deck === deck && !lesson.deckIsRemoved) return go();
  const drop = () => send("lesson/discard", { lesson: lesson.id }).then(() => open(deck)).catch(sheetError);
  const warning = lesson.title
    ? msg("{title} has photos or corrections that would be lost.", lesson)
    : msg("A new pack has photos or corrections that would be lost.");
  openSheet(msg("Another pack is not saved yet"), [
    h("p.lead", warning),
    h(".row", button(msg("Drop them"), drop, "no"), button(msg("Finish that first"), go, "", { "data-focus": true })),
  ]);
}

const opener = (label, deck, more) => h(BusyButton, { action: () => open(deck).catch(toastError), ...more }, label);

const learnButton = () => opener([icon("camera"), msg("Learn a pack")], "", { look: "yes" });

/** `nameOf` gives the deck's name, once that is settled. */
export const reviewButton = (nameOf) =>
  h(BusyButton, { action: () => nameOf().then(open).catch(toastError), look: "plain" }, msg("Look it over"));

export function learningPanel() {
  const about = h("div", h("h2", msg("Bought a pack?")), h("p.dim", msg("Photograph it once, and the referee knows its cards by sight.")));
  return h("section.panel", h(".row.apart", about, learnButton()));
}

export const correctButton = ({ name, title, learnt }) =>
  learnt
    ? opener(msg("Correct or add cards"), name, { look: "plain", "aria-label": msg("Correct or add cards: {title}", { title }) })
    : opener(msg("Add photos"), name, { look: "plain", "aria-label": msg("Add photos: {title}", { title }) });

/** Gives the pack that was last played with, if any, and the `choices` of the set-up form that stand for it. */
export async function lastPack() {
  const { pack } = await get("last-pack").catch(() => ({})); // the list of games reports a journal that cannot be read
  if (!pack) return undefined;
  const { deck, headings, cards } = pack;
  const bought = headings?.length ? { deck: OTHER_PACK, categories: headings.join(", "), cards } : { deck: SNAKE_PACK, cards };
  return { ...pack, choices: deck ? { deck } : bought };
}

export function PackOffers({ draft, change, last }) {
  const differs = last && Object.entries(last.choices).some(([field, value]) => draft[field] !== value);
  const choose = () => change({ ...last.choices, lowest: {}, game: last.games.includes(draft.game) ? draft.game : last.games[0] });
  return h(
    ".row",
    learnButton(),
    h("span.dim.offer", msg("Bought a pack? Photograph it once.")),
    differs && h("span.last-pack", button(msg("Last played: {title}", { title: last.title }), choose, "plain")),
  );
}
