"""A pack that is learnt as it is played: how it begins, and what each reading adds to it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.base.errors import BadInput
from companion.base.messages import IN_ENGLISH, Wording, digits, msg
from companion.decks.check import MOST_CARDS
from companion.decks.model import CODE_LENGTH, CODE_LETTERS, Card, Category, Deck, with_tuples
from companion.decks.unlisted import USUAL_PACK_SIZE

NEW = "new"  # after --deck


def new_pack(size: int | None = None, word: Wording = IN_ENGLISH) -> Deck:
    """A pack of which nothing is known. By its code, its game finds the deck that it becomes."""
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    deck = Deck(NEW, word(msg("New pack")), code, (), (), by_picture=True, is_new=True)
    return with_size(deck, USUAL_PACK_SIZE if size is None else size)


def with_size(deck: Deck, size: int) -> Deck:
    if not (least := max(2, len(deck.cards))) <= size <= MOST_CARDS:
        most = digits(MOST_CARDS, ",")
        raise BadInput(msg("This pack has {least} to {most} cards.", least=least, most=most))
    return replace(deck, pack_size=size)


@dataclass(frozen=True)
class Update:
    """What a reading changes. Journals keep it, so applying it must involve no judgement."""

    categories: tuple[Category, ...]  # all of them
    cards: tuple[Card, ...] = ()  # those that are new or changed, known by their ids
    relabelled: tuple[tuple[str, str], ...] = ()  # from the old label to the new
    spare_labels: tuple[str, ...] = ()

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Update":
        parts = Deck.from_snapshot({"name": "", "title": "", "code": "", **_of_a_deck(record)})
        relabelled = with_tuples(record)["relabelled"]
        return cls(parts.categories, parts.cards, relabelled, parts.spare_labels)

    def applied_to(self, deck: Deck) -> Deck:
        """The deck with these. A category that is new to a card is unread on it."""
        labels, relabelled = [each.label for each in self.categories], dict(self.relabelled)
        cards = {card.id: with_labels(card, labels, relabelled) for card in deck.cards}
        cards |= {card.id: card for card in self.cards}
        return replace(
            deck,
            categories=self.categories,
            cards=tuple(cards.values()),
            spare_labels=self.spare_labels,
        )


def _of_a_deck(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name: each for name, each in record.items() if name != "relabelled"}


def with_labels(card: Card, labels: list[str], relabelled: Mapping[str, str]) -> Card:
    """The card with just these categories."""
    was = {old: old for old in card.values if old not in relabelled}
    was |= {new: old for old, new in relabelled.items() if old in card.values}
    kept = {label: was[label] for label in labels if label in was}
    return replace(
        card,
        values={label: card.values[kept[label]] if label in kept else None for label in labels},
        unread=tuple(label for label in labels if label not in kept or kept[label] in card.unread),
        unchecked={new: card.unchecked[old] for new, old in kept.items() if old in card.unchecked},
    )
