"""What the reader's process is asked, and what it answers. This loads no picture library."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from companion.decks.model import Deck
from companion.learning.review import Review

Miss = Literal["no card", "several", "unclear", "unread", "no figures", "stranger"]


@dataclass(frozen=True)
class Known:
    """The pack as its game has it. The reader keeps nothing that this could not give again."""

    deck: Deck
    pictures: Mapping[str, Path]  # by the card's `picture`
    kept: frozenset[str]  # the pictures of the cards that the game began with, which stand
    wanted: tuple[str, ...]  # labels that are surely those of categories


@dataclass(frozen=True)
class PackReading:
    """Cards as they have been read. Each has its picture's name as its key."""

    review: Review = field(default_factory=Review)
    fresh: frozenset[str] = frozenset()  # the rest are there to tell which row is which
    spare_labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Met:
    """A card that was shown, by its picture's name. It may prove to have been met before."""

    picture: str
    reading: PackReading
