"""A deck in memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, Literal

from companion.base.text import key
from companion.decks.design import Design
from companion.decks.notation import RANK, YEAR, printed

Wins = Literal["high", "low"]
Kind = Literal["number", "year", "rank", "rating", "time", "feet and inches"]
Basis = Literal["sourced", "game rating", "unverified"]
Cell = float | str | None  # a figure as cards.csv has it: a number, UNREAD or none

UNREAD = "unread"  # in place of a figure that has yet to be read from the card
# The least chance of a misreading that is worth a question. Saved games replay by it.
PLAUSIBLE = 0.01
SURE_FIGURE = 0.95  # the chance at which a figure that was read is saved without asking
CODE_PREFIX = "TC1"
CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 6  # of a deck's code, which leaves five characters for a card's id
LONGEST_CODE = 16  # what a version 1 QR code holds at error-correction level Q


@dataclass(frozen=True)
class Category:
    label: str
    wins: Wins = "high"
    kind: Kind = "number"
    unit: str = ""
    out_of: int | None = None
    other_names: tuple[str, ...] = ()
    basis: Basis = "sourced"
    meaning: str = ""  # what it measures, in a sentence or two
    printed_as: str = ""  # on cards, in place of the label

    @property
    def names(self) -> tuple[str, ...]:
        return (self.label, *self.other_names)

    @property
    def label_with_unit(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    def best(self, values: Iterable[float | None]) -> float | None:
        """The winning value, or None if no card has one."""
        pick = max if self.wins == "high" else min
        return pick((value for value in values if value is not None), default=None)


class _Named:
    name: str
    other_names: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)


@dataclass(frozen=True)
class CardSet(_Named):
    name: str
    points: float
    other_names: tuple[str, ...] = ()
    colour: str = ""


@dataclass(frozen=True)
class Term(_Named):
    """Something that players may ask about, such as the big four."""

    name: str
    meaning: str
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rival:
    """One way to read a figure in a picture, and the chance that it is what the card says."""

    value: float | None  # None where the card would have no figure
    chance: float


@dataclass(frozen=True)
class Card(_Named):
    id: str
    name: str
    values: Mapping[str, float | None]
    other_names: tuple[str, ...] = ()
    pronunciation: str = ""
    set: str | None = None
    clues: Mapping[str, str] = field(default_factory=dict)
    reveal: str = ""
    unverified: tuple[str, ...] = ()
    picture: str = ""  # a path inside the deck's folder
    unread: tuple[str, ...] = ()  # categories whose figure is printed, but is not known yet
    facts: tuple[str, ...] = ()  # sentences, the most telling first
    details: Mapping[str, str] = field(default_factory=dict)  # those of the deck's that are known
    picture_credit: str = ""
    # By category, the plausible readings of each figure that no person has checked, likeliest
    # first. The saved value is among them. What their chances leave of 1 is "something else".
    unchecked: Mapping[str, tuple[Rival, ...]] = field(default_factory=dict)

    def cell(self, label: str) -> Cell:
        return UNREAD if label in self.unread else self.values[label]

    def is_in_doubt(self, label: str) -> bool:
        """Whether the figure was read, and other readings are plausible."""
        others = (r for r in self.unchecked.get(label, ()) if r.value != self.values[label])
        return label not in self.unread and sum(rival.chance for rival in others) >= PLAUSIBLE

    @property
    def name_words(self) -> frozenset[str]:
        return frozenset(word for name in self.names for word in key(name).split())


@dataclass(frozen=True)
class Deck:
    name: str
    title: str
    code: str
    categories: tuple[Category, ...]
    cards: tuple[Card, ...]
    clues: tuple[str, ...] = ()
    sets: tuple[CardSet, ...] = ()
    credits: tuple[str, ...] = ()
    notice: str = ""
    byline: str = ""  # a credit that goes wherever the deck is shown
    retired: tuple[str, ...] = ()  # "id: name" of cards taken out, whose ids are never used again
    unlisted: bool = False  # a bought pack: its cards are counted, but not known
    by_picture: bool = False  # it was learnt from photos, and the camera knows its cards by them
    details: tuple[str, ...] = ()  # labels of short facts, such as Diet, that are not played on
    terms: tuple[Term, ...] = ()
    caveat: str = ""  # said as a game begins: how far its figures are facts
    design: Design = field(default_factory=Design)
    pack_size: int = 0  # of a learnt pack, where that is more cards than have been met
    # These are a game's alone, and no folder keeps them.
    is_new: bool = False  # nothing was known of it when the game began
    spare_labels: tuple[str, ...] = ()  # print on its cards that may be a missed category

    @property
    def size(self) -> int:
        return max(self.pack_size, len(self.cards))

    @property
    def is_incomplete(self) -> bool:
        """Whether cards or categories of it are still expected."""
        return self.is_new or self.size > len(self.cards)

    @property
    def is_bought(self) -> bool:
        """Whether its cards come from a shop, so carry no codes, and nobody chose their wording."""
        return self.unlisted or self.by_picture

    @cached_property
    def is_learnt(self) -> bool:
        return self.by_picture or any(card.unread or card.unchecked for card in self.cards)

    def with_figures(self, figures: Mapping[tuple[str, str], float | None]) -> "Deck":
        """The deck with these, given by card and category, in place of its own, and checked."""
        cards = {card.name: card for card in self.cards}
        for (name, label), value in figures.items():
            card = cards[name]
            unread = tuple(each for each in card.unread if each != label)
            unchecked = {each: rivals for each, rivals in card.unchecked.items() if each != label}
            values = {**card.values, label: value}
            cards[name] = replace(card, values=values, unread=unread, unchecked=unchecked)
        return replace(self, cards=tuple(cards.values()))

    def with_rivals(self, rivals: Mapping[tuple[str, str], tuple[Rival, ...] | None]) -> "Deck":
        """The deck with these figures unchecked or, where they are given None, checked."""
        cards = {card.name: card for card in self.cards}
        for (name, label), readings in rivals.items():
            every = {**cards[name].unchecked, label: readings}
            unchecked = {each: found for each, found in every.items() if found is not None}
            cards[name] = replace(cards[name], unchecked=unchecked)
        return replace(self, cards=tuple(cards.values()))

    def payload(self, card: Card) -> str:
        """The text of the card's QR code."""
        return f"{CODE_PREFIX}:{self.code}:{card.id}"

    def card(self, name: str) -> Card:
        """The card of that name, or that had it when an earlier verdict was given."""
        if name in self._cards_by_name:
            return self._cards_by_name[name]
        return {other: card for card in self.cards for other in card.other_names}[name]

    def has_card(self, name: str) -> bool:
        return name in self._cards_by_name

    def card_with_payload(self, payload: str) -> Card | None:
        return self._cards_by_payload.get(payload)

    def cards_of(self, set_name: str) -> tuple[str, ...]:
        """The names of a set's cards."""
        return self._cards_by_set.get(set_name, ())

    def category(self, label: str) -> Category:
        """The category with that label, or that had it when an earlier verdict was given."""
        formerly = (each for each in self.categories if label in each.other_names)
        return next(chain((each for each in self.categories if each.label == label), formerly))

    def is_played_on(self, label: str) -> bool:
        """Whether it is a category or a clue."""
        return key(label) in map(key, (*(each.label for each in self.categories), *self.clues))

    @cached_property
    def cards_a_word(self) -> Counter[str]:
        """How many cards have each word in one of their names."""
        return Counter(word for card in self.cards for word in card.name_words)

    @cached_property
    def _cards_by_set(self) -> dict[str | None, tuple[str, ...]]:
        members: dict[str | None, list[str]] = {}
        for card in self.cards:
            members.setdefault(card.set, []).append(card.name)
        return {name: tuple(cards) for name, cards in members.items()}

    @cached_property
    def _cards_by_name(self) -> dict[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def _cards_by_payload(self) -> dict[str, Card]:
        return {self.payload(card): card for card in self.cards}

    def snapshot(self) -> dict[str, Any]:
        """A JSON-ready copy, which the journal keeps so that later edits cannot change a game."""
        return asdict(self)

    @classmethod
    def from_snapshot(cls, snapshot: Mapping[str, Any]) -> "Deck":
        parts: dict[str, Callable[..., Any]] = {
            "categories": Category,
            "cards": _card_from,
            "sets": CardSet,
            "terms": Term,
        }
        nested = {
            name: [part(**with_tuples(item)) for item in snapshot.get(name, ())]
            for name, part in parts.items()
        }
        design = Design(**with_tuples(snapshot.get("design", {})))
        return cls(**with_tuples({**snapshot, **nested, "design": design}))


def _card_from(**fields: Any) -> Card:
    unchecked = {
        label: tuple(Rival(**rival) for rival in rivals)
        for label, rivals in fields.pop("unchecked", {}).items()
    }
    return Card(**fields, unchecked=unchecked)


def spelling_of(name: str, names: Iterable[str]) -> str | None:
    """The first of the names that differs from this only in case, accents or punctuation."""
    return next((each for each in names if key(each) == key(name)), None)


def with_tuples(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Fields read from JSON or TOML, with their lists turned back into tuples."""

    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return {name: frozen(value) for name, value in fields.items()}


def written(category: Category, value: float | None) -> str:
    """A value as it is printed on a card."""
    if value is None:
        return "-"
    if category.out_of and category.kind not in (YEAR, RANK):
        return f"{value:g} / {category.out_of}"
    return printed(value, category.unit, category.kind)
