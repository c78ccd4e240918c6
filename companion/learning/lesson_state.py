"""What a lesson tells the program that asked for it. Importing this loads no picture library."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from companion.base.messages import Words, msg
from companion.base.text import key
from companion.decks.card_figures import read_card_figure
from companion.decks.columns import value_on_a_card
from companion.decks.figures import read_figure
from companion.decks.model import Card, Category, Deck
from companion.importing import shelving
from companion.learning.review import Photo, Review

NO_ORIGINAL = msg(
    "An earlier release kept only a small copy of this photo. To change its outlines, remove it "
    "and choose it again."
)


@dataclass(frozen=True)
class PictureFile:
    name: str  # of a JPEG in the lesson's folder
    size: tuple[int, int]


@dataclass
class KeptPhoto:
    """A photo, or one page of a file."""

    file: str  # its name, if it was sent with one
    page: int | None  # from 1, if the file has several
    photo: Photo
    preview: PictureFile
    removed: bool = False  # it can be put back
    original: str = ""  # the file's name in the lesson's folder; earlier releases kept none


@dataclass(frozen=True)
class LessonState:
    review: Review = field(default_factory=Review)
    deck: str = ""  # the one that is being corrected or added to
    photos: Mapping[str, KeptPhoto] = field(default_factory=dict)  # by id
    pictures: Mapping[str, PictureFile] = field(default_factory=dict)  # of photos and cards, by key
    changed: bool = False
    deck_is_removed: bool = False


@dataclass(frozen=True)
class Catch:
    """What came of one frame from a camera."""

    kind: Literal["new", "known", "unclear", "nothing"]
    cards: int  # so far
    advice: Words = ""


def photo_name(file: str, page: int | None = None) -> Words:
    name = file or msg("That photo")
    return msg("{name} (page {number})", name=name, number=page) if page else name


def value_of(text: str, category: Category, others: Iterable[float | None]) -> float | None:
    """A typed figure's value. The other cards' tell whether 2:05 is hours or minutes."""
    if not (figure := read_figure(text) or read_card_figure(text, [category.unit])):
        return None
    cards = tuple(Card("", "", {category.label: value}) for value in others)
    return value_on_a_card(Deck("", "", "", (category,), cards), category.label, figure)


def free_folder(title: str) -> Path:
    """A folder among the user's decks, under a name that no deck has."""
    return shelving.free_folder(shelving.name_for(title) if key(title) else "pack")
