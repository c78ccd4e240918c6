"""The owner's corrections, kept apart from what was read so that more photos cannot undo them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from companion.base.messages import msg
from companion.base.text import key
from companion.decks.folder import CARD_COLUMNS
from companion.decks.model import CardSet
from companion.learning.review import CardReview, CategoryReview, Review, SetAside, State

POINTS_A_CARD = 5  # of a set, as in an imported deck
K = TypeVar("K")
T = TypeVar("T")


@dataclass
class Edits:
    title: str = ""
    names: dict[str, str] = field(default_factory=dict)
    figures: dict[tuple[str, str], tuple[State, float | None]] = field(default_factory=dict)
    clues: dict[tuple[str, str], str] = field(default_factory=dict)
    categories: dict[str, dict[str, Any]] = field(default_factory=dict)
    sets: dict[str, str | None] = field(default_factory=dict)  # by card
    set_names: dict[str, str] = field(default_factory=dict)  # from what was read or saved
    points: dict[str, float] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)  # cards and categories
    restored: set[str] = field(default_factory=set)
    same: tuple[frozenset[str], ...] = ()  # sights of one card, some from photos that have gone

    def join(self, sights: Iterable[str]) -> None:
        """Notes that these are sights of one card, so that a correction to any holds for all."""
        group = self.keys_of(sights)
        self.same = (*(each for each in self.same if not each & group), group)

    def keys_of(self, keys: Iterable[str]) -> frozenset[str]:
        """All that a card's corrections may be under."""
        given = frozenset(keys)
        return given.union(*(each for each in self.same if each & given))

    def name_for(self, keys: Iterable[str]) -> str | None:
        return _latest(self.names, self.keys_of(keys), None)

    def is_restored(self, keys: Iterable[str]) -> bool:
        return bool(self.restored & self.keys_of(keys))

    def is_removed(self, card: CardReview) -> bool:
        return bool(self.removed & self.keys_of((card.key, *card.sights)))

    def categories_in_use(self) -> set[str]:
        """Those that the owner has added or corrected, and not left out."""
        return {*self.categories, *(category for _, category in self.figures)} - self.removed

    def applied_to(self, review: Review) -> Review:
        every = _with_unique_labels([self._category(each) for each in review.categories])
        kept = [each for each in every if each.key not in self.removed]
        cards = [self._card(card, [each.key for each in kept]) for card in review.cards]
        gone = list(filter(self.is_removed, cards))
        cards = _with_unique_names([card for card in cards if card not in gone])
        labels = {each.key: each.category.label for each in kept}
        keys = {card.key for card in cards}
        left_out = (n for c in every if c not in kept for n in (c.printed, c.category.label))
        return replace(
            review,
            title=self.title or review.title,
            categories=tuple(kept),
            removed_categories=tuple(each for each in every if each not in kept),
            left_out=tuple(dict.fromkeys((*review.left_out, *left_out))),
            cards=tuple(cards),
            sets=self._sets(review, cards),
            clues=tuple(
                labels.get(clue, clue)
                for clue in review.clues
                if clue in labels
                or (clue not in self.removed and key(clue) not in map(key, labels.values()))
            ),
            set_aside=(
                *review.set_aside,
                *(SetAside(c.key, msg("you removed it"), c.name) for c in gone),
            ),
            disagreements=tuple(
                each
                for each in review.disagreements
                if each.card in keys
                and each.category in labels
                and (each.card, each.category) not in self.figures
            ),
        )

    def _category(self, each: CategoryReview) -> CategoryReview:
        changes = self.categories.get(each.key, {})
        return replace(
            each,
            category=replace(each.category, **changes),
            why=msg("you said so") if "wins" in changes else each.why,
            doubtful=each.doubtful and "label" not in changes,
        )

    def _card(self, card: CardReview, categories: list[str]) -> CardReview:
        keys = self.keys_of((card.key, *card.sights))
        figures = {each: card.figures[each] for each in categories}
        for (owner, category), (state, value) in self.figures.items():
            if owner in keys and category in figures:
                figures[category] = replace(figures[category], state=state, value=value)
        clues = {label: text for (owner, label), text in self.clues.items() if owner in keys}
        given = self.set_names.get(card.set, card.set) if card.set else None
        name = self.name_for(keys)
        return replace(
            card,
            name=name or card.name,
            name_state="corrected" if name else card.name_state,
            figures=figures,
            clues={**card.clues, **clues},
            set=_latest(self.sets, keys, given),
        )

    def _sets(self, review: Review, cards: list[CardReview]) -> tuple[CardSet, ...]:
        known = [replace(s, name=self.set_names.get(s.name, s.name)) for s in review.sets]
        known += [CardSet(card.set, 0) for card in cards if card.set]
        used = Counter(card.set for card in cards)
        sets: dict[str, CardSet] = {}
        for each in known:
            points = self.points.get(each.name, each.points) or POINTS_A_CARD * used[each.name]
            sets.setdefault(each.name, replace(each, points=points))
        return tuple(each for each in sets.values() if each.name in used)


def put_last(corrections: dict[K, T], key: K, value: T) -> None:
    """Notes a correction as the latest, which counts where a card has several keys."""
    corrections.pop(key, None)
    corrections[key] = value


def _latest(corrections: Mapping[str, T], keys: frozenset[str], otherwise: T) -> T:
    return [otherwise, *(value for each, value in corrections.items() if each in keys)][-1]


def _unique(
    items: list[T], name_of: Callable[[T], str], goes_first: Callable[[T], bool], taken: set[str]
) -> list[str]:
    names = {}
    wanted = {key(name_of(item)) for item in items}
    for place in sorted(range(len(items)), key=lambda place: not goes_first(items[place])):
        name, number = name_of(items[place]), 1
        while key(name) in taken or (number > 1 and key(name) in wanted):
            number += 1
            name = f"{name_of(items[place])} {number}"
        taken.add(key(name))
        names[place] = name
    return [names[place] for place in range(len(items))]


def _with_unique_names(cards: list[CardReview]) -> list[CardReview]:
    names = _unique(
        cards, lambda c: c.name, lambda c: bool(c.id) or c.name_state == "corrected", set()
    )
    return [
        card if name == card.name else replace(card, name=name, name_state="doubtful")
        for card, name in zip(cards, names, strict=True)
    ]


def _with_unique_labels(categories: list[CategoryReview]) -> list[CategoryReview]:
    reserved = set(map(key, CARD_COLUMNS))
    labels = _unique(categories, lambda c: c.category.label, lambda c: not c.doubtful, reserved)
    return [
        each
        if label == each.category.label
        else replace(each, category=replace(each.category, label=label), doubtful=True)
        for each, label in zip(categories, labels, strict=True)
    ]
