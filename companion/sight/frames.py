"""A frame stays compressed until somebody needs its pixels."""

from dataclasses import dataclass
from typing import Any

import cv2
import simplejpeg
from cv2.typing import MatLike
from numpy.typing import NDArray

JPEG_START = b"\xff\xd8\xff"
CELL = 8  # the side of the square of pixels that makes one pixel of a thumbnail
_MOST_PIXELS = 40_000_000

cv2.setNumThreads(1)  # on jobs this small, more threads only burn more CPU


@dataclass(frozen=True)
class Jpeg:
    data: bytes

    def decoded(self, colours: str = "GRAY", least_width: int = 0) -> MatLike | None:
        """The pixels, or None if ruined. They are shrunk by up to eight for a `least_width`."""
        try:
            rows, columns, *_ = simplejpeg.decode_jpeg_header(self.data, strict=False)
            if rows * columns > _MOST_PIXELS:  # a damaged header must not claim all the memory
                return None
            picture: MatLike = simplejpeg.decode_jpeg(
                self.data,
                colours,
                fastdct=True,
                min_width=least_width,
                strict=False,  # many webcams pad or clip their frames
            )
        except (ValueError, KeyError):
            return None
        return picture[..., 0] if colours == "GRAY" else picture


Frame = MatLike | Jpeg
Array = NDArray[Any]  # for masks and sums, which OpenCV's own type does not allow


def in_grey(frame: Frame) -> MatLike | None:
    if isinstance(frame, Jpeg):
        return frame.decoded()
    return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) if frame.ndim == 3 else frame


def in_colour(frame: Frame) -> MatLike | None:
    return frame.decoded("BGR") if isinstance(frame, Jpeg) else frame


def halved(grey: MatLike) -> MatLike:
    """The picture at half size. An odd last row or column is repeated, for speed."""
    rows, columns = grey.shape[:2]
    if rows % 2 or columns % 2:
        grey = cv2.copyMakeBorder(grey, 0, rows % 2, 0, columns % 2, cv2.BORDER_REPLICATE)
    return cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def thumbnail(grey: MatLike | Jpeg) -> MatLike | None:
    if isinstance(grey, Jpeg):
        return grey.decoded(least_width=1)
    return halved(halved(halved(grey)))
