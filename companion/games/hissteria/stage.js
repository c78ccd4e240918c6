// Draws the sets of Hissteria.

import { setColour } from "/js/colours.js";
import { h, named, unseen } from "/js/ui.js";
import { cardCount, listed, msg, plural, side } from "/js/words.js";

export default { sets: Sets };

function Sets({ scene: { headline, shown, missing, sets }, deck, colourOf }) {
  const tile = ({ name, points, size, left, won }) =>
    h(
      "li",
      { class: `${setColour(deck.sets, name)} ${left ? "" : `gone ${colourOf(won[0])}`}` },
      h("b", name),
      h("small", " ", left ? cardCount(size) : listed(won.map(side)) || msg("Out of the game"), " "),
      h("span.points", points, unseen([" ", plural("point", "points", points)])),
    );
  if (!missing.length) return [h("h2", headline), h("ul.sets", sets.map(tile))];
  const showing = ({ player, cards }) => h("li", { class: colourOf(player) }, h("small", named(player)), " ", listed(cards));
  const toFind = h("li.missing", h("small", msg("Still to find")), " ", listed(missing));
  return [h("h2", headline), h("ul.set-shown", { "aria-label": msg("Shown so far") }, shown.map(showing), toFind)];
}
