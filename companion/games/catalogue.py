"""The games, by the names that flags and journals use."""

from companion.decks.model import Deck
from companion.errors import BadInput
from companion.games.game import Game
from companion.games.setup import Setup, check_players
from companion.games.trumps import Classic, Trump

GAMES: dict[str, type[Game]] = {"classic": Classic, "trump": Trump}


def deal(deck: Deck, setup: Setup) -> Game:
    check_players(setup.players)
    if len(setup.players) > len(deck.cards):
        raise BadInput(
            f"The deck {deck.name} has {len(deck.cards)} cards, too few for "
            f"{len(setup.players)} players. Choose a larger deck."
        )
    return GAMES[setup.game].deal(deck, setup)
