"""Players who act out Hissteria, for a camera and a microphone."""

import random
from collections.abc import Mapping

from cv2.typing import MatLike

from companion.decks.model import Deck
from companion.demo.performance import Performance, Staging
from companion.demo.video import fanned
from companion.games.setup import Setup, alternating_teams

_CARDS_HELD_AT_ONCE = 5
_ASKS = 6


def staging(game: str, layout: str) -> Staging:
    players = ("Asha", "Ben", "Cara", "Dev")
    return Setup(game, players, "Dev", teams=alternating_teams(players)), perform_hissteria


def perform_hissteria(deck: Deck, setup: Setup, pictures: Mapping[str, MatLike]) -> Performance:
    """Checked play, with a few asks and then hopeful drops, worked out without the referee."""
    chance, show = random.Random(3), Performance(setup.players, now=5.5)
    seats, cards = setup.seats_after(setup.dealer), chance.sample(deck.cards, len(deck.cards))
    holder = {card.name: seats[number % len(seats)] for number, card in enumerate(cards)}
    team = {player: name for name in setup.teams for player in setup.members(name)}
    for player in seats:
        hand = [pictures[name] for name in holder if holder[name] == player]
        for start in range(0, len(hand), _CARDS_HELD_AT_ONCE):
            show.appearances += fanned(hand[start : start + _CARDS_HELD_AT_ONCE], show.now)
            show.now += 2
        show.now += 2

    asker = setup.dealer
    for number in range(_ASKS):
        sets_held = {deck.card(name).set for name in holder if holder[name] == asker}
        wanted = [
            n for n in holder if team[holder[n]] != team[asker] and deck.card(n).set in sets_held
        ]
        name, lucky = chance.choice(wanted), number % 3 < 2
        target = next(p for p in seats if team[p] != team[asker] and (p == holder[name]) == lucky)
        show.say(asker, f"{target}, can I have the {name}", then_wait=3.5)
        show.outcomes.append(lucky)
        holder[name], asker = (asker, asker) if lucky else (holder[name], target)

    for card_set in deck.sets:
        if len({team[player] for player in holder.values()}) < 2:
            break
        holders = [holder.pop(name) for name in deck.cards_of(card_set.name)]
        show.say(holders[0], f"{holders[0]} drops the {card_set.name}", then_wait=2.5)
        show.say(holders[0], "yes please", then_wait=5)
        show.outcomes.append(len({team[player] for player in holders}) == 1)
    return show
