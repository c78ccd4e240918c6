// The classes that colour a player, a team or a set. The colours themselves are in the CSS.

const SIDES = 8;
const SETS = 12;

export const sideColour = (index) => (index < 0 ? "" : `side-${index % SIDES}`);

export const setColour = (sets, name) => `set-${Math.max(0, sets.indexOf(name)) % SETS}`;

/** Gives the colour of a player or a team in a game. Teammates share one. */
export function colouring({ seats, teams }) {
  const sides = teams.length ? teams.map((t) => [t.name, ...t.members]) : seats.map((s) => [s.name]);
  return (name) => sideColour(sides.findIndex((names) => names.includes(name)));
}
