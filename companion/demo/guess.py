"""Players who act out Guess the Snake, for a camera and a microphone."""

import random
from collections.abc import Mapping

from cv2.typing import MatLike

from companion.decks.model import Deck
from companion.demo.performance import Performance, Staging
from companion.demo.video import held
from companion.games.setup import Setup


def staging(game: str, layout: str) -> Staging:
    return Setup(game, ("Asha", "Ben", "Cara"), "Cara", rounds=3), perform_guess


def perform_guess(deck: Deck, setup: Setup, pictures: Mapping[str, MatLike]) -> Performance:
    """A quick win, a win on the last clue, and a card that nobody gets."""
    chance, show = random.Random(3), Performance(setup.players, now=5.5)
    readers = setup.seats_from(setup.dealer)
    clues_needed = (2, len(deck.clues), None)
    for reader, needed, card in zip(
        readers, clues_needed, chance.sample(deck.cards, 3), strict=True
    ):
        first, second, *_ = setup.seats_after(reader)
        wrong = chance.choice([each for each in deck.cards if each is not card])
        show.appearances.append(held(pictures[card.name], show.now))
        show.now += 4
        show.say(first, f"{first}, {wrong.name}", then_wait=3)
        for number in range(2, (needed or len(deck.clues) + 1) + 1):
            show.say(second, "next", then_wait=7 if number == len(deck.clues) else 2.5)
        if needed:
            show.say(second, f"Is it the {card.name}", then_wait=2.5)
            show.say(second, f"It was {second}", then_wait=7)
        show.outcomes.append(second if needed else None)
    return show
