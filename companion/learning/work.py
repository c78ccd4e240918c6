"""A draft's memory, and what OCR and the saved deck make of it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.pictures import load_picture
from companion.learning.assembling import ReadCards, as_read, samples_as_read
from companion.learning.edits import Edits
from companion.learning.matching import traits_of
from companion.learning.ocr import Ocr
from companion.learning.onto_deck import onto_saved, with_unread
from companion.learning.pack import read_pack
from companion.learning.review import Review
from companion.learning.row_keys import KnownRows, keys_of
from companion.learning.saved import Saved
from companion.learning.twins import Traits, are_twins
from companion.learning.views import CardView, view_of

LARGEST_PHOTO = 4200  # pixels along it; more would cost memory, and read no better
_ENOUGH_FOR_A_LAYOUT = 10


@dataclass
class Work:
    """All that a draft must remember. Each view is given with its key."""

    edits: Edits = field(default_factory=Edits)
    views: dict[CardView, str] = field(default_factory=dict)
    forgotten: dict[CardView, str] = field(default_factory=dict)  # they can be put back
    samples: dict[CardView, str] = field(default_factory=dict)  # of saved cards, for their layout
    sights_taken: int = 0
    missed: dict[str, Traits] = field(default_factory=dict)  # cards that went with a photo
    rows: KnownRows = field(default_factory=dict)
    saved: Saved | None = None
    copies: set[Path] = field(default_factory=set)  # other decks that have the saved one's code
    read: ReadCards | None = None  # until the views change
    has_new_readings: bool = False  # since they were last stored

    @cached_property
    def ocr(self) -> Ocr:
        return Ocr()

    def read_afresh(self) -> None:
        self.read, self.has_new_readings = None, True

    def new_sight(self) -> str:
        self.sights_taken += 1
        return f"sight-{self.sights_taken}"

    def take_out(self, keys: set[str], *, for_good: bool = False) -> dict[CardView, str]:
        """Gives those views up. Unless for good, their cards' other views take the corrections."""
        for card in () if for_good or not self.views else self._as_read().review.cards:
            if keys.intersection(card.sights):
                self.edits.join(card.sights)
            if keys.issuperset(card.sights) and not self.edits.is_removed(card):
                self.missed[card.key] = traits_of(card, self.pictures())
        gone = {view: key for view, key in self.views.items() if key in keys}
        self.views = {view: key for view, key in self.views.items() if view not in gone}
        return gone

    def put_in(self, views: Mapping[CardView, str]) -> None:
        """Adds them in the order of their keys, in place of any that had those."""
        by_key = {key: view for view, key in {**self.views, **views}.items()}
        in_order = sorted(by_key, key=lambda key: int(key.removeprefix("sight-")))
        self.views = {by_key[key]: key for key in in_order}
        self.missed = {key: each for key, each in self.missed.items() if key not in by_key}

    def pictures(self) -> dict[str, bytes]:
        new = {key: view.jpeg for view, key in self.views.items()}
        return {**(self.saved.pictures if self.saved else {}), **new}

    def before_edits(self) -> Review:
        wanted, saved = self._wanted(), self.saved
        if not (self.views or (wanted and saved and saved.learnt)):
            return with_unread(saved.review if saved else Review(), wanted)
        read, pictures = self._as_read(), self.pictures()
        review = read.review
        for key, missed in list(self.missed.items()):
            for card in review.cards:
                if are_twins(missed, traits_of(card, pictures)):
                    self.edits.join((key, *card.sights))
                    del self.missed[key]
                    break
        if saved:
            review = onto_saved(saved, review, read.samples, pictures, self.edits)
            is_wider = len(review.categories) > len(saved.review.categories)
            if is_wider and self._take_samples(saved, len(saved.learnt)):
                self.read_afresh()  # for the new category's figures on every card
                return self.before_edits()
        return with_unread(review, wanted)

    def _wanted(self) -> dict[str, str]:
        """The printed label of each row that must stay, whatever a new reading finds, by key."""
        in_use = self.edits.categories_in_use()
        in_use -= {each.key for each in self.saved.review.categories} if self.saved else set()
        return {key: printed for key, (printed, _) in self.rows.items() if key in in_use}

    def _as_read(self) -> ReadCards:
        if self.read:
            return self.read
        if self.saved:
            self._take_samples(self.saved, _ENOUGH_FOR_A_LAYOUT - len(self.views) // 2)
        views, samples, wanted = list(self.views), list(self.samples), self._wanted()
        restored = [view for view, key in self.views.items() if key in self.edits.restored]
        pack = read_pack(views, self.ocr, restored, samples, list(filter(None, wanted.values())))
        if not pack.rows and any(self.rows[key][1] is None for key in wanted):
            pack = read_pack(views, self.ocr, views, samples)  # on the owner's word
        keys = keys_of(pack.rows, self.rows)
        review = as_read(pack, keys, self.views)
        self.read = ReadCards(review, samples_as_read(pack, keys, self.samples))
        self.has_new_readings = True
        return self.read

    def _take_samples(self, saved: Saved, count: int) -> bool:
        """Reads saved cards until there are so many, and gives whether it has read any."""
        had = len(self.samples)
        for key in sorted(saved.learnt.difference(self.samples.values())):
            with suppress(BadInput):
                if len(saved.learnt.intersection(self.samples.values())) < count:
                    picture = load_picture(saved.pictures[key], LARGEST_PHOTO)
                    view = view_of(picture, self.ocr, upright=True, seen=list(self.samples))
                    self.samples[view] = key
        return len(self.samples) > had
