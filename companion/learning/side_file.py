"""learnt.json: where each figure is on its picture, so that a later review needs no OCR.

Cards are known in it by their pictures' contents, so that no edit of cards.csv can put a box on the
wrong picture. Rivals, and what has been checked, are in unchecked.json.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, get_args

from companion.base.errors import BadInput
from companion.decks.committing import LEARNT
from companion.decks.model import UNREAD, Deck
from companion.decks.sheet import read_bytes
from companion.decks.unchecked import former_labels
from companion.learning.review import Area, CardReview, FigureReview, Review, State

NAME, FORMAT = LEARNT, 1
T = TypeVar("T")


@dataclass(frozen=True)
class SideFile:
    cards: Mapping[str, CardReview] = field(default_factory=dict)  # with figures by label
    printed: Mapping[str, str] = field(default_factory=dict)  # each label, as it is on the cards
    unlabelled: tuple[str, ...] = ()
    from_sheet: bool | None = None
    left_out: tuple[str, ...] = ()

    def is_from_a_sheet(self, deck: Deck) -> bool:
        """Whether the deck began as a sheet. Photos may have been added to it since."""
        return not deck.by_picture or bool(self.from_sheet)

    def relabelled(self, deck: Deck, pictures: Mapping[str, str]) -> "SideFile":
        """The file under the deck's present labels, given its cards' fingerprints by name."""
        cells = {
            name: {n: UNREAD if f.state == "doubtful" else f.value for n, f in card.figures.items()}
            for name, picture in pictures.items()
            if (card := self.cards.get(picture))
        }
        former = former_labels(deck, cells) if cells else {n: n for n in self.printed}

        def renamed(by_label: Mapping[str, T]) -> dict[str, T]:
            return {now: by_label[then] for now, then in former.items() if then in by_label}

        return replace(
            self,
            cards={
                n: replace(card, figures=renamed(card.figures)) for n, card in self.cards.items()
            },
            printed=renamed(self.printed),
            unlabelled=tuple(label for label in self.unlabelled if former.get(label) == label),
        )


@lru_cache(maxsize=1024)
def fingerprint(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:12]


def contents(review: Review, pictures: Mapping[str, bytes], *, from_sheet: bool) -> bytes:
    """The file for a review. `pictures` are the learnt ones, by their card's key."""
    labels = {each.key: each.category.label for each in review.categories}
    cards = {
        fingerprint(pictures[card.key]): {
            "name": card.name,
            "name_state": card.name_state,
            "name_box": card.name_box,
            "figures": {labels[key]: _entry(figure) for key, figure in card.figures.items()},
        }
        for card in review.cards
        if card.key in pictures
    }
    document = {
        "format": FORMAT,
        "from_sheet": from_sheet,
        "printed": {each.category.label: each.printed for each in review.categories},
        "unlabelled": [each.category.label for each in review.categories if each.doubtful],
        "left_out": review.left_out,
        "cards": cards,
    }
    return json.dumps(document).encode()


def _entry(figure: FigureReview) -> dict[str, Any]:
    return {name: getattr(figure, name) for name in ("state", "value", "read", "box", "row_box")}


def read_side_file(folder: Path) -> SideFile:
    """The deck's side file, or an empty one if it is missing, damaged or from a later release."""
    try:
        return parsed(read_bytes(folder / NAME))
    except (BadInput, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return SideFile()


def parsed(text: str | bytes) -> SideFile:
    if (document := json.loads(text))["format"] != FORMAT:
        return SideFile()
    return SideFile(
        {picture: _card(**card) for picture, card in document["cards"].items()},
        {label: str(text) for label, text in document["printed"].items()},
        tuple(document["unlabelled"]),
        bool(document["from_sheet"]),
        tuple(map(str, document.get("left_out", ()))),
    )


def _card(name: Any, name_state: Any, name_box: Any, figures: Any) -> CardReview:
    read = {label: _figure(**figure) for label, figure in figures.items()}
    return CardReview("", str(name), _state(name_state), read, name_box=_area(name_box))


def _figure(state: Any, value: Any, read: Any, box: Any, row_box: Any) -> FigureReview:
    return FigureReview(_state(state), value, str(read), _area(box), _area(row_box))


def _state(state: Any) -> State:
    states: tuple[State, ...] = get_args(State)
    return states[states.index(state)]


def _area(box: Any) -> Area | None:
    if box is None:
        return None
    left, top, right, bottom = map(float, box)
    return (left, top, right, bottom) if 0 <= left < right <= 1 and 0 <= top < bottom <= 1 else None
