"""Opening any picture that a user gives: upright, no larger than is needed, and within a limit."""

import io
import warnings
from pathlib import Path

import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.base.errors import BadInput
from companion.base.flags import with_flag

MOST_MEGAPIXELS = 250  # the largest phone cameras give 200
# Pillow knows others, but opens some of them by running another program.
_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "GIF", "BMP", "TIFF", "PPM", "JPEG2000")

Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000
pillow_heif.register_heif_opener()

Source = Path | str | bytes  # a file's path, or its contents


def load_picture(
    source: Source, longest_side: int | None = None, *, name: str = "", grey: bool = False
) -> NDArray[np.uint8]:
    """The pixels as OpenCV has them, blue first. What is transparent is white paper."""
    picture = open_picture(source, longest_side, name=name)
    if picture.mode == "RGBA":
        paper = Image.new("RGB", picture.size, "white")
        paper.paste(picture, mask=picture)
        picture = paper
    if grey:
        return np.array(picture.convert("L"))
    data, shape = picture.tobytes("raw", "BGR"), (picture.height, picture.width, 3)
    del picture  # a third copy of a large photo is worth avoiding
    return np.frombuffer(data, np.uint8).reshape(shape).copy()


def open_picture(source: Source, longest_side: int | None = None, *, name: str = "") -> Image.Image:
    """As RGB, or RGBA if it has transparency. BadInput calls it `name`, or else by its path."""
    name = name or ("That file" if isinstance(source, bytes) else str(source))
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of damaged notes about the camera, say
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(file, formats=_FORMATS) as picture:
                return with_flag(_decoded(picture, longest_side), picture.getexif())
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise BadInput(
            f"{name} is too large: a picture may have at most {MOST_MEGAPIXELS} megapixels. "
            "Save a smaller copy."
        ) from error
    except UnidentifiedImageError as error:
        raise BadInput(
            f"{name} is not a picture that can be read. Use JPEG, PNG or HEIC."
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if cause := getattr(error, "strerror", None):
            raise BadInput(f"Cannot read {name}: {cause}. Check the path.") from error
        raise BadInput(f"{name} is damaged or cut short. Copy it again.") from error


def _decoded(picture: Image.Image, longest_side: int | None) -> Image.Image:
    if longest_side and (scale := longest_side / max(picture.size)) < 1:
        # A JPEG can be decoded at a half, a quarter or an eighth of its size.
        picture.draft(None, (int(picture.width * scale) or 1, int(picture.height * scale) or 1))
    picture.load()
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith(("I", "F")):  # more than 256 greys, which `convert` would clip
        deep = np.asarray(picture, np.float32)
        picture = Image.fromarray((deep * (255 / max(float(deep.max()), 1e-6))).astype(np.uint8))
    if picture.mode != (mode := "RGBA" if picture.has_transparency_data else "RGB"):
        picture = picture.convert(mode)
    if longest_side:
        picture.thumbnail((longest_side, longest_side))
    return picture
