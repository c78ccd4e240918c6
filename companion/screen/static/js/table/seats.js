// The players or teams, with their counts, and the centre pile.

import { colouring } from "../colours.js";
import { h, named } from "../dom.js";
import { counted, figure, noun } from "../words.js";

const MOST_LAYERS = 6;

export function seats(players, teams, centre) {
  const colourOf = colouring({ seats: players, teams });
  if (teams.length) return teams.map((each) => team(each, players, colourOf(each.name)));
  const total = players.reduce((sum, player) => sum + player.cards, centre);
  return [
    players.map((player) => seat(player, total, colourOf(player.name))),
    centre > 0 && h("li.seat.centre", pile(centre, total), h(".who", h("b", "Centre")), score(centre, "card")),
  ];
}

const score = (count, unit) => h(".score", h("b", figure(count)), h("small", ` ${noun(count, unit)}`));

function pile(cards, total) {
  const layers = Math.ceil((MOST_LAYERS * cards) / (total || 1));
  return h(".pile", Array.from({ length: layers }, (_, layer) => h("i", { "--layer": layer })));
}

function pips({ left, of }) {
  const label = `${left} ${left === 1 ? "guess" : "guesses"} left`;
  const dots = Array.from({ length: of }, (_, index) => h("i", { class: index < left ? "" : "spent" }));
  return h(".pips", { role: "img", "aria-label": label, title: label }, dots);
}

function seat({ name, cards, points, guesses, turn, out, status }, total, colour) {
  const inPoints = points !== null;
  const aside = status || (inPoints && cards !== null ? counted(cards, "card") : "");
  return h(
    "li.seat",
    { class: `${colour} ${out ? "out" : ""}`, "aria-current": turn && "true" },
    !inPoints && pile(cards, total),
    h(".who", h("b", named(name)), guesses ? pips(guesses) : h("small", aside)),
    inPoints ? score(points, "point") : score(cards, "card"),
  );
}

function team({ members, score: points }, players, colour) {
  const member = ({ name, cards, turn, out, status }) =>
    h("li", { "aria-current": turn && "true" }, h("b", named(name)), h("small", ` ${out ? status : counted(cards, "card")}`));
  const seated = players.filter((player) => members.includes(player.name));
  return h("li.seat.team", { class: colour }, h("ul.members", seated.map(member)), score(points, "point"));
}
