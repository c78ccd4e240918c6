"""Follows the QR codes in view: where to look for them, and how hard."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.decks.codes import CORNER_SIDE, CORNER_TO_LARGE, LARGE_SIDE
from companion.sight.busyness import KnownLook
from companion.sight.changes import regions_round
from companion.sight.codebook import Codebook
from companion.sight.frames import Array
from companion.sight.glances import Glance, GlancingRecogniser, Ration
from companion.sight.qr import EVERYWHERE, CodeSearch, Region
from companion.sight.sightings import Sighting
from companion.sight.suspects import SOLID

_MISSED_SECONDS = 1.0  # for so long, a code that was lost is sought where it was
_POOR_SECONDS = 30.0  # after a code has needed restoring for more than a moment
_SETTLING_SECONDS = 0.25  # for so long, a card on the move is smeared even in a good view
_SWEEP_SECONDS = 8.0  # between rescans that rule nothing out
_COST_OF_A_GLIMPSE = 0.15  # in guesses: of finding that a suspect has no finders


class CodeRecogniser(GlancingRecogniser):
    def __init__(self, payloads: Iterable[str] = (), *, at_once: bool = False) -> None:
        """Reads any code, and those with these `payloads` through more blur than others."""
        super().__init__(CodeReader(codebook=Codebook(payloads, at_once=at_once)))


class CodeReader:
    """Reads codes. The view is clear while zxing-cpp reads each card that has settled. Then a
    smeared code gets one guess and a quick second look. In a poor view it gets all there is.
    """

    def __init__(self, *, expected: bool = True, codebook: Codebook | None = None) -> None:
        """Seeks blurred codes at every look if they are `expected`, or else only in rescans."""
        self._expected, self._codebook = expected, codebook
        self._codes: list[Sighting] = []
        self._last_read: dict[str, tuple[Sighting, float]] = {}
        self._last_look = self._last_sweep = self._poor_until = 0.0
        self._look = KnownLook()
        self._restored_at: dict[str, float] = {}  # codes that have yet to be read unaided
        self._unread: list[MatLike] = []  # where one guess was not enough,
        self._unread_since = 0.0  # in every look since this time
        self._searches = Ration(a_second=2.5, most=8)  # in whole frames
        self._guesses = Ration(a_second=6, most=15)

    @property
    def unsettled(self) -> bool:
        return bool(self._restored_at or self._unread)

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
        search = CodeSearch(glance.grey, unmoved, self._codebook)
        if glance.first:
            search.plainly(EVERYWHERE)
            search.for_cards()
            if glance.photo:
                search.for_any_code()
        else:
            self._follow(search, glance, self._look.fits(glance.busyness))
        self._codes = search.codes
        self._judge_the_view(glance)
        for code in self._codes:
            if code.payload not in self._last_read:
                glance.hurry = True
                self._look.note(glance.busyness, code)
        return [_as_if_large(code, glance.grey) for code in self._codes]

    def _follow(self, search: CodeSearch, glance: Glance, likely: Array) -> None:
        grey, changed, poor = glance.grey, glance.changes.cells, glance.t < self._poor_until
        missed = [code for code, _ in self._last_read.values() if code not in search.codes]
        if sweep := glance.rescan and abs(glance.t - self._last_sweep) >= _SWEEP_SECONDS:
            self._last_sweep = glance.t
        clear = self._look.is_known and not (poor or sweep)
        wanted: Array = likely & changed if clear else changed
        glance.lively |= self._expected and bool((changed if poor else likely & changed).any())
        if glance.rescan and clear:
            changed, wanted = changed | likely, likely & glance.changes.lately
        elif glance.rescan:
            everywhere = self._expected or sweep or poor
            changed = wanted = np.ones_like(changed) if everywhere else glance.changes.lately
        for region in regions_round(changed, missed):
            search.plainly(region)
        reread = [code for code in search.codes if glance.changes.touch(code)]
        for code in reread:
            self._restored_at.pop(code.payload, None)
        unread, self._unread = self._unread, []
        self._unread_since = self._unread_since if unread else glance.t
        for region in regions_round(wanted, () if clear else missed):
            explained = clear and any(_holds(region, code, grey) for code in reread)
            if glance.rescan or (self._expected and not (explained or self._searches.used_up)):
                self._searches.spent += grey[region].size / grey.size
                self._try_again(search, search.suspects(region), glance, clear)
                if self._expected and (glance.rescan or poor):
                    self._try_again(search, search.suspects(region, SOLID), glance, clear)
        if not clear:
            size = np.array(grey.shape[::-1], np.float32)
            unread += (np.array(code.outline, np.float32) * size for code in missed)
        if not self._unread:
            self._try_again(search, unread, glance, clear)

    def _try_again(
        self, search: CodeSearch, suspects: Iterable[MatLike], glance: Glance, clear: bool
    ) -> None:
        for corners in filter(search.unread, suspects):
            if self._guesses.used_up:
                return
            if any(_overlap(corners, tried) for tried in self._unread):
                continue
            guesses = search.restore(corners, passes=1 if clear else 3)
            if not search.unread(corners):
                self._searches.renew(1)  # searching pays
                self._restored_at.setdefault(search.codes[-1].payload, glance.t)
                continue
            self._guesses.spent += _COST_OF_A_GLIMPSE + guesses
            if guesses and clear:
                self._unread.append(corners)
            # A card is on its way in, and may not stay long.
            glance.hurry |= bool(guesses) and (clear or not glance.quiet)

    def _judge_the_view(self, glance: Glance) -> None:
        settled = glance.t - _SETTLING_SECONDS
        poor = bool(self._unread) and self._unread_since <= settled
        restored, self._restored_at = self._restored_at, {}
        for code in self._codes:
            if (at := restored.get(code.payload)) is None:
                continue
            if at > settled:
                self._restored_at[code.payload] = at
            else:
                unaided = CodeSearch(glance.grey)
                unaided.plainly(regions_round(np.zeros_like(glance.thumbnail), [code])[0])
                poor |= not unaided.codes
        if poor:
            self._poor_until = glance.t + _POOR_SECONDS


def _holds(region: Region, code: Sighting, grey: MatLike) -> bool:
    (rows, columns), at = region, code.centre * min(grey.shape)
    return bool(rows.start <= at.imag < rows.stop and columns.start <= at.real < columns.stop)


def _overlap(one: MatLike, other: MatLike) -> bool:
    return cv2.pointPolygonTest(one, other.mean(axis=0).tolist(), False) > 0


def _as_if_large(code: Sighting, grey: MatLike) -> Sighting:
    # So that cards of both kinds are judged alike for nearness and for their seats.
    if not code.in_corner:
        return code
    rows, columns = grey.shape
    a, b, c, d = (complex(x * columns, y * rows) / min(rows, columns) for x, y in code.outline)
    right, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    shift = (CORNER_TO_LARGE.real * right + CORNER_TO_LARGE.imag * down) / CORNER_SIDE
    return replace(code, centre=code.centre + shift, size=code.size * LARGE_SIDE / CORNER_SIDE)
