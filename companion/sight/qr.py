"""Reading QR codes: zxing-cpp first, and second tries where it fails."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
import zxingcpp
from cv2.typing import MatLike

from companion.decks.codes import is_corner_code
from companion.sight.codebook import Codebook
from companion.sight.restoring import restorations
from companion.sight.sightings import Sighting
from companion.sight.suspects import SOLID, UNUSUAL, USUAL, Inking, find_suspects

_SMALL_PICTURE = 800  # pixels along the longer side
_MOST_SUSPECTS = 24
_ORDINARY = zxingcpp.BarcodeFormat.QRCodeModel2  # noise can pass the weak check of a Micro QR code
_AS_WRITTEN = zxingcpp.TextMode.Plain

Region = tuple[slice, slice]  # rows and columns
EVERYWHERE = slice(0, None), slice(0, None)


@cache
def zbar() -> Any:
    """pyzbar, or None where libzbar is not installed."""
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    return pyzbar


class CodeSearch:
    """Gathers the codes in one picture. The caller chooses how hard to try, and where."""

    def __init__(
        self, grey: MatLike, known: Iterable[Sighting] = (), codebook: Codebook | None = None
    ) -> None:
        self._match = codebook.match if codebook else None
        self.codes = list(known)
        self._grey = grey
        self._damaged: list[MatLike] = []  # the corners of codes that were found and not read

    def plainly(self, region: Region) -> None:
        origin = region[1].start, region[0].start
        self._zxing(self._grey[region], origin, try_invert=False)

    def suspects(self, region: Region, inking: Inking = USUAL) -> Iterator[MatLike]:
        """The corners of whatever looks like a code and has not been read, likeliest first."""
        origin = np.array([region[1].start, region[0].start], np.float32)
        found = find_suspects(self._grey[region], inking)[:_MOST_SUSPECTS]
        damaged, self._damaged = self._damaged, []
        return filter(self.unread, [*(each.corners + origin for each in found), *damaged])

    def unread(self, corners: MatLike) -> bool:
        centre = complex(*corners.mean(axis=0)) / min(self._grey.shape)
        return all(abs(centre - known.centre) > known.size / 2 for known in self.codes)

    def restore(self, corners: MatLike, turns: int = 1, passes: int = 3) -> int:
        """Tries to read a card's code near these corners. Returns the number of guesses made."""
        guesses = 0
        for guess, place in restorations(self._grey, corners, turns, passes, self._match):
            guesses += 1
            found = zxingcpp.read_barcode(guess, _ORDINARY, text_mode=_AS_WRITTEN, is_pure=True)
            if found and found.text:
                self._add(found.text, place, _in_corner(found))
                break
        return guesses

    def for_cards(self) -> None:
        for inking in (USUAL, SOLID, *UNUSUAL):
            for corners in self.suspects(EVERYWHERE, inking):
                self.restore(corners, turns=2, passes=5)

    def for_any_code(self) -> None:
        """Searches for codes of any size, kind or colour."""
        grey = self._grey
        self._zxing(grey, formats=zxingcpp.BarcodeFormat.QRCode)
        smooth = cv2.GaussianBlur(grey, (5, 5), 0)  # takes out a dim room's sensor noise
        for picture in (smooth, _crisp(smooth, 2), _crisp(grey, 1.5), _without_glare(smooth)):
            self._zxing(picture)
        for picture in (grey, smooth):
            self._zbar(picture)
        if max(grey.shape) <= _SMALL_PICTURE:
            large = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
            for picture in (large, _crisp(large, 3)):
                self._zxing(picture, scale=2)
                self._zbar(picture, scale=2)
        for corners in self.suspects(EVERYWHERE):
            self._close_up(corners)
            if self.unread(corners):
                self.restore(corners, turns=2, passes=5)

    def _close_up(self, corners: MatLike) -> None:
        # Square on, enlarged, and sharpened by degrees.
        square = np.array([(60, 60), (360, 60), (360, 360), (60, 360)], np.float32)
        flatten = cv2.getPerspectiveTransform(corners, square)
        flat = cv2.warpPerspective(
            self._grey, flatten, (420, 420), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        even = _without_glare(flat)
        for picture in (even, _crisp(even, 4), _crisp(even, 8)):
            found = zxingcpp.read_barcode(picture, _ORDINARY, text_mode=_AS_WRITTEN)
            if found and found.text:
                place = cv2.perspectiveTransform(_corners(found)[None], np.linalg.inv(flatten))
                self._add(found.text, place[0], _in_corner(found))
                return

    def _zxing(
        self, picture: MatLike, origin: tuple[int, int] = (0, 0), scale: int = 1, **options: Any
    ) -> None:
        options = {"formats": _ORDINARY, "text_mode": _AS_WRITTEN, "return_errors": True} | options
        for found in zxingcpp.read_barcodes(picture, **options):
            corners = _corners(found) / scale + np.array(origin, np.float32)
            if found.valid and found.text:
                self._add(found.text, corners, _in_corner(found))
            elif self._could_be_a_code(corners):
                self._damaged.append(corners)

    def _could_be_a_code(self, corners: MatLike) -> bool:
        rows, columns = self._grey.shape
        inside = ((corners >= 0) & (corners < (columns, rows))).all()
        return bool(inside) and cv2.isContourConvex(corners) and cv2.contourArea(corners) > 21**2

    def _zbar(self, picture: MatLike, scale: int = 1) -> None:
        if pyzbar := zbar():
            for found in pyzbar.decode(picture, symbols=[pyzbar.ZBarSymbol.QRCODE]):
                # ZBar guesses at the encoding of other text, and a garbled payload is a wrong one.
                if found.data and found.data.isascii() and found.polygon:
                    corners: MatLike = np.array(found.polygon, np.float32) / scale
                    if len(corners) != 4:
                        corners = cv2.boxPoints(cv2.minAreaRect(corners))
                    self._add(found.data.decode(), corners)

    def _add(self, payload: str, corners: MatLike, in_corner: bool = False) -> None:
        rows, columns = self._grey.shape
        outline = tuple((x / columns, y / rows) for x, y in corners.tolist())
        points = corners / min(rows, columns)
        size = max(cv2.contourArea(points) ** 0.5, 1e-3)
        code = Sighting(payload, complex(*points.mean(axis=0)), size, outline, in_corner=in_corner)
        if not any(_same(code, known) for known in self.codes):
            self.codes.append(code)


def _same(code: Sighting, other: Sighting) -> bool:
    # Two readings of one place are one code, unless one is a small code inside the other.
    reach = max if code.payload == other.payload else min
    together = abs(code.centre - other.centre) < reach(code.size, other.size) / 2
    return together and (code.payload == other.payload or code.sized_like(other))


def _in_corner(found: Any) -> bool:
    return is_corner_code(found.text, found.ec_level, (found.extra or {}).get("DataMask"))


def _corners(found: Any) -> MatLike:
    box = found.position
    corners: Sequence[Any] = (box.top_left, box.top_right, box.bottom_right, box.bottom_left)
    return np.array([(corner.x, corner.y) for corner in corners], np.float32)


def _crisp(grey: MatLike, radius: float) -> MatLike:
    return cv2.addWeighted(grey, 3, cv2.GaussianBlur(grey, (0, 0), radius), -2, 0)


def _without_glare(grey: MatLike) -> MatLike:
    return cv2.addWeighted(grey, 2, cv2.blur(grey, (45, 45)), -2, 128)
