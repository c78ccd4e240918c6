"""Finding typefaces that between them have every letter of a deck."""

import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont, TTLibError
from fpdf import FPDF

from companion.base.errors import BadInput
from companion.base.messages import msg

_FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts",
)  # fmt: skip
_FIRST_CHOICES = ("NotoSans-Regular", "DejaVuSans", "Arial Unicode", "wqy-microhei")

HOUSE_FONT = "nunito"
_HOUSE_FILES = {
    weight: Path(__file__).with_name("typefaces") / f"nunito-{name}.ttf"
    for weight, name in (("", "regular"), ("B", "bold"), ("I", "italic"))
}


def add_fonts(pdf: FPDF, text: str) -> tuple[str, set[str]]:
    """The family to set `text` in, and all that it can set. Symbols such as emoji may be lacking.

    It is the page's own typeface, if that has all but the emoji.
    """
    covered = _house_characters() | set(filter(str.isspace, text))
    if all(ord(c) >= 0x1F000 and unicodedata.category(c)[0] == "S" for c in set(text) - covered):
        for weight, path in _HOUSE_FILES.items():
            pdf.add_font(HOUSE_FONT, weight, path)
        return HOUSE_FONT, covered
    pdf.core_fonts_encoding = "windows-1252"
    if set(text) <= (covered := set(bytes(range(256)).decode("windows-1252", "ignore"))):
        return "helvetica", covered
    return _add_installed(pdf, {*text, *map(chr, range(32, 127))})


@cache
def _house_characters() -> set[str]:
    return _characters(_HOUSE_FILES[""])


def _add_installed(pdf: FPDF, wanted: set[str]) -> tuple[str, set[str]]:
    covered, families = set[str](), list[str]()
    for path in _installed():
        if (wanted - covered) & (has := _characters(path)):
            bold = path.with_stem(f"{path.stem.removesuffix('-Regular')}-Bold")
            families.append(f"face{len(families)}")
            pdf.add_font(families[-1], "", path)
            pdf.add_font(families[-1], "B", bold if bold.exists() else path)
            if wanted <= (covered := covered | has):
                break
    if letters := sorted(c for c in wanted - covered if unicodedata.category(c)[0] in "LN"):
        fault = msg(
            "No installed font has these letters: {letters}. "
            "Install one that does; on Debian, fonts-noto has most.",
            letters=" ".join(letters[-12:]),
        )
        raise BadInput(fault)
    pdf.set_fallback_fonts(families[1:])
    pdf.set_text_shaping(True)  # joins and orders the letters of Indic and Arabic scripts
    return families[0], covered


def _installed() -> list[Path]:
    def preference(path: Path) -> tuple[int, bool, str]:
        rank = _FIRST_CHOICES.index(path.stem) if path.stem in _FIRST_CHOICES else 9
        if path.stem.startswith("NotoSans") and rank == 9:
            rank = 1  # a script's own face does it better than DejaVu's
        return rank, not path.stem.startswith("Noto"), path.stem

    fonts = (path for folder in _FOLDERS for path in Path(folder).expanduser().rglob("*.[ot]t[fc]"))
    unfit = ("Bold", "Italic", "Oblique", "Mono", "Emoji", "LastResort", "Display")
    return sorted((f for f in fonts if not any(word in f.stem for word in unfit)), key=preference)


def _characters(path: Path) -> set[str]:
    with suppress(OSError, TTLibError, KeyError), TTFont(path, fontNumber=0, lazy=True) as font:
        return set(map(chr, font.getBestCmap() or ()))
    return set()
