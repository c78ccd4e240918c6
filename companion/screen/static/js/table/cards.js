// Cards, drawn like the printed ones.

import { query } from "../api.js";
import { setColour } from "../colours.js";
import { h, unseen } from "../dom.js";
import { openSheet } from "../sheet.js";

const row = ({ label, printed, value, called }) =>
  h("div", { class: called && "called" }, h("dt", printed ?? label, called && unseen(" (called)")), h("dd", value));

/** Only a picture of about its window's shape is cropped to fill it. */
function keepWhole({ target }) {
  const shape = target.naturalWidth / target.naturalHeight;
  target.classList.toggle("uncropped", shape < 1.2 || shape > 1.8);
}

const image = (picture, { file }) =>
  h("img", { src: `api/picture${query({ ...picture, file })}`, alt: "", onload: keepWhole, onerror: ({ target }) => target.remove() });

const enlarge = (name, { src }) => src && openSheet(name, h("img.whole.enlarged", { src, alt: `The photo of ${name}` }));

/** `words` go under the picture, in place of the card's first fact. */
export function cardFace({ name, set, picture, real, notes, rows, look }, deck, words) {
  const unlisted = deck.cards.length === 0;
  if (real || unlisted || !look) {
    return h(
      real ? ".card.real" : ".card",
      { class: `${setColour(deck.sets, set)} ${unlisted ? "unlisted" : ""}`, onclick: ({ target }) => real && enlarge(name, target) },
      h(".band", h("b", name), set && h("small", set)),
      picture && image(picture, look),
      rows.length > 0 && h("dl", rows.map(row)),
      words,
      notes && h("small.notes", notes),
    );
  }
  const small = [notes, look.credit && `Picture: ${look.credit}`].filter(Boolean).join("  ");
  return h(
    ".card.ours",
    Object.fromEntries(Object.entries(look.colours).map(([part, colour]) => [`--${part}`, colour])),
    h(".band", h("b", name), (look.subtitle || set) && h("small", look.subtitle || set), look.index && h("i", { "aria-hidden": "true" }, look.index)),
    picture && image(picture, look),
    look.warning && h("p.warning", { class: look.grave && "grave" }, look.warning),
    words ?? (look.fact && h("p.fact", look.fact)),
    look.subtitle && set && h("p.family", set),
    rows.length > 0 && h("dl", rows.map(row)),
    small && h("small.notes", small),
  );
}

export const cardBack = (text) => h(".card.back", text && h("b", text));

export const emptyPlace = () => h(".card.empty");
