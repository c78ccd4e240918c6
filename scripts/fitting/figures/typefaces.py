"""Free typefaces for made-up figures. Debian's packages of them are unpacked, not installed."""

import subprocess
import tempfile
import unicodedata
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein

from companion.learning.ocr import Image, Ocr

_NAMED = """
    adf-gillius adf-universalis aenigma apropal averia-gwf bebas-neue beng-extra cabin comic-neue
    dejavu-core deva-extra dosis dustin engadget eurofurence f500 gemunu-libre gujr-extra jura
    kaushanscript lato league-spartan leckerli-one lobster lohit-beng-bengali lohit-deva lohit-gujr
    lohit-knda lohit-taml lohit-telu noto-core open-sans oxygen paratype play quicksand roboto-slab
    routed-gothic sora staypuft tomsontalks urw-base35 vollkorn yanone-kaffeesatz
"""
_PACKAGES = "texlive-fonts-extra", *(f"fonts-{name}" for name in _NAMED.split())
_UNLIKE_PRINT = ("Hairline", "Thin", "ExtraLight", "Light", "Math", "Initials")
_FOLDER = Path(tempfile.gettempdir(), "companion-typefaces")  # they are 600 MB to fetch
_MOST_IN_A_FAMILY = 6
_SPECIMEN = "3807152946"
# The zeros of Arabic, Persian, Devanagari, Bengali, Gurmukhi, Gujarati, Odia, Tamil, Telugu,
# Kannada, Malayalam, Thai and Burmese.
ZEROS = "".join(map(chr, (0x660, 0x6F0, *range(0x966, 0xD67, 0x80), 0xE50, 0x1040)))
DIGIT_HEIGHT, BASELINE, LINE_HEIGHT, OVERHANG = 28, 42, 56, 8  # of a glyph's picture


class Letterform(NamedTuple):
    ink: Image
    advance: float
    middle: float  # of its ink, from where the pen stood
    width: float


class Typefaces:
    """Font files by the zero of the digits that they have, a list for each family.

    One family in six is `unseen` by the digit reader, so that the judge can meet it in new print.
    """

    def __init__(self, ocr: Ocr, *, unseen: bool) -> None:
        by_name = defaultdict(list)
        for file in (each for package in _PACKAGES for each in _files_of(package, _FOLDER)):
            words = (ImageFont.truetype(file).getname()[0] or file.stem).split()
            by_name[" ".join(words[: 1 + 2 * (words[0] == "Noto")])].append(file)
        self._families: dict[str, list[list[Path]]] = {zero: [] for zero in f"0{ZEROS}"}
        for name, files in by_name.items():
            files.sort(key=lambda file: zlib.crc32(file.name.encode()))
            has = {file: characters_of(file) for file in files[:_MOST_IN_A_FAMILY]}
            is_wanted = (zlib.crc32(name.encode()) % 6 == 0) == unseen and "Noto" not in name
            for zero, families in self._families.items():
                wanted = set("0123456789kmh.,-" if zero == "0" else zero + chr(ord(zero) + 9))
                own = [file for file in has if wanted <= has[file]]
                own = [e for e in own if (is_wanted or zero != "0") and _is_sound(e, zero, ocr)]
                is_freakish = "aenigma" in str(files[0])  # far odder than any pack's print
                families += [own] * (1 if is_freakish else 3 + len(own)) * bool(own)

    def any(self, zero: str, chance: np.random.Generator) -> Path:
        family = self._families[zero][chance.integers(len(self._families[zero]))]
        return family[chance.integers(len(family))]


def _files_of(package: str, folder: Path) -> list[Path]:
    if not (folder / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        archive = next(folder.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg", "-x", archive, folder / package], check=True)
    scripts = {"Myanm", *(unicodedata.name(zero).split()[0][:5].title() for zero in ZEROS)}
    return [
        file
        for file in sorted((folder / package).rglob("*.[ot]tf"))
        if not file.is_symlink() and not any(word in file.name for word in _UNLIKE_PRINT)
        if "Noto" not in file.name or any(each in file.name for each in scripts)
    ]


@cache
def characters_of(file: Path) -> frozenset[str]:
    with TTFont(file, lazy=True) as font:
        return frozenset(chr(code) for code in font.getBestCmap() or {} if code < 0x2300)


def _is_sound(file: Path, zero: str, ocr: Ocr) -> bool:
    """Whether the recogniser makes out its digits if, and only if, they are meant to be ours."""
    if _digit_height(file, zero) < 30:
        return False
    font, text = font_of(file, zero), spelt(_SPECIMEN, zero)
    picture = Picture.new("L", (round(font.getlength(text)) + 24, LINE_HEIGHT), 255)
    ImageDraw.Draw(picture).text((12, BASELINE), text, 0, font, anchor="ls")
    read = ocr.read(cv2.cvtColor(np.array(picture), cv2.COLOR_GRAY2BGR)).text
    return (Levenshtein.distance(read.replace(" ", ""), _SPECIMEN) < 2) == (zero == "0")


def spelt(text: str, zero: str) -> str:
    """The text with the digits of that script."""
    return text.translate({ord("0") + n: ord(zero) + n for n in range(10)})


def _digit_height(file: Path, zero: str) -> float:
    _, top, _, bottom = ImageFont.truetype(file, 100).getbbox(spelt("28", zero))
    return bottom - top


@cache
def font_of(file: Path, zero: str) -> ImageFont.FreeTypeFont:
    size = 100 * DIGIT_HEIGHT / _digit_height(file, zero)
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def glyph(file: Path, zero: str, character: str) -> Letterform:
    """A space, if the typeface lacks it."""
    font, character = font_of(file, zero), character if character in characters_of(file) else " "
    advance = font.getlength(character)
    picture = Picture.new("L", (round(advance) + 2 * OVERHANG, LINE_HEIGHT))
    ImageDraw.Draw(picture).text((OVERHANG, BASELINE), character, 255, font, anchor="ls")
    inked = np.flatnonzero((ink := np.array(picture)).any(axis=0))
    left, right = inked[[0, -1]] - OVERHANG if len(inked) else (0, 0)
    return Letterform(ink, advance, (left + right) / 2, right - left + 1)
