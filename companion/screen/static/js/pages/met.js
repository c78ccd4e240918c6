// After a game: the cards that everyone saw or heard named, each with its picture and facts.

import { useAnswer } from "../fresh.js";
import { cardFace } from "../table/cards.js";
import { button, h, useState } from "../ui.js";
import { msg } from "../words.js";

const AT_A_TIME = 12;

const pair = ([label, text]) => h("div", h("dt", label), h("dd", text));

function card(face, deck) {
  const details = face.details.filter(([, text]) => ![face.look.subtitle, face.look.warning].includes(text));
  const words = [face.facts.map((fact) => h("p.fact", fact)), details.length > 0 && h("dl.details", details.map(pair))];
  return h("li", cardFace(face, deck, words));
}

export function CardsMet({ id }) {
  const deck = useAnswer(`games/${id}/cards`) ?? { cards: [] };
  const [shown, setShown] = useState(AT_A_TIME);
  return h(
    "section.panel.met",
    { hidden: !deck.cards.length },
    h("h2", msg("Cards you met")),
    h("ul", deck.cards.slice(0, shown).map((each) => card(each, deck))),
    shown < deck.cards.length && button(msg("More cards"), () => setShown(shown + AT_A_TIME), "plain"),
  );
}
