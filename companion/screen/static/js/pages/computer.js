// The computer as an opponent: a game to start at once, and its seats in any other.

import { button, h } from "../dom.js";
import { dealAndStart } from "../starting.js";
import { toastError } from "../toast.js";
import { isBought, newPlayer } from "./draft.js";
import { select } from "./fields.js";

const NAMES = ["Robo", "Gizmo", "Widget", "Sprocket", "Bolt"];
const USUAL_LEVEL = "fair";

export const canPlay = (draft, spec) => spec.levels.length > 0 && !isBought(draft);

const levelChoice = (levels, level, onChoice, label) =>
  h("label.field", "Level", select(label, levels.map(({ name }) => [name, name[0].toUpperCase() + name.slice(1)]), level, onChoice));

/** It needs nothing that has to be printed, bought or plugged in. */
export function playAtOnce(draft, specs, decks) {
  const spec = specs.find(({ levels }) => levels.length > 0);
  const deck = decks.find(({ games }) => games.includes(spec?.name));
  if (!deck) return [];
  let level = draft.level ?? spec.levels[0].name;
  function start() {
    const name = draft.players.find((player) => !player.computer && player.name.trim())?.name ?? "Player";
    const noCards = spec.options.filter(({ seeded }) => seeded).map(({ field }) => [field, true]);
    const setup = { game: spec.name, deck: deck.name, players: [{ name }], level, minutes: 5, ...Object.fromEntries(noCards) };
    dealAndStart(setup).catch(toastError);
  }
  return h(
    ".row.apart",
    h("div", h("h2", "No cards yet?"), h("p.dim", `Play five minutes of ${spec.title} with ${deck.title}. The referee deals.`)),
    h(".row", levelChoice(spec.levels, level, (choice) => (level = choice), "Level for a quick game"), button("Play the computer", start, "yes")),
  );
}

/** Under the list of players. */
export function computerSeats(draft, spec, changed) {
  if (!canPlay(draft, spec)) return [];
  const { players } = draft;
  const name = NAMES.find((each) => !players.some((player) => player.name === each));
  function add() {
    const empty = players.findLastIndex((player, seat) => seat > 0 && !player.name.trim());
    const seat = empty < 0 ? players.length : empty;
    players[seat] = { ...newPlayer(seat), name, computer: true };
    changed(true);
  }
  function choose(level) {
    draft.level = level;
    changed(false);
  }
  return [
    name && button("Add the computer", add, "plain"),
    players.some(({ computer }) => computer) && levelChoice(spec.levels, draft.level ?? USUAL_LEVEL, choose, "The computer's level"),
  ];
}
