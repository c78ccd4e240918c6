"""Follows the QR codes in view: where to look for them, and how hard."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from cv2.typing import MatLike

from companion.decks.codes import CORNER_SIDE, CORNER_TO_LARGE, LARGE_SIDE
from companion.sight.codebook import Codebook
from companion.sight.glances import Glance, GlancingRecogniser, Ration
from companion.sight.qr import EVERYWHERE, Search
from companion.sight.sightings import Sighting
from companion.sight.suspects import SOLID

_MISSED_SECONDS = 1.0  # for so long, a code that was lost is sought where it was
_POOR_SECONDS = 20.0  # after a code has needed restoring
_COST_OF_A_GLIMPSE = 0.15  # in guesses: of finding that a suspect has no finders


class CodeRecogniser(GlancingRecogniser):
    def __init__(self, payloads: Iterable[str] = (), *, at_once: bool = False) -> None:
        """The codes with these `payloads` are known through more blur than others."""
        super().__init__(CodeReader(codebook=Codebook(payloads, at_once=at_once)))


class CodeReader:
    unsettled = False

    def __init__(self, *, expected: bool = True, codebook: Codebook | None = None) -> None:
        """Where codes are not `expected` on the cards, blurred ones are sought only in rescans."""
        self._expected, self._codebook = expected, codebook
        self._codes: list[Sighting] = []
        self._last_read: dict[str, tuple[Sighting, float]] = {}
        self._last_look = self._poor_until = 0.0
        self._searches = Ration(a_second=2.5, most=8)  # in whole frames
        self._guesses = Ration(a_second=6, most=15)

    def read(self, glance: Glance) -> list[Sighting]:
        t = glance.t
        for ration in (self._searches, self._guesses):
            ration.renew(abs(t - self._last_look))
        self._last_look = t
        self._last_read = {
            payload: (code, at)
            for payload, (code, at) in self._last_read.items()
            if 0 <= t - at < _MISSED_SECONDS
        } | {code.payload: (code, t) for code in self._codes}
        unmoved = (code for code in self._codes if not glance.changes.touch(code))
        search = Search(glance.grey, unmoved, self._codebook)
        if glance.first:
            search.plainly(EVERYWHERE)
            search.for_cards()
            if glance.photo:
                search.for_any_code()
        else:
            self._follow(search, glance)
        self._codes = search.codes
        glance.hurry |= any(code.payload not in self._last_read for code in self._codes)
        return [_as_if_large(code, glance.grey) for code in self._codes]

    def _follow(self, search: Search, glance: Glance) -> None:
        grey, rescan = glance.grey, glance.rescan
        missed = [code for code, _ in self._last_read.values() if code not in search.codes]
        regions = [EVERYWHERE] if rescan else glance.changes.regions(missed)
        for region in regions:
            search.plainly(region)
        for region in regions:
            if rescan or (self._expected and not self._searches.used_up):
                self._searches.spent += grey[region].size / grey.size
                self._try_again(search, search.suspects(region), glance)
                if self._expected and (rescan or glance.t < self._poor_until):
                    self._try_again(search, search.suspects(region, SOLID), glance)
        size = np.array(grey.shape[::-1], np.float32)
        places = (np.array(code.outline, np.float32) * size for code in missed)
        self._try_again(search, places, glance)

    def _try_again(self, search: Search, suspects: Iterable[MatLike], glance: Glance) -> None:
        for corners in filter(search.unread, suspects):
            if self._guesses.used_up:
                return
            guesses = search.restore(corners)
            if not search.unread(corners):
                self._searches.renew(1)  # the view is poor, and searching pays
                self._poor_until = glance.t + _POOR_SECONDS
                continue
            self._guesses.spent += _COST_OF_A_GLIMPSE + guesses
            # A card is on its way in, and may not stay long.
            glance.hurry |= bool(guesses) and not glance.quiet


def _as_if_large(code: Sighting, grey: MatLike) -> Sighting:
    """So that cards of both kinds are judged alike for nearness and for their seats."""
    if not code.in_corner:
        return code
    rows, columns = grey.shape
    a, b, c, d = (complex(x * columns, y * rows) / min(rows, columns) for x, y in code.outline)
    right, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    shift = (CORNER_TO_LARGE.real * right + CORNER_TO_LARGE.imag * down) / CORNER_SIDE
    return replace(code, centre=code.centre + shift, size=code.size * LARGE_SIDE / CORNER_SIDE)
