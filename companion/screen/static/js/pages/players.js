// The players' names, seats, teams and dealer, and the computer as one of them.

import { sideColour } from "../colours.js";
import { select } from "../fields.js";
import { icon } from "../icons.js";
import { button, h, useLayoutEffect, useRef } from "../ui.js";
import { msg } from "../words.js";
import { computerCanPlay, newPlayer, optionsOf } from "./draft.js";

const LONGEST_NAME = 30;
const MOST_PLAYERS = 24;
const COMPUTERS = ["Robo", "Gizmo", "Widget", "Sprocket", "Bolt"];
const USUAL_LEVEL = "fair";

export const levelChoice = (label, { levels }, level, onChoice) =>
  h("label.field", msg("Level"), select(label, levels.map(({ name, title }) => [name, title]), level, onChoice));

export function Players({ draft, spec, change }) {
  const { players } = draft;
  const dealt = !optionsOf(draft, spec).some(({ field, shuffles, seeded }) => (shuffles || seeded) && draft[field]);
  const dealer = players.find((player) => player.deals) ?? players.at(-1);
  const teamCount = Math.max(2, Math.floor(players.length / 2), ...players.map(({ team }) => team + 1));
  const teams = Array.from({ length: teamCount }, (_, team) => [String(team), msg("Team {number}", { number: team + 1 })]);
  const splice = (start, count, ...added) => change({ players: [...players.slice(0, start), ...added, ...players.slice(start + count)] });

  const list = useRef(null);
  const added = useRef(false);
  const focusOn = (seat) => list.current.children[seat].querySelector("input").focus();
  useLayoutEffect(() => {
    if (added.current) focusOn(players.length - 1);
    added.current = false;
  }, [players.length]);

  function add() {
    added.current = players.length < MOST_PLAYERS;
    if (added.current) splice(players.length, 0, newPlayer(players.length));
  }

  function row(player, seat) {
    const number = seat + 1;
    const edit = (fields) => splice(seat, 1, { ...player, ...fields });
    const tool = (name, label, onclick, disabled) => button(icon(name), onclick, "plain round", { "aria-label": label, disabled });
    const name = h("input", {
      value: player.name,
      placeholder: msg("Player {number}", { number }),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      autocapitalize: "words",
      "aria-label": msg("Name of player {number}", { number }),
      oninput: ({ target }) => edit({ name: target.value }),
      onkeydown(event) {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        if (number < players.length) focusOn(seat + 1);
        else if (player.name) add();
      },
    });
    const deals = h("input", {
      type: "radio",
      name: "dealer",
      checked: player === dealer,
      "aria-label": msg("Deals: player {number}", { number }),
      onchange: () => change({ players: players.map((each) => ({ ...each, deals: each === player })) }),
    });
    const joinTeam = (team) => edit({ team: Number(team) });
    return h(
      "li",
      { class: sideColour(spec.inTeams ? player.team : seat) },
      h("span.token", { "aria-hidden": true }, number),
      name,
      h(
        ".row",
        spec.inTeams && select(msg("Team of player {number}", { number }), teams, String(player.team), joinTeam),
        player.computer && h("small", computerCanPlay(draft, spec) ? msg("Computer") : msg("Computer: sits out")),
        // Translators: this player deals the cards.
        dealt && h("label.tile.small", deals, h(".face", msg("Deals"))),
        tool("up", msg("Move player {number} up a seat", { number }), () => splice(seat - 1, 2, player, players[seat - 1]), seat === 0),
        tool("close", msg("Remove player {number}", { number }), () => splice(seat, 1), players.length === 1),
      ),
    );
  }

  const computer = COMPUTERS.find((name) => !players.some((player) => player.name === name));
  function addComputer() {
    const empty = players.findLastIndex((player, seat) => seat > 0 && !player.name.trim());
    const seat = empty < 0 ? players.length : empty;
    splice(seat, 1, { ...newPlayer(seat), name: computer, computer: true });
  }
  const computerControls = computerCanPlay(draft, spec) && [
    computer && button(msg("Add the computer"), addComputer, "plain"),
    players.some((player) => player.computer) &&
      levelChoice(msg("The computer's level"), spec, draft.level ?? USUAL_LEVEL, (level) => change({ level })),
  ];
  return [
    h("ol.players", { ref: list }, players.map(row)),
    players.length < MOST_PLAYERS && h(".row", button(msg("Add a player"), add, "plain"), computerControls),
  ];
}
