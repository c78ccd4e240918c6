"""The computer's call. It is given its seat's view and the deck's figures, and nothing else."""

import math
import random
from collections.abc import Collection, Sequence

from companion.decks.model import Category, Deck
from companion.games import moves as mv
from companion.games.game import Due, View
from companion.games.setup import Setup

_EASY_THINKS = 0.08  # of the time. Otherwise it calls anything, as a small child does.


def computer_call(deck: Deck, setup: Setup, view: View) -> mv.Move | None:
    """The call of the player on turn, or None until it has seen all that it waits for."""
    seat, level = view.turn, setup.level
    in_open_stage = level == "sharp" and setup.open_stage and setup.shuffle is None
    if view.due is not Due.CALL or seat not in view.shown or (in_open_stage and view.awaiting):
        return None
    chance = random.Random(f"{view.round} {view.hand} {sorted(view.scores.items())}")
    if not deck.categories:
        return None
    if not view.hand or (level == "easy" and chance.random() > _EASY_THINKS):
        return mv.ComputerCall(chance.choice(deck.categories).label)
    card, rivals = view.hand[0], [[each.name for each in deck.cards]]
    if level == "sharp":
        tops = (sorted(cards - {card}) for p, cards in view.could_be_on_top.items() if p != seat)
        rivals = [each or rivals[0] for each in tops]  # a card not yet met may be like any
    best = max(deck.categories, key=lambda each: _prospects(deck, each, card, rivals))
    return mv.ComputerCall(best.label)


def _prospects(
    deck: Deck, category: Category, card: str, rivals: Sequence[Collection[str]]
) -> float:
    """The chance of winning, with a draw as half, if each rival holds any one of their cards."""

    def strength(name: str) -> float:
        value = deck.card(name).values[category.label]
        return -math.inf if value is None else value if category.wins == "high" else -value

    def is_read(name: str) -> bool:
        return deck.has_card(name) and category.label not in deck.card(name).unread

    if not is_read(card):
        return 0.0
    own, wins, survives = strength(card), 1.0, 1.0
    for names in rivals:
        strengths = list(map(strength, filter(is_read, names))) or [own]
        wins *= sum(each < own for each in strengths) / len(strengths)
        survives *= sum(each <= own for each in strengths) / len(strengths)
    return (wins + survives) / 2
