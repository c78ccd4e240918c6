"""Pictures as a deck holds them: upright, in sRGB, and with no note of who, when or where."""

import hashlib
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from PIL import Image

from companion.base.colour_profiles import plain_copy
from companion.base.errors import BadInput
from companion.base.flags import only_asks_for_a_flag
from companion.base.messages import Words, listed_up_to, msg, sentences
from companion.decks.folder import PICTURE_SUFFIXES, picture_inside

_PRINTED_SIDE = 1600  # pixels: 400 dpi, along the longer side of a back
_LONGEST_SIDE = 4200  # of one that is rewritten where it lies, and may be the only copy
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
# What Pillow finds in a file that says only how to draw it.
_HARMLESS = re.compile(
    "jfif.*|adobe.*|progressi.*|dpi|aspect|gamma|srgb|chromaticity|interlace|transparency"
    "|background|loop|duration|timestamp|version|compression"
)


def as_deck_file(data: bytes) -> tuple[str, bytes]:
    """A picture's name and contents in a deck's folder, or BadInput if it is no picture."""
    picture = _opened(data, _PRINTED_SIDE)
    is_drawn = picture.mode == "RGBA" or data.startswith((b"\x89PNG", b"GIF"))
    data = _encoded(picture, "PNG" if is_drawn else "JPEG")
    return name_of(data, ".png" if is_drawn else ".jpg"), data


def name_of(data: bytes, suffix: str) -> str:
    return f"pictures/{hashlib.sha256(data).hexdigest()[:12]}{suffix.lower()}"


def is_a_copy(name: str) -> bool:
    """Whether Companion put it in the deck, and not the deck's owner."""
    return bool(re.fullmatch(r"pictures/[0-9a-f]{12}\.\w+", name))


def cleaned(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Those pictures among the files that had notes, without them and under the same names."""
    found = {}
    for name, data in files.items():
        if (suffix := Path(name).suffix.lower()) in PICTURE_SUFFIXES and has_notes(data):
            with suppress(BadInput):
                picture = _opened(data, _LONGEST_SIDE)
                kind = Image.registered_extensions().get(suffix, "")
                found[name] = _encoded(picture, kind if kind in _FORMATS else "PNG")
    return found


def cleaned_copies(folder: Path) -> dict[str, bytes]:
    """Cleans the pictures that an earlier release copied in whole, for the deck or an edition."""
    found: dict[str, bytes] = {}
    for name, data in _pictures_in(folder, "pictures/*"):
        found |= cleaned({name: data}) if is_a_copy(name) else {}
    return found


def _pictures_in(folder: Path, pattern: str) -> Iterator[tuple[str, bytes]]:
    for name in sorted(each.relative_to(folder).as_posix() for each in folder.glob(pattern)):
        with suppress(PermissionError):
            if path := picture_inside(folder, name):
                yield name, path.read_bytes()


def warnings(folder: Path) -> Iterator[Words]:
    """Warns of pictures that would give something away if the folder were shared."""
    names = [name for name, data in _pictures_in(folder, "**/*") if has_notes(data)]
    ours = msg("Take them out with: companion deck clean DECK")
    own = msg("They are your own files, so they are left alone. Do not share them with the deck.")
    for are_copies, cure in ((True, ours), (False, own)):
        if files := listed_up_to(3, (name for name in names if is_a_copy(name) == are_copies)):
            found = msg(
                "Hidden notes, such as where a photo was taken, may be in {files}.", files=files
            )
            yield sentences(found, cure)


def _opened(data: bytes, longest_side: int) -> Image.Image:
    from companion.base.pictures import open_picture  # slow to load, and most saves need none

    return open_picture(data, longest_side)


def _encoded(picture: Image.Image, kind: str) -> bytes:
    picture = plain_copy(picture.convert("RGB") if kind == "JPEG" else picture)
    picture.save(out := io.BytesIO(), kind, quality=92, subsampling=0)
    return out.getvalue()


def has_notes(data: bytes) -> bool:
    """Whether the file may hold anything besides one picture."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            if picture.format == "PNG":
                picture.load()  # its text may come last
            notes = {name for name in picture.info if not _HARMLESS.fullmatch(str(name))}
            if "exif" in notes and only_asks_for_a_flag(picture.getexif()):
                notes.remove("exif")
            return bool(notes) or _has_extras(picture, data)
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return True


def _has_extras(picture: Image.Image, data: bytes) -> bool:
    """Whether it has what Pillow does not list: makers' segments, or anything after its end."""
    if getattr(picture, "n_frames", 1) > 1:
        return True
    if picture.format == "JPEG":
        segments = {(name, len(body)) for name, body in getattr(picture, "applist", ())}
        is_bare = segments <= {("APP0", 14), ("APP14", 12)}
        return not is_bare or data.find(b"\xff\xd9") != len(data) - 2
    if picture.format == "PNG":
        has_chunks = getattr(picture, "private_chunks", ()) or getattr(picture, "text", ())
        return bool(has_chunks) or data.find(b"IEND\xaeB`\x82") != len(data) - 8
    return picture.format == "WEBP" and int.from_bytes(data[4:8], "little") != len(data) - 8
