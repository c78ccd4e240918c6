"""The computer's levels, against a random caller and against each other."""

import random
from dataclasses import replace
from itertools import combinations

from companion.decks.library import find_deck
from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games.catalogue import deal
from companion.games.choices import Choices
from companion.games.game import Due
from companion.games.setup import LEVELS
from companion.games.trumps.opponent import computer_call

RANDOM = "random"
_MOST_ROUNDS = 150  # about twenty minutes. Then the larger pile wins, as when time is up.


def winners(deck: Deck, callers: tuple[str, str], seed: int) -> tuple[str, ...]:
    """Of one game of Classic, in which each seat is named after its way of calling."""
    chance, dealer = random.Random(seed), callers[seed % 2]
    options = {"no_cards": True}
    setup = Choices(
        "classic", callers, dealer, options=options, seed=seed, computers=callers
    ).setup()
    levels = {level: replace(setup, level=level) for level in LEVELS}
    game = deal(deck, setup)
    while not game.result:
        view = game.view()
        move: mv.Move | None = mv.EndGame() if view.round > _MOST_ROUNDS else mv.Next()
        if view.due is Due.CALL and view.turn == RANDOM:
            move = mv.ComputerCall(chance.choice(deck.categories).label)
        elif view.due is Due.CALL:
            move = computer_call(deck, levels[view.turn], game.view(view.turn))
        assert move
        game, _ = game.apply(move)
    return game.result.winners


def share_won(deck: Deck, caller: str, rival: str, games: int) -> float:
    """A shared win counts as half."""
    results = (winners(deck, (caller, rival), seed) for seed in range(1, games + 1))
    return sum((caller in each) / len(each) for each in results) / games


def measure(games: int = 2000) -> None:
    deck = find_deck("snakes")
    print(f"{games:,} games of Classic for each pair, with {deck.title}.")
    for weaker, stronger in combinations((RANDOM, *LEVELS), 2):
        print(f"{stronger:6} beats {weaker:6} {share_won(deck, stronger, weaker, games):6.1%}")
