// The middle of the screen: a round, its verdict, the clues or the sets.

import { setColour } from "../colours.js";
import { h, named, unseen } from "../dom.js";
import { counted, listed, side } from "../words.js";
import { cardBack, cardFace, emptyPlace } from "./cards.js";

export const stage = (scene, context) => 
  h(".scene", { round, verdict, guess, sets }[scene.kind](scene, context));

const hand = (places, look) => h("ul.hand", { class: look, "--cards": places.length }, places);

const owner = (player, badge) => h(".owner", named(player), badge && h("span.badge", badge));

function round({ category, wins, places }, { colourOf }) {
  const place = ({ player, down, text }) =>
    h("li", { class: colourOf(player) }, owner(player), down ? cardBack(text) : emptyPlace(), unseen(down ? "has played" : "has yet to play"));
  const rule = wins && h("small", wins === "low" ? " lowest wins" : " highest wins");
  return [h("h2", category ?? "Look at your top card", rule), hand(places.map(place), "face-down")];
}

function verdict({ headline, plays }, { deck, colourOf }) {
  const place = ({ player, badge, face }, order) =>
    h(
      "li.turned",
      { class: `${colourOf(player)} ${badge ? "best" : ""}`, "--order": order },
      owner(player, badge),
      face ? cardFace(face, deck) : cardBack(),
    );
  return [h("h2", headline), hand(plays.map(place))];
}

function guess({ card, cards, clues, wrong, last }, { deck, colourOf }) {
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
        read.length ? h("ol", read.map(clue)) : h("p.dim", "The clues will appear here."),
        wrong.length > 0 && h("ul.misses", { "aria-label": "Wrong guesses" }, wrong.map(miss)),
      ),
  );
}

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
