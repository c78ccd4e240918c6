"""Players who act out Classic or Trump with a shuffled deck, for a camera and a microphone."""

import itertools
import random
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from cv2.typing import MatLike

from companion.decks.model import Card, Category, Deck
from companion.demo.performance import Performance, Staging
from companion.demo.video import Appearance, held, laid
from companion.games.setup import Setup
from companion.language.numbers import spoken_value

_READING_SECONDS = 10.0


@dataclass(frozen=True)
class _Round:
    cards: Mapping[str, Card]  # from the caller, clockwise
    category: Category
    called: bool
    winner: str | None


def staging(game: str, layout: str) -> Staging:
    return Setup(game, ("Asha", "Ben", "Cara"), "Cara", seconds=60), partial(perform, layout=layout)


def perform(
    deck: Deck, setup: Setup, pictures: Mapping[str, MatLike], layout: str, pause: float = 2.0
) -> Performance:
    """Plays on until past the time limit: it is for the referee to stop the game."""
    assert setup.seconds
    seed = next(s for s in itertools.count() if _draws_early(_rounds(deck, setup, s)))
    show = Performance(setup.players)
    if layout == "held" and not deck.by_picture:
        stray = pictures[deck.cards[0].name]
        show.appearances.append(Appearance(stray, -1, 1e9, -0.62 + 0.2j, 0.22, 25))
    for number, played in enumerate(_rounds(deck, setup, seed)):
        if show.now > setup.seconds + 2:
            break
        caller, card = next(iter(played.cards.items()))
        label, value = played.category.label, card.values[played.category.label] or 0
        show.values.append({p: each.values[label] or 0 for p, each in played.cards.items()})
        shown_at = {}
        if deck.by_picture and not number:  # the referee has to read the categories first
            shown_at[caller], show.now = show.now + 2, show.now + _READING_SECONDS
        if played.called:
            ways = (f"{label}, {spoken_value(played.category, value)!s}", f"I call {label}", label)
            show.say(caller, ways[number % len(ways)])
        swept_at = show.now + 1.3 * len(played.cards) + 0.5
        for player, card in played.cards.items():
            picture, seat = pictures[card.name], setup.players.index(player)
            start = shown_at.get(player, show.now)
            show.appearances.append(
                held(picture, start, degrees=9 - 7 * seat)
                if layout == "held"
                else laid(picture, start, swept_at, seat, len(setup.players))
            )
            show.shown_by.append(player)
            show.now += 1.3
        show.now += pause
        show.outcomes.append(played.winner)
    return show


def _draws_early(rounds: Iterator[_Round]) -> bool:
    winners = [each.winner for each in itertools.islice(rounds, 5)]
    return winners[2] is None and len(set(winners)) > 3


def _rounds(deck: Deck, setup: Setup, seed: int) -> Iterator[_Round]:
    """The game as the players see it, worked out without the referee's rules."""
    chance = random.Random(seed)
    shuffled = chance.sample(deck.cards, len(deck.cards))
    seats = setup.seats_after(setup.dealer)
    piles = {player: deque(shuffled[seat :: len(seats)]) for seat, player in enumerate(seats)}
    caller, carried = seats[0], None
    centre: list[Card] = []
    while all(piles.values()):
        category = carried or chance.choice(deck.categories)
        cards = {player: piles[player].popleft() for player in setup.seats_from(caller)}
        sign = 1 if category.wins == "high" else -1
        strength = {p: sign * (card.values[category.label] or 0) for p, card in cards.items()}
        leaders = [player for player in cards if strength[player] == max(strength.values())]
        winner = leaders[0] if len(leaders) == 1 else None
        yield _Round(cards, category, called=carried is None, winner=winner)
        centre += cards.values()
        carried = category if winner is None and setup.game == "classic" else None
        if winner:
            piles[winner] += centre
            caller, centre = winner, []
