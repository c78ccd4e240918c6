"""Choosing a typeface that has every letter of a deck."""

from pathlib import Path

from fpdf import FPDF

from companion.errors import BadInput

_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts", "/System/Library/Fonts")
_UNICODE_FACES = (
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
    ("Arial Unicode.ttf", "Arial Unicode.ttf"),
)


def choose_font(pdf: FPDF, text: str) -> str:
    """The name of a family that can set `text`, added to the document if it is not built in."""
    pdf.core_fonts_encoding = "windows-1252"
    lacking = {c for c in text if not c.encode("windows-1252", errors="ignore")}
    if not lacking:
        return "helvetica"
    installed = {path.name: path for f in _FOLDERS for path in Path(f).rglob("*.ttf")}
    for regular, bold in _UNICODE_FACES:
        if regular in installed and bold in installed:
            family = Path(regular).stem.lower()
            pdf.add_font(family, "", installed[regular])
            pdf.add_font(family, "B", installed[bold])
            if all(ord(c) in pdf.fonts[family].cmap for c in text):  # type: ignore[union-attr]
                return family
    letters = " ".join(sorted(lacking)[:12])
    raise BadInput(
        f"No font that Companion can use has all of these letters: {letters}. "
        "For Latin, Greek or Cyrillic, install DejaVu Sans. Otherwise use Latin spellings."
    )
