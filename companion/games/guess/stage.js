// Draws the clues of Guess the Snake, and the card last named.

import { query } from "/js/api.js";
import { h, named, unseen } from "/js/dom.js";
import { cardBack, cardFace } from "/js/table/cards.js";

export default { guess };

const candidate = ({ name, picture, out }) =>
  h(
    "li",
    { class: out && "out" },
    picture && h("img", { src: `api/picture${query(picture)}`, alt: "", onerror: ({ target }) => target.remove() }),
    out ? [h("s", name), unseen(" (ruled out)")] : h("b", name),
  );

function guess({ card, cards, clues, wrong, hints, names, last }, { deck, colourOf }) {
  const read = clues.filter((clue) => clue.text !== null);
  const clue = ({ label, text }, index) =>
    h("li", { class: index === read.length - 1 && "latest" }, h("small", label), " ", h("b", text));
  const miss = (each) => h("li", { class: colourOf(each.player) }, named(each.player), ": ", h("s", each.card));
  const mystery = h(".mystery", { class: last && "revealed" }, last ? [h("h2", last.headline), last.face && cardFace(last.face, deck)] : cardBack("?"));
  const progress = read.length ? `Clue ${read.length} of ${clues.length}` : `Card ${card} of ${cards}`;
  return h(
    ".guessing",
    mystery,
    (read.length > 0 || !last) &&
      h(
        ".clues",
        h("h2", progress, read.length > 0 && h("small", ` card ${card} of ${cards}`)),
        names.length > 0 && h("ul.candidates", { "aria-label": "It is one of these" }, names.map(candidate)),
        read.length ? h("ol", read.map(clue)) : h("p.dim", "The clues will appear here."),
        hints.length > 0 && h("ul.hints", { "aria-label": "Hints" }, hints.map((hint) => h("li", hint))),
        wrong.length > 0 && h("ul.misses", { "aria-label": "Wrong guesses" }, wrong.map(miss)),
      ),
  );
}
