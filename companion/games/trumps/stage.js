// Draws a round of Classic or Trump, and its verdict.

import { h, named, unseen } from "/js/dom.js";
import { cardBack, cardFace, emptyPlace } from "/js/table/cards.js";

export default { round, verdict };

const hand = (places, more) => h("ul.hand", { ...more, "--cards": places.length }, places);

const owner = (player, badge) => h(".owner", named(player), badge && h("span.badge", badge));

function round({ category, wins, places }, { colourOf }) {
  const place = ({ player, down, text }) =>
    h("li", { class: colourOf(player) }, owner(player), down ? cardBack(text) : emptyPlace(), unseen(down ? "has played" : "has yet to play"));
  const rule = wins && h("small", wins === "low" ? " lowest wins" : " highest wins");
  return [h("h2", category ?? "Look at your top card", rule), hand(places.map(place), { class: "face-down" })];
}

function verdict({ headline, plays, next = [] }, { deck, colourOf }) {
  const place = ({ player, badge, face }, order) =>
    h(
      "li.turned",
      { class: `${colourOf(player)} ${badge && order < plays.length ? "best" : ""}`, "--order": order },
      owner(player, badge),
      face ? cardFace(face, deck) : cardBack(),
    );
  // Figures that are compared are all of one size, which the longest decides.
  const words = plays.flatMap(({ face }) => face?.rows.find((row) => row.called)?.value.split(" ") ?? []);
  return [h("h2", headline), hand([...plays, ...next].map(place), { "--longest": Math.max(1, ...words.map((word) => word.length)) })];
}
