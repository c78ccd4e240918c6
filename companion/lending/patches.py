"""Patches: those square tiles of a picture that have changed, which are all that a page sends.

They come as one JPEG, packed in reading order in rows of sixteen. js/lending/patches.js packs them.
"""

from dataclasses import dataclass

import cv2
import numpy as np
import simplejpeg
from numpy.typing import NDArray

from companion.base.errors import BadInput
from companion.base.messages import msg

TILE = 64
_ACROSS = 16
_LONGEST_SIDE = 1920

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Patch:
    size: tuple[int, int]  # the width and height of the whole picture
    places: NDArray[np.intp]  # of the tiles, in reading order
    tiles: Pixels

    @property
    def is_whole(self) -> bool:
        rows, columns = grid_of(self.size)
        return len(self.places) == rows * columns


def grid_of(size: tuple[int, int]) -> tuple[int, int]:
    return -(-size[1] // TILE), -(-size[0] // TILE)


def read_patch(size: tuple[int, int], mask: str, jpeg: bytes, *, coarse: bool = False) -> Patch:
    """Reads an upload. `mask` is hexadecimal, a bit a tile. `coarse` tiles are half the size."""
    if not all(TILE <= side <= _LONGEST_SIDE for side in size):
        sides = {"least": TILE, "most": _LONGEST_SIDE}
        raise BadInput(
            msg("Each side of a picture must be from {least} to {most} pixels.", **sides)
        )
    rows, columns = grid_of(size)
    try:
        places = np.flatnonzero(np.unpackbits(np.frombuffer(bytes.fromhex(mask), np.uint8)))
    except ValueError:
        raise BadInput(msg("The list of the picture's tiles is garbled.")) from None
    if not len(places):
        return Patch(size, places, np.zeros((0, TILE, TILE, 3), np.uint8))
    if places[-1] >= rows * columns:
        raise BadInput(msg("A tile lies outside the picture."))
    down, side = -(-len(places) // _ACROSS), TILE // (2 if coarse else 1)
    try:
        # The size is checked first, so that a small file cannot claim much memory.
        if simplejpeg.decode_jpeg_header(jpeg)[:2] != (down * side, _ACROSS * side):
            raise BadInput(msg("The picture is not the size of its tiles."))
        sheet = simplejpeg.decode_jpeg(jpeg, "BGR", fastdct=True, fastupsample=True)
    except (ValueError, KeyError):
        raise BadInput(msg("The picture is not a whole JPEG.")) from None
    if coarse:
        sheet = cv2.resize(sheet, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    tiles = sheet.reshape(down, TILE, _ACROSS, TILE, 3).swapaxes(1, 2).reshape(-1, TILE, TILE, 3)
    return Patch(size, places, tiles[: len(places)])


class PatchedPicture:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = width, height = size
        self.colour: Pixels = np.zeros((height, width, 3), np.uint8)
        self.grey: Pixels = np.zeros((height, width), np.uint8)

    def apply(self, patch: Patch) -> None:
        """Paints the tiles in. The grey is made anew: a recogniser may still be on the old."""
        if not len(patch.places):
            return
        (width, height), (_, columns) = self.size, grid_of(self.size)
        strip = cv2.cvtColor(patch.tiles.reshape(-1, TILE, 3), cv2.COLOR_BGR2GRAY)
        self.grey = self.grey.copy()
        greys = strip.reshape(-1, TILE, TILE)
        for place, colour, grey in zip(patch.places.tolist(), patch.tiles, greys, strict=True):
            top, left = place // columns * TILE, place % columns * TILE
            for whole, tile in ((self.colour, colour), (self.grey, grey)):
                whole[top : top + TILE, left : left + TILE] = tile[: height - top, : width - left]
