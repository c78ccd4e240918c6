"""Where a game keeps the pictures of the cards that it has met, until they are in a deck."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.base import paths
from companion.decks.folder import picture_inside
from companion.decks.model import Deck
from companion.learning import read_cards_file
from companion.learning.in_play.reading import PackReading
from companion.learning.review import CardReview, CategoryReview, Review
from companion.storage.files import write_whole
from companion.storage.schema import GARBLED

_NOTES, _KEPT, _FORMAT = "notes.json", "kept.json", 1


class PackFiles:
    """One game's folder. The journal has the figures, so a lost file costs no game.

    `notes` has what was read besides, by picture and label: boxes, clues and sets.
    """

    def __init__(
        self, game_id: int, code: str, deck_folder: Path | None, apart: Path | None
    ) -> None:
        self.apart = apart
        self.place = (apart or paths.home()) / "packs-in-play" / f"{game_id}-{code}"
        self.deck_folder, self.notes = deck_folder, Review()
        self.as_last_kept: Deck | None = None
        with suppress(OSError, *GARBLED):
            self.notes = read_cards_file.review_from(self._read(_NOTES)["notes"])
        with suppress(OSError, *GARBLED):
            self.as_last_kept = Deck.from_snapshot(self._read(_KEPT)["deck"])

    def pictures(self, deck: Deck) -> dict[str, Path]:
        """Each picture that is there, by its name in the deck."""
        folders = list(filter(None, (self.place, self.deck_folder)))
        found = (
            (c.picture, picture_inside(each, c.picture)) for c in deck.cards for each in folders
        )
        return {name: path for name, path in found if path}

    def note(
        self,
        reading: PackReading,
        rows: Mapping[str, CategoryReview],
        relabelled: Mapping[str, str],
    ) -> None:
        """Takes a reading, whose `rows` are given by the labels that they now have."""

        def moved(card: CardReview) -> CardReview:
            return replace(card, figures={relabelled.get(n, n): f for n, f in card.figures.items()})

        review, cards = reading.review, {card.key: moved(card) for card in self.notes.cards}
        for card in (each for each in review.cards if each.key in reading.fresh):
            figures = {label: card.figures[row.key] for label, row in rows.items()}
            cards[card.key] = replace(card, figures=figures)
        labels = {row.key: label for label, row in rows.items()}
        keys = {row.key for row in review.categories}
        clues = (labels.get(each, "" if each in keys else each) for each in review.clues)
        self.notes = Review(
            categories=tuple(replace(row, key=label) for label, row in rows.items()),
            cards=tuple(cards.values()),
            clues=tuple(filter(None, clues)),
        )
        self._write(_NOTES, notes=read_cards_file.review_as_json(self.notes))

    def note_kept(self, deck: Deck) -> None:
        self.as_last_kept = deck
        self._write(_KEPT, deck=deck.snapshot())

    def remove(self) -> None:
        shutil.rmtree(self.place, ignore_errors=True)

    def _read(self, name: str) -> dict[str, dict[str, object]]:
        document = json.loads((self.place / name).read_bytes())
        return dict(document) if document["format"] == _FORMAT else {}

    def _write(self, name: str, **parts: object) -> None:
        write_whole(self.place / name, json.dumps({"format": _FORMAT, **parts}, default=float))
