// Draws the sets of Hissteria.

import { setColour } from "/js/colours.js";
import { h, unseen } from "/js/dom.js";
import { counted, listed, side } from "/js/words.js";

export default { sets };

function sets({ headline, sets: all }, { deck, colourOf }) {
  const tile = ({ name, points, size, left, won }) =>
    h(
      "li",
      { class: `${setColour(deck.sets, name)} ${left ? "" : `gone ${colourOf(won[0])}`}` },
      h("b", name),
      h("small", left ? ` ${counted(size, "card")} ` : ` ${listed(won.map(side)) || "Out of the game"} `),
      h("span.points", points, unseen(" points")),
    );
  return [h("h2", headline), h("ul.sets", all.map(tile))];
}
