// Cards, drawn like the printed ones.

import { query } from "../api.js";
import { setColour } from "../colours.js";
import { h, unseen } from "../dom.js";

const row = ({ label, value, called }) =>
  h("div", { class: called && "called" }, h("dt", label, called && unseen(" (called)")), h("dd", value));

export const cardFace = ({ name, set, picture, real, notes, rows }, deck) =>
  h(
    real ? ".card.real" : ".card",
    { class: `${setColour(deck.sets, set)} ${deck.cards.length ? "" : "unlisted"}` },
    h(".band", h("b", name), set && h("small", set)),
    picture && h("img", { src: `api/picture${query(picture)}`, alt: "", onerror: ({ target }) => target.remove() }),
    rows.length > 0 && h("dl", rows.map(row)),
    notes && h("small.notes", notes),
  );

export const cardBack = (text) => h(".card.back", text && h("b", text));

export const emptyPlace = () => h(".card.empty");
