"""Catches the cards that a camera sees and the album lacks, and puts them in it at once."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.learning.candidates import Outliner, Proposal
from companion.learning.choosing import judged
from companion.learning.finding import chosen, find_cards, is_clear
from companion.learning.ocr import Corners, Image, clockwise, rectangle
from companion.learning.perspective import agreement, areas, true_sizes
from companion.learning.photos import flattened
from companion.sight.album import Album
from companion.sight.frames import CELL, Array
from companion.sight.glances import Glance, Ration
from companion.sight.keypoints import LEAST_SIDE
from companion.sight.picture_reader import PictureReader
from companion.sight.scenery import Scenery
from companion.sight.sightings import UNKNOWN, Sighting

Caught = Callable[[str, Image], None]  # is given a new payload, and its card made straight

_PRINTED = 0.12  # the least busyness of most of a card, under the most glare
_CARD_SIZED = np.ones((LEAST_SIDE // CELL,) * 2, np.uint8)
_AROUND, _LOOKED_AT = 0.3, 640  # the margin round what has changed, and the pixels along it all
_WHOLE = 0.28  # a false outline is turned away when it is read, but a missed card stops the game
_STILL = 0.9  # of its area, that a card shares with where it was at the last look
_TRIES_BEFORE_A_CLOSE_LOOK = 4
_QUICK, _CLOSE = 1, 5  # what each search costs
_SMALLER = 0.6  # of the largest card's area: in a picture, such a card only lies about
_numbers = itertools.count(1)


@dataclass
class _Coming:
    corners: Corners
    t: float


class CardCatcher:
    """A reader of known cards that also catches new ones.

    Where no new card is `expected`, it waits until the picture reader calls one unknown.
    """

    def __init__(self, album: Album, caught: Caught, expected: Callable[[], bool]) -> None:
        self._album, self._caught, self._expected = album, caught, expected
        self._reader = PictureReader(album, has_help=expected)
        self._owed: Array = np.zeros((0, 0), np.uint8)  # cells that have changed since a search
        self._coming: list[_Coming] = []
        self._effort, self._last_look = Ration(a_second=3, most=12), 0.0
        self._misses, self._scenery = 0, Scenery()

    @property
    def unsettled(self) -> bool:
        return self._reader.unsettled or bool(self._coming) or bool(self._owed.any())

    def read(self, glance: Glance) -> list[Sighting]:
        seen, size = self._reader.read(glance), glance.grey.shape[1::-1]
        self._effort.renew(abs(glance.t - self._last_look))
        self._last_look = glance.t
        known = [_corners(each, size) for each in seen if each.payload != UNKNOWN]
        still = [_corners(each, size) for each in seen if each.payload == UNKNOWN]
        if self._expected():
            still = self._landed(glance, known) or still
        else:
            self._coming, self._owed = [], np.zeros((0, 0), np.uint8)
        for corners in still:
            self._catch(glance, corners)
        return [each for each in self._reader.sightings if each.payload != UNKNOWN]

    def _catch(self, glance: Glance, corners: Corners) -> None:
        if not self._reader.look_at(glance, corners):
            card = straightened(glance.colour, corners)
            self._album.add(payload := new_payload(), card)
            self._caught(payload, card)
            self._reader.adopt(glance, corners, payload)

    def _landed(self, glance: Glance, known: Sequence[Corners]) -> list[Corners]:
        """The outlines of cards that are not known, and have stopped."""
        changed, picture = glance.changes.cells, glance.colour
        if self._owed.shape != changed.shape:
            self._owed, self._coming = np.zeros_like(changed), []
        coming, self._coming, landed = self._coming, [], []
        self._scenery.note(glance, [*known, *(each.corners for each in coming)])
        if changed.any():  # the pack's own print shows where a card is, with no search
            hints = (clockwise(each) for each in self._reader.doubtful)
            coming += [
                _Coming(e, glance.t) for e in hints if is_clear(e, [c.corners for c in coming])
            ]
        for card in (each for each in coming if is_clear(each.corners, known)):
            for corners in _whole(picture, card.corners, lambda o, at: o.near(at))[:1]:
                if agreement(corners, card.corners) > _STILL and glance.t > card.t:
                    landed.append(corners)
                else:
                    self._coming.append(_Coming(corners, glance.t))
        taken = [*known, *landed, *(each.corners for each in self._coming)]
        owed = (self._owed | changed) & (glance.first | self._scenery.covered(glance))
        self._owed = _print_outside(owed, glance.busyness, taken)
        if self._owed.any() and not self._effort.used_up:
            found = [each for each in self._search(picture) if is_clear(each, taken)]
            found = [each for each in found if glance.first or not self._scenery.has(glance, each)]
            if glance.first:  # they may only be lying about, which is known by being seen at once
                return found
            self._coming += [_Coming(each, glance.t) for each in found]
        glance.hurry |= bool(self._coming)
        return landed

    def _search(self, picture: Image) -> list[Corners]:
        x, y, wide, tall = (CELL * each for each in cv2.boundingRect(self._owed))
        area, self._owed = rectangle(x, y, x + wide, y + tall), np.zeros_like(self._owed)
        is_close = self._misses >= _TRIES_BEFORE_A_CLOSE_LOOK and not self._effort.spent > _CLOSE
        self._effort.spent += _CLOSE if is_close else _QUICK
        found = _whole(picture, area, lambda o, _: o.candidates() if is_close else o.plainest())
        self._misses = 0 if found or is_close else self._misses + 1
        return found


def new_payload() -> str:
    return f"(new card {next(_numbers)})"


def straightened(picture: Image, corners: Corners) -> Image:
    if picture.ndim == 2:
        picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    return flattened(picture, corners, true_sizes(corners[None], picture.shape[1::-1])[0])


def cards_in(picture: Image) -> list[Image]:
    """The cards that a photo or scan shows, made straight, but for any far behind the rest."""
    found = find_cards(picture)
    if found.is_scan:
        return [picture]
    everywhere = rectangle(0, 0, *picture.shape[1::-1])
    cards = found.cards or _whole(picture, everywhere, lambda outliner, _: outliner.plainest())[:1]
    sizes = areas(np.reshape(cards, (-1, 4, 2)))
    near = (c for c, size in zip(cards, sizes, strict=True) if size > _SMALLER * sizes.max())
    return [straightened(picture, corners) for corners in near]


def _whole(
    picture: Image, area: Corners, propose: Callable[[Outliner, Corners], list[Proposal]]
) -> list[Corners]:
    """The whole cards that are proposed in and round an area."""
    margin, size = _AROUND * np.ptp(area, axis=0).max(), picture.shape[1::-1]
    start = (area.min(axis=0) - margin).clip(0, np.subtract(size, CELL)).astype(int)
    end = (area.max(axis=0) + margin).clip(start + CELL, size).astype(int)
    part = picture[start[1] : end[1], start[0] : end[0]]
    part = part if part.ndim == 3 else cv2.cvtColor(part, cv2.COLOR_GRAY2BGR)
    proposals = propose(Outliner(part, _LOOKED_AT), area - start)
    chances, exactness = judged(proposals, part.shape[1::-1])
    outlines = np.reshape([each.corners + start for each in proposals], (-1, 4, 2))
    return chosen(outlines, chances[:, 0], exactness, _WHOLE)


def _print_outside(cells: Array, busyness: Array, outlines: Sequence[Corners]) -> Array:
    """Those of the cells that could be a card's, and are in none of the outlines."""
    printed = (busyness > _PRINTED).view(np.uint8)
    cells = cv2.morphologyEx(cells & printed, cv2.MORPH_CLOSE, _CARD_SIZED)
    for outline in outlines:
        points = np.rint(outline / CELL).astype(np.int32)
        cv2.fillConvexPoly(cells, points, 0)
        cv2.polylines(cells, [points], True, 0, len(_CARD_SIZED))
    return np.asarray(cv2.morphologyEx(cells, cv2.MORPH_OPEN, _CARD_SIZED))


def _corners(sighting: Sighting, size: Sequence[int]) -> Corners:
    return clockwise(np.multiply(sighting.outline, size))
