"""Makes a picture of any shape fill its window on a card."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from companion.base.colour_profiles import plain_copy
from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.base.pictures import open_picture
from companion.decks.colours import WHITE
from companion.decks.folder import picture_inside
from companion.printing.canvas import Area
from companion.printing.typesetting import Colour

_PIXELS_A_MM = 13  # 330 dpi
_LEAST_KEPT = 0.86  # of a picture's width or height, unless it may be cropped freely


def artwork(
    folder: Path,
    name: str,
    owner: Words,
    window: Area,
    paper: Colour = WHITE,
    *,
    crop: bool = False,
    low_ink: bool = False,
) -> bytes:
    """A JPEG in the window's shape. `paper` shows through whatever is transparent."""
    if not (path := picture_inside(folder, name)):
        fault = msg(
            "Cannot use {file} for {card}: it is not a picture inside the deck's folder. "
            "Mend that name, or take it out.",
            file=name,
            card=owner,
        )
        raise BadInput(fault)
    size = round(window.width * _PIXELS_A_MM), round(window.height * _PIXELS_A_MM)
    called = msg("{file}, the picture of {card},", file=name, card=owner)
    picture = plain_copy(open_picture(path, 2 * max(size), name=called))
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema() != (255, 255):
        filled, cut_out = Image.new("RGB", size, paper), ImageOps.contain(picture, size)
        filled.paste(cut_out, _centred(cut_out, size), cut_out)
    else:
        filled = _filling(picture.convert("RGB"), size, crop)
    (_sketch(filled) if low_ink else filled).save(out := io.BytesIO(), "JPEG", quality=90)
    return out.getvalue()


def _filling(picture: Image.Image, size: tuple[int, int], crop: bool) -> Image.Image:
    """Crops it a little. If that is not enough, its edges are spread, so that no head is lost."""
    scales = size[0] / picture.width, size[1] / picture.height
    if crop or min(scales) / max(scales) >= _LEAST_KEPT:
        return ImageOps.fit(picture, size, Image.Resampling.BILINEAR)
    scale = min(scales) / (1 if max(scales) / min(scales) > 1.6 else _LEAST_KEPT)
    across, down = (max(1, round(side * scale)) for side in picture.size)
    front = picture.resize((across, down), Image.Resampling.BILINEAR)
    x, y = _centred(front, size)
    margins = [(max(0, gap), max(0, gap) + 1) for gap in (y, x)] + [(0, 0)]
    spread = Image.fromarray(np.pad(np.asarray(front), margins, "edge"))
    filled = ImageOps.fit(spread, size, Image.Resampling.NEAREST)
    filled = filled.filter(ImageFilter.BoxBlur(max(x, y) // 6))
    filled.paste(front, (x, y))
    return filled


def _centred(picture: Image.Image, size: tuple[int, int]) -> tuple[int, int]:
    return (size[0] - picture.width) // 2, (size[1] - picture.height) // 2


def _sketch(picture: Image.Image) -> Image.Image:
    """Its outlines over a pale wash."""
    soft = picture.filter(ImageFilter.BoxBlur(3))
    red, green, blue = ImageChops.subtract(soft, picture).split()
    edges = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    lines = edges.point(lambda depth: max(60, 255 - 6 * max(0, depth - 4)))
    wash = picture.point(lambda level: min(255, 200 + level * 70 // 255))
    return ImageChops.multiply(wash, lines.convert("RGB"))
