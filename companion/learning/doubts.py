"""What is worth asking the owner, in order, and what to offer for an answer."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from companion.decks.model import Rival, Wins
from companion.decks.units import tidy
from companion.learning.review import FigureReview, Review

KEYS = "abc"  # one for each reading that is offered; a digit would be taken for a figure
_WORTH_OFFERING = 0.05


@dataclass(frozen=True)
class ReviewDoubt:
    card: str  # its key
    category: str | None = None  # its key, unless it is the name that is in doubt
    offers: tuple[float | None, ...] = ()  # the likeliest first
    is_disagreement: bool = False  # then the offers are the card's figure and the deck's


def doubts_in(review: Review) -> list[ReviewDoubt]:
    """Disagreements, which play would never ask about; figures, by their stakes; then names."""
    clashes = {(each.card, each.category): each for each in review.disagreements}
    staked = []
    for each in review.categories:
        column = {card.key: card.figures[each.key] for card in review.cards}
        likeliest = {card: known for card, figure in column.items() if (known := _known(figure))}
        for card, figure in column.items():
            if clash := clashes.get((card, each.key)):
                offers: tuple[float | None, ...] = clash.on_card, clash.in_deck
                rivals = tuple(Rival(value, 0.5) for value in offers)
            elif figure.state == "doubtful":
                offers, rivals = offers_for(figure), figure.rivals
            else:
                continue
            others = [rival.value for other, rival in likeliest.items() if other != card]
            rank = bool(clash), stake(rivals, others, each.category.wins)
            staked.append((rank, ReviewDoubt(card, each.key, offers, bool(clash))))
    figures = [doubt for _, doubt in sorted(staked, key=lambda each: each[0], reverse=True)]
    return figures + [
        ReviewDoubt(card.key) for card in review.cards if card.name_state == "doubtful"
    ]


def offers_for(figure: FigureReview) -> tuple[float | None, ...]:
    values = [each.value for each in figure.rivals if each.chance >= _WORTH_OFFERING]
    return tuple(None if value is None else tidy(value) for value in values[: len(KEYS)])


def stake(rivals: Sequence[Rival], others: Sequence[float | None], wins: Wins) -> float:
    """The chance that the likeliest reading ends a round against one of the others wrongly.

    What the rivals leave over may fall anywhere among the others. With none, the card would lose.
    """

    def strength(value: float | None) -> float:
        return -math.inf if value is None else value if wins == "high" else -value

    if not (field := sorted(map(strength, others))):
        return 0
    taken, *rest = [strength(each.value) for each in rivals] or [-math.inf]
    changed = sum(
        rival.chance
        * (bisect_right(field, max(taken, other)) - bisect_left(field, min(taken, other)))
        for rival, other in zip(rivals[1:], rest, strict=True)
    )
    beaten = bisect_left(field, taken) / len(field)
    anywhere = (beaten**2 + (1 - beaten) ** 2) / 2
    return changed / len(field) + (1 - sum(each.chance for each in rivals)) * anywhere


def _known(figure: FigureReview) -> Rival | None:
    return next(iter(figure.rivals), None) if figure.state == "doubtful" else Rival(figure.value, 1)
