// Cards, drawn like the printed ones.

import { query } from "../api.js";
import { setColour } from "../colours.js";
import { openSheet } from "../sheet.js";
import { h, unseen, useState } from "../ui.js";
import { msg } from "../words.js";

const row = ({ label, printed, value, called }) =>
  // Translators: after the category that was called, for a screen reader.
  h("div", { class: called && "called" }, h("dt", printed ?? label, called && unseen([" ", msg("(called)")])), h("dd", value));

/** A card's picture, if it loads. One that is not of about its window's shape is `uncropped`. */
export function Picture({ of }) {
  const [shape, setShape] = useState(1.5);
  const onload = ({ target }) => setShape(target.naturalWidth / target.naturalHeight);
  const look = (shape < 1.2 || shape > 1.8) && "uncropped";
  return shape !== null && h("img", { src: `api/picture${query(of)}`, alt: "", class: look, onload, onerror: () => setShape(null) });
}

export const enlarge = (name, { src }) =>
  src && openSheet(name, h("img.whole.enlarged", { src, alt: msg("The photo of {name}", { name }) }));

/** `words` go under the picture, in place of the card's first fact. */
export function cardFace({ name, set, picture, real, notes, rows, look }, deck, words = undefined) {
  const unlisted = deck.cards.length === 0;
  const image = picture && h(Picture, { of: { ...picture, file: look.file } });
  const figures = rows.length > 0 && h("dl", rows.map(row));
  if (real || unlisted || !look) {
    return h(
      real ? ".card.real" : ".card",
      { class: `${setColour(deck.sets, set)} ${unlisted ? "unlisted" : ""}`, onclick: ({ target }) => real && enlarge(name, target) },
      h(".band", h("b", name), set && h("small", set)),
      [image, figures, words],
      notes && h("small.notes", notes),
    );
  }
  const small = [notes, look.credit && msg("Picture: {credit}", { credit: look.credit })].filter(Boolean).join("  ");
  const subtitle = look.subtitle || set;
  return h(
    ".card.ours",
    { style: Object.fromEntries(Object.entries(look.colours).map(([part, colour]) => [`--${part}`, colour])) },
    h(".band", h("b", name), subtitle && h("small", subtitle), look.index && h("i", { "aria-hidden": true }, look.index)),
    image,
    look.warning && h("p.warning", { class: look.grave && "grave" }, look.warning),
    words ?? (look.fact && h("p.fact", look.fact)),
    look.subtitle && set && h("p.family", set),
    figures,
    small && h("small.notes", small),
  );
}

export const cardBack = (text = "") => h(".card.back", text && h("b", text));
