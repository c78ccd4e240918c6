"""Reads each new card at once, and the whole pack again between cards, in a process of its own."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from rapidfuzz import fuzz

from companion.base.errors import BadInput
from companion.base.heap import give_back_large_blocks, share_one_heap
from companion.base.pictures import load_picture
from companion.base.text import key
from companion.learning.assembling import as_read
from companion.learning.in_play.belonging import belongs, is_a_playing_card
from companion.learning.in_play.reading import Known, Met, Miss, PackReading
from companion.learning.in_play.rows import rows_for
from companion.learning.ocr import Image, Ocr
from companion.learning.pack import Pack, ReadCard, ReadRow, as_one_card, read_pack
from companion.learning.side_file import fingerprint
from companion.learning.template import Template, possible_labels
from companion.learning.text import is_figure
from companion.learning.twins import Traits, are_twins
from companion.learning.views import CardView, is_legible, read_the_rest, view_of
from companion.storage.files import whole_file

_SAMPLES = 4  # cards of earlier games that are read again, to show the layout
_FEW = 3  # the layout of fewer cards than this may be why a true card does not fit it
_FEWEST_ROWS, _USUAL_ROWS = 2, 4
_LIKE_A_LABEL = 65  # of 100
_MOST_SIGHTS = 2  # of one card


class PackReader:
    def __init__(self, place: Path) -> None:
        """Keeps the pictures of new cards in the folder `place`."""
        share_one_heap()
        give_back_large_blocks()
        self._place, self._ocr = place, Ocr(before_each_run=self._give_way)
        self._views: dict[str, list[CardView]] = {}  # by picture, which the first one is
        self._template: Template | None = None
        self._spare: tuple[str, ...] = ()
        self._is_free, self._main = threading.Event(), threading.current_thread()
        self._is_free.set()
        self._between_cards = ThreadPoolExecutor(1)
        self._again: Future[PackReading] | None = None

    def prepare(self, known: Known) -> None:
        """Loads the networks and finds the layout, so that the first new card need not wait."""
        self._ocr.load()
        fellows = self._template.fellows if self._template else []
        if not any(self._picture_of(card.views[0]) in known.pictures for card in fellows):
            self._template, self._spare = None, ()
            if views := self._views_of(known, list(known.pictures)[:_SAMPLES]):
                self._adopt(read_pack(views, self._ocr, views, (), known.wanted))

    def meet(self, picture: Image, known: Known, insist: bool) -> Met | Miss:
        """Reads a straightened card. With `insist`, it has been turned away once already."""
        with self._first():
            self.prepare(known)
            seen = [views[0] for name, views in self._views.items() if name in known.pictures]
            template = self._template if len(known.pictures) > 1 else None
            is_full = self._template and (template or len(self._template.rows) >= _USUAL_ROWS)
            rows = self._template.row_boxes if self._template and is_full else None
            view = view_of(picture, self._ocr, seen=seen, rows=rows)
            if template and (card := template.read(view, self._ocr)):
                return self._met(template.beside_its_fellows(card), view, known)
            if not seen:
                return self._first_card(view, known, insist)
            if not belongs(view, seen, insist=insist):
                if not is_legible(view):
                    return "unclear"
                return "stranger" if sum(map(is_figure, view.lines)) > 1 else "no figures"
            pack = self._as_well_as_can_be(view, seen, known)
            return self._met(pack, view, known) if pack else "stranger"

    def _first_card(self, view: CardView, known: Known, insist: bool) -> Met | Miss:
        pack = read_pack([view], self._ocr, [view], (), known.wanted)
        has_figures = len(pack.rows) >= _FEWEST_ROWS or any(map(is_figure, view.lines))
        if not (has_figures and is_a_playing_card(view, len(pack.rows))):
            return "no figures" if is_legible(view) else "unclear"
        if _labelled(pack.rows) < _FEWEST_ROWS and len(pack.rows) <= _FEWEST_ROWS and not insist:
            return "unclear"
        self._adopt(pack)
        return self._met(pack, view, known)

    def _as_well_as_can_be(
        self, view: CardView, seen: Sequence[CardView], known: Known
    ) -> Pack | None:
        """A card that fits no layout so far. While there are few, it may give one, or be alien."""
        template = self._template
        rows = _labelled(template.rows) if template else 0
        for views in ([*seen, view], [view]) if len(seen) < _FEW or not template else ():
            pack = read_pack(views, self._ocr, views, (), known.wanted)
            if template and _have_other_labels(pack.rows, template.rows):
                return None
            # Two cards that agree on a row are worth more than one card's guess at several.
            if _labelled(pack.rows) >= max(
                _FEWEST_ROWS, rows + 1 if len(views) == 1 else 0.6 * rows
            ):
                self._adopt(pack)
                return pack
        if not template:
            return pack
        return template.beside_its_fellows(template.read_anyway(view, self._ocr))

    def see_again(self, name: str, picture: Image) -> None:
        """Takes a closer picture of a card, for the next reading of the pack."""

        def add() -> None:
            if views := self._views.get(name):
                views[1:] = [view_of(picture, self._ocr, seen=views[:1])]

        self._between_cards.submit(add)

    def read_again(self, known: Known) -> None:
        """Begins to read every card of this game in the light of the rest."""
        self._again = self._between_cards.submit(self._read_again, known)

    def news(self, wait: bool) -> PackReading | None:
        """That reading, once it is done."""
        if not self._again:
            return PackReading()  # the process has been started anew
        return self._again.result() if wait or self._again.done() else None

    def _read_again(self, known: Known) -> PackReading:
        names = [*[e for e in known.pictures if e in known.kept][:_SAMPLES]]
        names += [each for each in known.pictures if each not in known.kept]
        self._views_of(known, names)
        sights = [self._views[name][:_MOST_SIGHTS] for name in names if name in self._views]
        if not (views := [view for each in sights for view in each]):
            return PackReading()
        for view in views:
            read_the_rest(view, self._ocr)
        pack = read_pack(views, self._ocr, views, (), known.wanted)
        read = {card.views[0]: card for card in pack.cards}
        pack.cards = [as_one_card([read[view] for view in each]) for each in sights]
        self._adopt(pack)
        return self._reading(pack, pack.cards)

    def _met(self, pack: Pack, view: CardView, known: Known) -> Met:
        self._views[name := f"pictures/{fingerprint(view.jpeg)}.jpg"] = [view]
        card = next(each for each in pack.cards if view in each.views)
        reading = self._reading(pack, pack.cards if pack.layout else [card])
        if twin := self._twin_of(card, reading, known):
            del self._views[name]
            self._views.get(twin, [view])[1:] = [view]
            return Met(twin, PackReading())
        (path := self._place / name).parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path, private=True) as file:
            file.write_bytes(view.jpeg)
        return Met(name, reading)

    def _twin_of(self, card: ReadCard, reading: PackReading, known: Known) -> str | None:
        """The picture of the known card that it is, if any."""
        rows = rows_for(known.deck, reading.review, known.wanted)
        values = {label: card.verdicts[int(row.key)].value for label, row in rows.items()}
        sure = {label: value for label, value in values.items() if value is not None}
        traits = replace(card.traits, values=sure)
        for old in known.deck.cards:
            theirs = {
                n: v for n, v in old.values.items() if v is not None and not old.is_in_doubt(n)
            }
            with suppress(OSError, KeyError):
                picture = known.pictures[old.picture].read_bytes()
                if are_twins(traits, Traits(old.name, theirs, picture)):
                    return old.picture
        return None

    def _reading(self, pack: Pack, fresh: Sequence[ReadCard]) -> PackReading:
        keys = {view: self._picture_of(view) for card in pack.cards for view in card.views}
        review = as_read(pack, [str(n) for n in range(len(pack.rows))], keys)
        return PackReading(review, frozenset(keys[card.views[0]] for card in fresh), self._spare)

    def _picture_of(self, view: CardView) -> str:
        return next((name for name, views in list(self._views.items()) if view in views), "")

    def _adopt(self, pack: Pack) -> None:
        if pack.layout:
            self._spare = tuple(possible_labels(pack.layout))
            if pack.cards and len(pack.rows) >= (_FEWEST_ROWS if self._template else 1):
                self._template = Template(pack.layout, pack)

    def _views_of(self, known: Known, names: Sequence[str]) -> list[CardView]:
        """Their views, which are read from their pictures if need be. A damaged one has none."""
        found: list[CardView] = []
        for name in names:
            with suppress(BadInput):
                if name not in self._views:
                    picture = load_picture(known.pictures[name])
                    self._views[name] = [view_of(picture, self._ocr, upright=True, seen=found)]
                found.append(self._views[name][0])
        return found

    @contextmanager
    def _first(self) -> Iterator[None]:
        self._is_free.clear()
        try:
            yield
        finally:
            self._is_free.set()

    def _give_way(self) -> None:
        """Holds up the reading of the whole pack while players wait for a new card."""
        if threading.current_thread() is not self._main:
            self._is_free.wait()


def _have_other_labels(ours: Sequence[ReadRow], theirs: Sequence[ReadRow]) -> bool:
    """Whether both are well labelled, and few labels of one are like any of the other."""
    own, others = ([key(row.printed) for row in rows if row.printed] for rows in (ours, theirs))
    shared = sum(any(fuzz.ratio(one, each) >= _LIKE_A_LABEL for each in others) for one in own)
    fewest = min(len(own), len(others))
    return fewest >= _USUAL_ROWS and 2 * shared < fewest


def _labelled(rows: Sequence[ReadRow]) -> int:
    return sum(bool(row.printed) for row in rows)
