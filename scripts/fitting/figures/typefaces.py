"""Free typefaces for made-up figures. Debian's packages of them are unpacked, not installed."""

import subprocess
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from companion.learning.ocr import Image

_PACKAGES = """
    adf-gillius adf-universalis apropal averia-gwf bebas-neue beng-extra cabin comic-neue
    dejavu-core deva-extra dosis dustin engadget eurofurence f500 gemunu-libre gujr-extra jura
    kaushanscript lato league-spartan leckerli-one lobster lohit-beng-bengali lohit-deva lohit-gujr
    lohit-knda lohit-taml lohit-telu noto-core open-sans oxygen paratype play quicksand roboto-slab
    routed-gothic sora staypuft tomsontalks urw-base35 vollkorn yanone-kaffeesatz
"""
_UNLIKE_PRINT = ("D050000L", "Symbols", "Hairline", "Thin", "ExtraLight", "flatline", "Swift")
# The zeros of Arabic, Persian, Devanagari, Bengali, Gurmukhi, Gujarati, Odia, Tamil, Telugu,
# Kannada, Malayalam, Thai and Burmese.
ZEROS = "".join(map(chr, (0x660, 0x6F0, *range(0x966, 0xD67, 0x80), 0xE50, 0x1040)))
DIGIT_HEIGHT, BASELINE, LINE_HEIGHT, OVERHANG = 28, 42, 56, 8  # of a glyph's picture


class Letterform(NamedTuple):
    ink: Image
    advance: float
    middle: float  # of its ink, from where the pen stood


class Typefaces:
    """Font files by the zero of the digits that they have, a list for each family."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._families: dict[str, list[list[Path]]] = {zero: [] for zero in f"0{ZEROS}"}
        for package in (f"fonts-{name}" for name in _PACKAGES.split()):
            if not (folder / package).exists():
                subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
                archive = next(folder.glob(f"{package}_*.deb"))
                subprocess.run(["dpkg", "-x", archive, folder / package], check=True)
            self._add(package, sorted((folder / package).rglob("*.[ot]tf")))

    def _add(self, package: str, files: list[Path]) -> None:
        if "noto" in package:
            scripts = {unicodedata.name(zero).split()[0][:5].title() for zero in ZEROS}
            files = [
                file for file in files if any(each in file.name for each in {*scripts, "Myanm"})
            ]
        has = {
            file: TTFont(file, lazy=True).getBestCmap() or {}
            for file in files
            if not file.is_symlink() and not any(word in file.name for word in _UNLIKE_PRINT)
        }
        for zero, families in self._families.items():
            wanted = "0123456789kmh.," if zero == "0" else zero + chr(ord(zero) + 9)
            if own := [file for file in has if all(ord(each) in has[file] for each in wanted)]:
                families += [own] * (1 + len(own) // 7)

    def any(self, zero: str, chance: np.random.Generator) -> Path:
        family = self._families[zero][chance.integers(len(self._families[zero]))]
        return family[chance.integers(len(family))]


@cache
def _font(file: Path, zero: str) -> ImageFont.FreeTypeFont:
    digits = "".join(chr(ord(zero) + n) for n in (2, 8))
    _, top, _, bottom = ImageFont.truetype(file, 100).getbbox(digits)
    return ImageFont.truetype(file, 100 * DIGIT_HEIGHT / (bottom - top))


@cache
def glyph(file: Path, zero: str, character: str) -> Letterform:
    font = _font(file, zero)
    advance = font.getlength(character)
    picture = Picture.new("L", (round(advance) + 2 * OVERHANG, LINE_HEIGHT))
    ImageDraw.Draw(picture).text((OVERHANG, BASELINE), character, 255, font, anchor="ls")
    inked = np.flatnonzero((ink := np.array(picture)).any(axis=0))
    return Letterform(ink, advance, (inked[0] + inked[-1]) / 2 - OVERHANG if len(inked) else 0)
