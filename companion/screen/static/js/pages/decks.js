// The decks, their cards and stickers to print, and making one from a spreadsheet.

import { get, query, request } from "../api.js";
import { select } from "../fields.js";
import { useFresh } from "../fresh.js";
import { Fault, h, useState } from "../ui.js";
import { cardCount, msg } from "../words.js";
import { PAPERS, SlowButton, USUAL_PAPER, download } from "./files.js";
import { correctButton, learningPanel } from "./learn/entry.js";
import { playButton } from "./playing.js";
import { careButtons, removedDecks } from "./shelving.js";
import { Uploader } from "./upload.js";

export function DecksPage() {
  const { data, fault, check } = useFresh(["decks"], () => get("decks"));
  const { decks = [], removed = [], largestUpload = Infinity } = data ?? {};
  const [paper, setPaper] = useState(USUAL_PAPER);
  const actionsFor = (deck) => h(".row", printButtons(deck, paper), deck.games.length > 0 && playButton(deck));
  return h(
    ".page",
    h("h1.unseen", msg("Decks")),
    learningPanel(),
    h(Uploader, { largestUpload, actionsFor, onSaved: check }),
    h(".row.apart", h("h2", msg("Your decks")), h("label.row", msg("Paper"), select(msg("Paper"), PAPERS, paper, setPaper))),
    h(Fault, { text: fault }),
    h("ul.shelf", decks.map((deck) => h("li.panel", { key: deck.name }, about(deck, paper), deck.own && careButtons(deck, check)))),
    removedDecks(removed, check),
  );
}

function about(deck, paper) {
  if (deck.fault) return [h("h3", deck.title), h("p.fault", deck.fault)];
  return [
    h("h3", deck.title, h("small", " ", cardCount(deck.cards))),
    h("p.dim", [deck.categories.join(" · "), deck.byline].filter(Boolean).join(". ")),
    deck.credits.length > 0 && h("details", h("summary", msg("About this deck")), deck.credits.map((text) => h("p", text))),
    deck.own && h(".row", deck.games.length > 0 && playButton(deck, "", msg("Play with it: {title}", deck)), correctButton(deck)),
    deck.printable && h(".row", printButtons(deck, paper)),
  ];
}

function printButtons({ name, title }, paper) {
  function pdf(what, label, about, look) {
    const action = async () => download(await request(`pdf${query({ deck: name, what, paper })}`), `${name}-${what}.pdf`);
    return h(SlowButton, { action, label, meanwhile: msg("Making the PDF…"), look, "aria-label": about });
  }
  const href = `#decks/${encodeURIComponent(name)}`;
  return [
    pdf("cards", msg("Download cards"), msg("Download cards: {title}", { title }), ""),
    pdf("stickers", msg("Download stickers"), msg("Download stickers: {title}", { title }), "plain"),
    h("a.button.plain", { href, "aria-label": msg("Design cards: {title}", { title }) }, msg("Design cards")),
  ];
}
