"""A draft as its owner sees it. Keys stay the same for as long as the draft is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.base.messages import Words
from companion.decks.model import CardSet, Category, Rival
from companion.learning.advice import Advice

State = Literal["sure", "doubtful", "no value", "corrected"]
Area = tuple[float, float, float, float]  # left, top, right and bottom of a picture, from 0 to 1
Point = tuple[float, float]
Outline = tuple[Point, ...]  # a card's four corners


@dataclass(frozen=True)
class Photo:
    """What one picture gave. Outlines are in parts of its size, once EXIF has turned it."""

    name: Words
    size: tuple[int, int]
    outlines: tuple[Outline, ...]
    advice: tuple[Advice, ...]
    keys: tuple[str, ...]  # one an outline, for Review.card_for
    later_pages: tuple["Photo", ...] = ()  # of the same file
    erased: tuple[tuple[Outline, str], ...] = ()  # with their keys, in case they are drawn again


@dataclass(frozen=True)
class FigureReview:
    state: State  # a doubtful figure has no value, and is saved as unread
    value: float | None = None
    read: str = ""  # the likeliest reading, to offer but never to take unasked
    box: Area | None = None
    row_box: Area | None = None  # with its label
    rivals: tuple[Rival, ...] = ()  # its plausible readings, likeliest first


@dataclass(frozen=True)
class CardReview:
    key: str
    name: str
    name_state: State
    figures: Mapping[str, FigureReview]  # by the category's key
    set: str | None = None
    clues: Mapping[str, str] = field(default_factory=dict)
    name_box: Area | None = None
    id: str = ""  # once it is saved
    sights: tuple[str, ...] = ()  # the keys of the outlines that show it, the one pictured first
    has_picture: bool = True

    @property
    def doubts(self) -> int:
        states = (self.name_state, *(figure.state for figure in self.figures.values()))
        return sum(state == "doubtful" for state in states)


@dataclass(frozen=True)
class CategoryReview:
    key: str
    category: Category
    why: Words  # that it wins the way it does
    doubtful: bool = False  # no label was read, so it has a made-up one
    printed: str = ""


@dataclass(frozen=True)
class SetAside:
    key: str
    reason: Words
    name: str = ""


@dataclass(frozen=True)
class Disagreement:
    """A figure that differs between the deck and a photo. The deck's stands."""

    card: str  # its key
    category: str  # its key
    in_deck: float | None
    on_card: float
    text: Words


@dataclass(frozen=True)
class Review:
    title: str = ""
    categories: tuple[CategoryReview, ...] = ()
    cards: tuple[CardReview, ...] = ()
    sets: tuple[CardSet, ...] = ()
    clues: tuple[str, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    removed_categories: tuple[CategoryReview, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    notes: tuple[Words, ...] = ()
    left_out: tuple[str, ...] = ()  # the printed labels of rows that the owner has left out

    def card_for(self, key: str) -> CardReview | None:
        """The card with this key, or the one that this outline shows."""
        return next((card for card in self.cards if key in (card.key, *card.sights)), None)

    def values_in(self, category: str) -> list[float | None]:
        return [card.figures[category].value for card in self.cards]

    @property
    def unread(self) -> int:
        figures = (figure for card in self.cards for figure in card.figures.values())
        return sum(figure.state == "doubtful" for figure in figures)
