// Draws the sets of Hissteria.

import { setColour } from "/js/colours.js";
import { h, named, unseen } from "/js/dom.js";
import { counted, listed, side } from "/js/words.js";

export default { sets };

function sets({ headline, shown, missing, sets: all }, { deck, colourOf }) {
  const tile = ({ name, points, size, left, won }) =>
    h(
      "li",
      { class: `${setColour(deck.sets, name)} ${left ? "" : `gone ${colourOf(won[0])}`}` },
      h("b", name),
      h("small", left ? ` ${counted(size, "card")} ` : ` ${listed(won.map(side)) || "Out of the game"} `),
      h("span.points", points, unseen(" points")),
    );
  if (!missing.length) return [h("h2", headline), h("ul.sets", all.map(tile))];
  const showing = ({ player, cards }) => h("li", { class: colourOf(player) }, h("small", named(player)), " ", listed(cards));
  const toFind = h("li.missing", h("small", "Still to find"), " ", listed(missing));
  return [h("h2", headline), h("ul.set-shown", { "aria-label": "Shown so far" }, shown.map(showing), toFind)];
}
