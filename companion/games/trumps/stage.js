// Draws a round of Classic or Trump, and its verdict.

import { cardBack, cardFace } from "/js/table/cards.js";
import { Readings } from "/js/table/readings.js";
import { h, named, unseen } from "/js/ui.js";
import { msg } from "/js/words.js";

export default { round: Round, verdict: Verdict };

const hand = (places, look, style = {}) => h("ul.hand", { class: look, style: { ...style, "--cards": places.length } }, places);

const owner = (player, badge) => h(".owner", named(player), badge && h("span.badge", badge));

function Round({ scene: { category, wins, places, readings }, colourOf }) {
  // Translators: after a player's name, for a screen reader.
  const card = (down, text) => (down ? [cardBack(text), unseen(msg("has played"))] : [h(".card.empty"), unseen(msg("has yet to play"))]);
  const place = ({ player, down, text }) => h("li", { class: colourOf(player) }, owner(player), card(down, text));
  const rule = wins && h("small", " ", wins === "low" ? msg("lowest wins") : msg("highest wins"));
  const heading = h("h2", category ?? msg("Look at your top card"), rule);
  return [heading, hand(places.map(place), "face-down"), h(Readings, { readings, colourOf })];
}

function Verdict({ scene: { headline, plays, next = [], readings = [] }, deck, colourOf }) {
  const shownBelow = (player) => (readings.some((each) => each.player === player) ? "repeated" : "");
  const place = ({ player, badge, face }, order) =>
    h(
      "li.turned",
      { class: `${colourOf(player)} ${shownBelow(player)} ${badge && order < plays.length ? "best" : ""}`, style: { "--order": order } },
      owner(player, badge),
      face ? cardFace(face, deck) : cardBack(),
    );
  // Figures that are compared are all of one size, which the longest decides.
  const words = plays.flatMap(({ face }) => face?.rows.find((row) => row.called)?.value.split(" ") ?? []);
  const longest = Math.max(1, ...words.map((word) => word.length));
  return [h("h2", headline), hand([...plays, ...next].map(place), "", { "--longest": longest }), h(Readings, { readings, colourOf })];
}
