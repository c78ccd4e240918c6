// The players or teams, with their counts, and the centre pile.

import { colouring } from "../colours.js";
import { h, named } from "../ui.js";
import { cardCount, figure, msg, plural } from "../words.js";

const MOST_LAYERS = 6;

export function seats(game) {
  const { seats: players, teams, centre } = game;
  const colourOf = colouring(game);
  if (teams.length) return teams.map((each) => team(each, players, colourOf(each.name)));
  const total = players.reduce((sum, player) => sum + player.cards, centre);
  return [
    players.map((player) => seat(player, total, colourOf(player.name))),
    centre > 0 && h("li.seat.centre", pile(centre, total), h(".who", h("b", msg("Centre"))), h(".score", score(centre, "card"))),
  ];
}

/** A large figure, with its unit in small letters. */
export function score(count, unit) {
  // Translators: the unit that is shown beside a large figure.
  const label = unit === "card" ? plural("card", "cards", count) : plural("point", "points", count);
  return [h("b", figure(count)), h("small", ` ${label}`)];
}

function pile(cards, total) {
  const layers = Math.ceil((MOST_LAYERS * cards) / (total || 1));
  return h(".pile", Array.from({ length: layers }, (_, layer) => h("i", { style: { "--layer": layer } })));
}

function pips({ left, of }) {
  const label = plural("{count} guess left", "{count} guesses left", left);
  const dots = Array.from({ length: of }, (_, index) => h("i", { class: index >= left && "spent" }));
  return h(".pips", { role: "img", "aria-label": label, title: label }, dots);
}

function seat({ name, cards, points, guesses, turn, out, status }, total, colour) {
  const inPoints = points !== null;
  const aside = status || (inPoints && cards !== null && cardCount(cards));
  return h(
    "li.seat",
    { class: `${colour} ${out ? "out" : ""}`, "aria-current": turn || undefined },
    !inPoints && pile(cards, total),
    h(".who", h("b", named(name)), guesses ? pips(guesses) : h("small", aside)),
    h(".score", inPoints ? score(points, "point") : score(cards, "card")),
  );
}

function team({ members, score: points }, players, colour) {
  const member = ({ name, cards, turn, out, status }) =>
    h("li", { "aria-current": turn || undefined }, h("b", named(name)), h("small", ` ${out ? status : cardCount(cards)}`));
  const seated = players.filter((player) => members.includes(player.name));
  return h("li.seat.team", { class: colour }, h("ul.members", seated.map(member)), h(".score", score(points, "point")));
}
