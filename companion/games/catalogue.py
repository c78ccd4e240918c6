"""The games, by the names that flags and journals use."""

from companion.base.errors import BadInput
from companion.decks.model import Deck
from companion.games.game import Game
from companion.games.guess import GuessTheSnake
from companion.games.hissteria_checked import CheckedHissteria
from companion.games.hissteria_honour import HonourHissteria
from companion.games.read_aloud import ReadAloudClassic, ReadAloudGuess, ReadAloudTrump
from companion.games.setup import Setup, check_players
from companion.games.trumps import Classic, Trump

GAMES: dict[str, type[Game]] = {
    "classic": Classic,
    "trump": Trump,
    "guess": GuessTheSnake,
    "hissteria": CheckedHissteria,
}
_WITH_A_BOUGHT_PACK: dict[str, type[Game]] = {
    "classic": ReadAloudClassic,
    "trump": ReadAloudTrump,
    "guess": ReadAloudGuess,
}
_FLAGS = {
    "open_stage": "--open",
    "teams": "--teams",
    "honour": "--honour",
    "rounds": "--rounds",
    "shuffle": "--reader companion",
}


def check_deck(game: str, deck: Deck) -> None:
    if lack := GAMES[game].lacks(deck):
        raise BadInput(
            f"{GAMES[game].title} cannot be played with the deck {deck.name}, which lacks {lack}. "
            "Choose another deck, or see docs/decks.md to add what it lacks."
        )


def deal(deck: Deck, setup: Setup) -> Game:
    check_deck(setup.game, deck)
    game = (_WITH_A_BOUGHT_PACK if deck.unlisted else GAMES)[setup.game]
    for option, flag in _FLAGS.items():
        if getattr(setup, option) and option not in game.options:
            pack = " with --deck none" * deck.unlisted
            raise BadInput(f"{flag} has no meaning in {game.title}{pack}. Leave it out.")
    check_players(setup.players, alone_allowed=setup.shuffle is not None)
    if len(setup.players) > len(deck.cards) and setup.shuffle is None:
        raise BadInput(
            f"The deck {deck.name} has {len(deck.cards)} cards, too few for "
            f"{len(setup.players)} players. Choose a larger deck."
        )
    return (HonourHissteria if setup.honour else game).deal(deck, setup)
