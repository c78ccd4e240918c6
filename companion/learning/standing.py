"""What a lesson tells the program that asked for it. Importing this loads no picture library."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from companion.base import paths
from companion.base.text import key
from companion.decks.library import deck_folders
from companion.learning.review import Photo, Review

_LONGEST_FOLDER_NAME = 50


@dataclass(frozen=True)
class Picture:
    name: str  # of a JPEG in the lesson's folder
    size: tuple[int, int]


@dataclass(frozen=True)
class Standing:
    review: Review = field(default_factory=Review)
    deck: str = ""  # the one that is being corrected or added to
    photos: Mapping[str, Photo] = field(default_factory=dict)  # by id
    pictures: Mapping[str, Picture] = field(default_factory=dict)  # of photos and cards, by key
    changed: bool = False


@dataclass(frozen=True)
class Glance:
    """What came of one frame from a camera."""

    kind: Literal["new", "known", "unclear", "nothing"]
    cards: int  # so far
    advice: str = ""


def free_folder(title: str) -> Path:
    """Among the user's decks, under a name that no deck has."""
    name = "-".join(key(title).split()).strip(".")[:_LONGEST_FOLDER_NAME] or "pack"
    taken = set(map(key, deck_folders()))
    folder, number = paths.home() / "decks" / name, 1
    while folder.exists() or key(folder.name) in taken:
        number += 1
        folder = folder.with_name(f"{name}-{number}")
    return folder
