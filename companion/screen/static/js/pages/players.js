// The players' names, seats, teams and dealer.

import { sideColour } from "../colours.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { canPlay, computerSeats } from "./computer.js";
import { newPlayer, optionsOf } from "./draft.js";
import { select } from "./fields.js";

const LONGEST_NAME = 30;
const MOST_PLAYERS = 24;

export function playerList(draft, spec, changed) {
  const { players } = draft;
  const inTeams = spec.inTeams;
  const dealt = !optionsOf(draft, spec).some(({ field, shuffles, seeded }) => (shuffles || seeded) && draft[field]);
  const dealer = players.find((player) => player.deals) ?? players.at(-1);
  const teamCount = Math.max(2, Math.floor(players.length / 2), ...players.map(({ team }) => team + 1));
  const teams = Array.from({ length: teamCount }, (_, team) => [String(team), `Team ${team + 1}`]);
  const focusOn = (seat) => document.querySelector(`[data-key="name ${seat}"]`)?.focus();

  function edit(change, seatInFocus) {
    change();
    changed(true);
    if (seatInFocus !== undefined) focusOn(seatInFocus);
  }

  const add = () => players.length < MOST_PLAYERS && edit(() => players.push(newPlayer(players.length)), players.length);

  function row(player, seat) {
    const who = `player ${seat + 1}`;
    const tool = (name, label, change, disabled) =>
      button(icon(name), () => edit(change), "plain round", { "aria-label": label, "data-key": `${name} ${seat}`, disabled });
    const name = h("input", {
      value: player.name,
      placeholder: `Player ${seat + 1}`,
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      autocapitalize: "words",
      "aria-label": `Name of ${who}`,
      "data-key": `name ${seat}`,
      oninput({ target }) {
        player.name = target.value;
        changed(false);
      },
      onkeydown(event) {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        if (seat + 1 < players.length) focusOn(seat + 1);
        else if (player.name) add();
      },
    });
    const deals = h("input", {
      type: "radio",
      name: "dealer",
      checked: player === dealer,
      "aria-label": `Deals: ${who}`,
      "data-key": `dealer ${seat}`,
      onchange: () => edit(() => players.forEach((each) => (each.deals = each === player))),
    });
    return h(
      "li",
      { class: sideColour(inTeams ? player.team : seat) },
      h("span.token", { "aria-hidden": "true" }, seat + 1),
      name,
      h(
        ".row",
        inTeams && select(`Team of ${who}`, teams, String(player.team), (team) => edit(() => (player.team = Number(team)))),
        player.computer && h("small", canPlay(draft, spec) ? "Computer" : "Computer: sits out"),
        dealt && h("label.tile.small", deals, h(".face", "Deals")),
        tool("up", `Move ${who} up a seat`, () => players.splice(seat - 1, 0, ...players.splice(seat, 1)), seat === 0),
        tool("close", `Remove ${who}`, () => players.splice(seat, 1), players.length === 1),
      ),
    );
  }

  return [h("ol.players", players.map(row)), players.length < MOST_PLAYERS && h(".row", button("Add a player", add, "plain"), computerSeats(draft, spec, changed))];
}
