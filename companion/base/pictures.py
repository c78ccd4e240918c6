"""Opening any picture that a user gives: upright, no larger than is needed, and within a limit."""

import io
import itertools
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from companion.base import pdfs
from companion.base.errors import BadInput
from companion.base.flags import with_flag
from companion.base.messages import Words, msg

MOST_MEGAPIXELS = 250  # the largest phone cameras give 200
MOST_PAGES = 200  # of one file: a hundred cards and their backs, one to a page
_LARGEST_PDF_PAGE = 4200  # pixels along it: A4 at 360 to the inch
_DAMAGE = OSError, ValueError, TypeError, LookupError, SyntaxError, EOFError, RuntimeError

Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000
Image.init()
pillow_heif.register_heif_opener()
# Every kind that Pillow can tell by its first bytes. It opens EPS by running another program.
_FORMATS = [name for name, (_, tells) in Image.OPEN.items() if tells and name != "EPS"]


@dataclass(frozen=True)
class FilePage:
    """One of the pictures in a file."""

    file: Path | bytes
    name: Words  # with its number, if the file has several
    index: int | None  # None for the one that the file opens at
    is_pdf: bool


Source = Path | str | bytes | FilePage  # a file's path or contents stand for its first page


def pages_of(source: Source, name: Words = "") -> list[FilePage]:
    """Quickly, with none decoded. BadInput calls the file `name`, or else by its path."""
    if isinstance(source, FilePage):
        return [source]
    first = _first_page(source, name)
    with _reading(first.name):
        indices = range(pdfs.page_count(first.file)) if first.is_pdf else _frames(first)
    if len(indices) > MOST_PAGES:
        raise BadInput(
            msg(
                "{name} has over {most_pages} pages. Save those with cards as a shorter file.",
                name=first.name,
                most_pages=MOST_PAGES,
            )
        )
    if len(indices) < 2:
        return [replace(first, index=indices[0] if indices else None)]
    return [
        FilePage(
            first.file,
            msg("{name} (page {number})", name=first.name, number=number),
            index,
            first.is_pdf,
        )
        for number, index in enumerate(indices, 1)
    ]


def load_picture(
    source: Source, longest_side: int | None = None, *, name: Words = "", grey: bool = False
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


def open_picture(
    source: Source, longest_side: int | None = None, *, name: Words = ""
) -> Image.Image:
    """As RGB, or RGBA if it has transparency. BadInput calls it `name`, or else by its path."""
    page = _first_page(source, name)
    with _reading(page.name):
        if page.is_pdf:
            side = min(longest_side or _LARGEST_PDF_PAGE, _LARGEST_PDF_PAGE)
            return pdfs.rendered(page.file, page.index or 0, side)
        with _opened(page.file) as picture:
            if page.index is not None:
                picture.seek(page.index)
            return with_flag(_decoded(picture, longest_side), picture.getexif())


def _first_page(source: Source, name: Words) -> FilePage:
    if isinstance(source, FilePage):
        return source
    name = name or (msg("That file") if isinstance(source, bytes) else str(source))
    with _reading(name):
        file = source if isinstance(source, bytes) else Path(source)
        if isinstance(file, Path) and file.is_fifo():  # which can be read only once
            file = file.read_bytes()
        with io.BytesIO(file) if isinstance(file, bytes) else file.open("rb") as stream:
            return FilePage(file, name, None, stream.read(1024).lstrip().startswith(b"%PDF-"))


def _opened(file: Path | bytes) -> Image.Image:
    return Image.open(io.BytesIO(file) if isinstance(file, bytes) else file, formats=_FORMATS)


def _frames(first: FilePage) -> list[int]:
    """Those that are pictures in their own right, up to one past the limit."""
    found: list[int] = []
    with _opened(first.file) as picture:
        if picture.format in ("MPO", "PSD"):  # a phone's maps of depth and light; layers
            return found
        for index in itertools.count():
            try:
                picture.seek(index)
                is_thumbnail = getattr(picture, "tag_v2", {}).get(ExifTags.Base.NewSubfileType) == 1
            except EOFError:
                break
            except _DAMAGE:  # the pages before it are kept, and opening this one says so
                return [*found, index]
            found += [index] * (not is_thumbnail)
            if len(found) > MOST_PAGES:
                break
    return found


@contextmanager
def _reading(name: Words) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of damaged notes about the camera, say
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            yield
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise BadInput(
            msg(
                "{name} is too large: a picture may have at most {most_megapixels} megapixels. "
                "Save a smaller copy.",
                name=name,
                most_megapixels=MOST_MEGAPIXELS,
            )
        ) from error
    except UnidentifiedImageError as error:
        raise BadInput(
            msg(
                "{name} is not a picture that can be read. Use JPEG, PNG, HEIC, TIFF or PDF.",
                name=name,
            )
        ) from error
    except pdfs.Locked as error:
        raise BadInput(
            msg(
                "{name} is locked with a password. Open it, and save or print a copy without one.",
                name=name,
            )
        ) from error
    except _DAMAGE as error:
        if cause := getattr(error, "strerror", None):
            raise BadInput(
                msg("Cannot read {name}: {cause}. Check the path.", name=name, cause=cause)
            ) from error
        raise BadInput(msg("{name} is damaged or cut short. Copy it again.", name=name)) from error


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
