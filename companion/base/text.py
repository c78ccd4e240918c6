"""Text as people type and save it, made comparable and safe to show."""

import re
import unicodedata
from collections.abc import Iterable

# What spreadsheets and editors save when they do not save Unicode. Offered every encoding that it
# knows, the detector takes a short Western sheet for a rare one.
OLD_ENCODINGS = (
    "cp1252", "mac-roman", "cp850", "cp437", "cp1250", "cp852", "cp1251", "cp1253", "cp1254",
    "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949",
)  # fmt: skip
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_SPELLED_OUT = {"’": "'", "‘": "'", "`": "'", "−": "-", "&": " and ", "+": " plus "}
_TOKEN = re.compile(r"(?:(?<!\S)-)?\d+(?:[.,]\d+)*|[^\s\d.,'-]+(?:'[^\s\d.,'-]+)*")
_PLAIN = re.compile(r"[A-Za-z0-9 .,'-]*")
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


def clean(text: str) -> str:
    """One line with single spaces, and nothing that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    spaced = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in visible)
    return " ".join(spaced.split())


def words(text: str) -> list[str]:
    """Lower-case words and figures, without accents or punctuation. Apostrophes stay."""
    if _PLAIN.fullmatch(text):
        return _TOKEN.findall(text.lower())
    decomposed = unicodedata.normalize("NFKD", clean(text)).casefold()
    plain = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", decomposed))
    kept = (
        _SPELLED_OUT.get(c) or (c if unicodedata.category(c)[0] in "LMN" or c in ".,'-" else " ")
        for c in plain
    )
    return _TOKEN.findall("".join(kept))


def key(text: str) -> str:
    """Equal for any two spellings of a name that differ only in case, accents or punctuation."""
    return " ".join(words(text)).replace("'", "")


def closest(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` is most likely a slip for."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(text, list(names), scorer=fuzz.ratio, processor=key, score_cutoff=75)
    return found[0] if found else None


def codec_for(data: bytes) -> str:
    """The likeliest encoding of text that somebody saved. UTF-8 if nothing shows another."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *OLD_ENCODINGS),
        compat_names=False,
    )["encoding"]
    return found if found and found != "ascii" else "utf-8"


def decode(data: bytes) -> str:
    return data.decode(codec_for(data), errors="replace")
