"""Reading QR codes: zxing-cpp on every frame, and ZBar as a second try."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
import zxingcpp
from cv2.typing import MatLike

_SMALL_PICTURE = 800  # pixels along the longer side

Outline = tuple[tuple[float, float], ...]  # corners, as shares of the picture's width and height


@dataclass(frozen=True)
class Code:
    """Place and size are in units of the picture's shorter side, from its top left corner."""

    payload: str
    centre: complex
    size: float
    outline: Outline = ()

    def sized_like(self, other: "Code") -> bool:
        return 0.7 * other.size < self.size < other.size / 0.7


def read_codes(picture: MatLike, *, thorough: bool) -> list[Code]:
    """The codes in view. A thorough look costs about twenty quick ones."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture
    codes = list(_zxing(grey))
    if thorough:
        for code in _second_tries(grey):
            if all(abs(code.centre - known.centre) > known.size / 2 for known in codes):
                codes.append(code)
    return codes


@cache
def zbar() -> Any:
    """pyzbar, or None where libzbar is not installed."""
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    return pyzbar


def _second_tries(grey: MatLike) -> Iterator[Code]:
    smooth = cv2.GaussianBlur(grey, (5, 5), 0)  # takes out a dim room's sensor noise
    sharp = cv2.addWeighted(smooth, 3, cv2.GaussianBlur(smooth, (0, 0), 2), -2, 0)
    yield from _zxing(smooth)
    yield from _zxing(sharp)
    if max(grey.shape) <= _SMALL_PICTURE:
        yield from _zxing(cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC))
        yield from _zbar(grey)
    yield from _zbar(smooth)


def _zxing(grey: MatLike) -> Iterator[Code]:
    plain = zxingcpp.TextMode.Plain
    for found in zxingcpp.read_barcodes(grey, zxingcpp.BarcodeFormat.QRCode, text_mode=plain):
        box = found.position
        corners = (box.top_left, box.top_right, box.bottom_right, box.bottom_left)
        if found.text:
            yield _code(found.text, corners, grey)


def _zbar(grey: MatLike) -> Iterator[Code]:
    if pyzbar := zbar():
        for found in pyzbar.decode(grey, symbols=[pyzbar.ZBarSymbol.QRCODE]):
            # ZBar guesses at the encoding of other text, and a garbled payload is a wrong one.
            if found.data and found.data.isascii() and found.polygon:
                yield _code(found.data.decode(), found.polygon, grey)


def _code(payload: str, corners: Sequence[Any], grey: MatLike) -> Code:
    points = np.array([(corner.x, corner.y) for corner in corners], np.float32)
    outline = tuple((x / grey.shape[1], y / grey.shape[0]) for x, y in points.tolist())
    points /= min(grey.shape)
    return Code(payload, complex(*points.mean(axis=0)), cv2.contourArea(points) ** 0.5, outline)
