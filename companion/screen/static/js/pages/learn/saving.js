// The last look, and what can be done with the saved pack.

import { closeSheet } from "../../sheet.js";
import { confirm } from "../../starting.js";
import { button, h, useLayoutEffect } from "../../ui.js";
import { msg, plural, sentences } from "../../words.js";
import { chooseDeck } from "../draft.js";
import { playButton } from "../playing.js";
import { whole } from "./crops.js";
import { known, post } from "./state.js";
import { correct, finishTyping, goTo, labelled } from "./fields.js";
import { drop, flush } from "./outbox.js";
import { dropUnsent } from "./sending.js";
import { ownUnsent, showUnsent } from "./unsent.js";

const unreadNote = (n) =>
  plural("The referee will ask for {count} unread figure during play.", "The referee will ask for {count} unread figures during play.", n);

export async function save(event) {
  event.preventDefault();
  finishTyping();
  const { lesson } = known.get();
  await flush();
  if (ownUnsent(lesson).length) showUnsent(msg("Not saved: these come first"));
  else post("save", lesson);
}

export function Saving({ lesson: { cards, categories, sets, setAside, notes, misfits, pictures, title, deckIsRemoved } }) {
  const unread = cards.flatMap((card) => Object.values(card.figures)).filter(({ state }) => state === "doubtful").length;
  const change = (text) => ({ do: "set_title", title: text.trim() || title || msg("My pack") });
  const inSets = plural("{count} set", "{count} sets", sets.length);
  const size = sets.length
    ? plural("{count} card in {sets}.", "{count} cards in {sets}.", cards.length, { sets: inSets })
    : plural("{count} card.", "{count} cards.", cards.length);

  function aside({ key, name, reason }) {
    const card = h("b", name || msg("A card"));
    const restore = button(msg("Put it in the pack"), () => correct({ do: "restore", key }), "plain");
    return h("li.panel", { key }, whole(pictures[key]), h("p", msg("{card} is set aside: {reason}.", { card, reason })), restore);
  }
  const link = (label, step) => button(label, () => goTo(step), "plain");
  const toSets = link(sets.length ? msg("Change the sets") : msg("Group into sets"), "sets");
  const toCategories = link(msg("Change the categories"), "categories");
  function way(wins, text) {
    const labels = categories.filter((each) => each.wins === wins).map(({ label }) => label);
    return labels.length > 0 && h("p", text(labels.join(" · ")));
  }
  return h(
    "form.stack",
    { onsubmit: save },
    labelled({ label: msg("Name of the pack"), value: title, change, placeholder: msg("My pack") }),
    h("p.lead", size),
    h("p", sentences(msg("If the box has more, add a photo of the rest."), unread && unreadNote(unread))),
    deckIsRemoved && h("p.advice", msg("This deck has been removed meanwhile. Saving brings it back.")),
    notes.map((note) => h("p.advice", note)),
    h(".row", link(msg("Add photos"), "photos")),
    h(
      ".panel", // play cannot check these
      way("high", (labels) => msg("Highest wins: {labels}", { labels })),
      way("low", (labels) => msg("Lowest wins: {labels}", { labels })),
      misfits.filter(({ part }) => part !== "sets").map(({ text }) => h("p.advice", text)),
      toCategories,
    ),
    h(".panel", misfits.filter(({ part }) => part === "sets").map(({ text }) => h("p", text)), toSets),
    h("ul.set-aside", setAside.map(aside)),
  );
}

export function confirmStartingAgain(lesson) {
  async function discard() {
    dropUnsent();
    if (!(await post("discard", lesson))) ownUnsent(lesson).forEach(drop);
    closeSheet();
  }
  const text = lesson.deck
    ? msg("The deck stays as it was saved. New photos and corrections are dropped.")
    : msg("These photos and corrections are dropped.");
  confirm(msg("Start again?"), h("p.lead", text), msg("Drop them"), discard, msg("Keep them"));
}

export function Saved({ deck }) {
  useLayoutEffect(() => chooseDeck(deck), []);
  return h(
    "section.panel",
    h("h2", { role: "status" }, plural("{title} is saved, with {count} card.", "{title} is saved, with {count} cards.", deck.cards, deck)),
    h("p", sentences(msg("Hold its cards up to the camera as they are played."), deck.unread && unreadNote(deck.unread))),
    h(".row", deck.games.length > 0 && playButton(deck, "big"), h("a.button.plain", { href: "#decks" }, msg("Decks"))),
  );
}
