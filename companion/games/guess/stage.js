// Draws the clues of Guess the Snake, and the card last named.

import { Picture, cardBack, cardFace } from "/js/table/cards.js";
import { h, named, unseen } from "/js/ui.js";
import { msg } from "/js/words.js";

export default { guess: Guess };

function candidate({ name, picture, out }) {
  const label = out ? [h("s", name), unseen([" ", msg("(ruled out)")])] : h("b", name);
  return h("li", { class: out && "out" }, picture && h(Picture, { of: picture }), label);
}

function Guess({ scene: { card, cards, clues, wrong, hints, names, last }, deck, colourOf }) {
  const read = clues.filter((clue) => clue.text !== null);
  const clue = ({ label, text }, index) => h("li", { class: index === read.length - 1 && "latest" }, h("small", label), " ", h("b", text));
  const miss = ({ player, card }) =>
    h("li", { class: colourOf(player) }, msg("{player}: {card}", { player: named(player), card: h("s", card) }));
  const mystery = last ? [h("h2", last.headline), last.face && cardFace(last.face, deck)] : cardBack("?");
  const counts = { clue: read.length, clues: clues.length, card, cards };
  const progress = read.length
    ? [msg("Clue {clue} of {clues}", counts), h("small", " ", msg("card {card} of {cards}", counts))]
    : msg("Card {card} of {cards}", counts);
  return h(
    ".guessing",
    h(".mystery", { class: last && "revealed" }, mystery),
    (read.length > 0 || !last) &&
      h(
        ".clues",
        h("h2", progress),
        names.length > 0 && h("ul.candidates", { "aria-label": msg("It is one of these") }, names.map(candidate)),
        read.length ? h("ol", read.map(clue)) : h("p.dim", msg("The clues will appear here.")),
        hints.length > 0 && h("ul.hints", { "aria-label": msg("Hints") }, hints.map((hint) => h("li", hint))),
        wrong.length > 0 && h("ul.misses", { "aria-label": msg("Wrong guesses") }, wrong.map(miss)),
      ),
  );
}
