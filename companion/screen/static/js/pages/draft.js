// A set-up in the making. This browser remembers it for the next game.

import { lasting } from "../storage.js";

const STORED_AS = "companion-setup-1";
export const SNAKE_PACK = "/snakes-of-india"; // no folder's name has a slash
export const OTHER_PACK = "/other";
export const NEW_PACK = "/new";

export const newPlayer = (seat) => ({ name: "", team: seat % 2, deals: false });

const BLANK = {
  game: null,
  deck: null,
  players: [newPlayer(0), newPlayer(1)],
  minutes: 10,
  turnSeconds: null,
  categories: "",
  lowest: {}, // by label, the categories whose switch was pressed
  cards: 30,
};

export function loadDraft() {
  try {
    return { ...structuredClone(BLANK), ...JSON.parse(lasting.get(STORED_AS)) };
  } catch {
    return structuredClone(BLANK); // there is none, or it is damaged
  }
}

export const saveDraft = (draft) => lasting.set(STORED_AS, JSON.stringify(draft));

/** The game that was chosen stays, if it suits the deck. */
export function chooseDeck({ name, games }) {
  const draft = loadDraft();
  saveDraft({ ...draft, deck: name, game: games.includes(draft.game) ? draft.game : games[0] });
}

/** The draft, with a seat for everyone that the game's teams need. */
export function seated(draft, { inTeams, fewest }) {
  const length = Math.max(draft.players.length, inTeams ? fewest : 0);
  return { ...draft, players: Array.from({ length }, (_, seat) => draft.players[seat] ?? newPlayer(seat)) };
}

export const isBought = ({ deck }) => [SNAKE_PACK, OTHER_PACK].includes(deck);

/** The options of `spec`, the chosen game, that mean anything with the chosen cards. */
export const optionsOf = (draft, spec) => (isBought(draft) || draft.deck === NEW_PACK ? spec.withABoughtPack : spec.options) ?? [];

export const computerCanPlay = (draft, spec) => spec.levels.length > 0 && !isBought(draft);

const named = (draft) => draft.players.filter((player) => player.name.trim());

/** Somebody alone has nobody else to draw the cards. */
export const isForced = (option, draft) => option.shuffles && named(draft).length === 1;

export function asRequest(draft, spec) {
  const { game, deck, minutes, turnSeconds, cards } = draft;
  const pack = deck === SNAKE_PACK ? { categories: [SNAKE_PACK.slice(1)] } : { headings: draft.categories, lowest: draft.lowest };
  return {
    game,
    minutes,
    turnSeconds,
    level: draft.level,
    players: named(draft).filter(({ computer }) => !computer || computerCanPlay(draft, spec)),
    ...(isBought(draft) ? { ...pack, cards } : deck === NEW_PACK ? { newPack: true, cards } : { deck }),
    ...Object.fromEntries(optionsOf(draft, spec).map((option) => [option.field, isForced(option, draft) || draft[option.field]])),
  };
}
