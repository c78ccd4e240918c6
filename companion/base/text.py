"""Text as people type and save it, made comparable and safe to show."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

_SPELLED_OUT = {"’": "'", "‘": "'", "`": "'", "−": "-", "&": " and ", "+": " plus "}
_TOKEN = re.compile(r"(?:(?<!\S)-)?\d+(?:[.,]\d+)*|[^\s\d.,'-]+(?:'[^\s\d.,'-]+)*")
_PLAIN = re.compile(r"[A-Za-z0-9 .,'-]*")
_LATIN_ENCODINGS = ("cp1252", "mac_roman", "cp850", "cp1250")  # the likeliest first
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


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """'a, b and c'."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def listed_up_to(most: int, items: Sequence[str]) -> str:
    """'a, b and 3 more'."""
    more = [f"{len(items) - most} more"] if len(items) > most else []
    return listed([*items[:most], *more])


def counted(count: float, noun: str) -> str:
    """'1 card', '12.5 points'."""
    return f"{round(count, 2):g} {noun}{'' if count == 1 else 's'}"


def closest(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` is most likely a slip for."""
    found = process.extractOne(text, list(names), scorer=fuzz.ratio, processor=key, score_cutoff=75)
    return found[0] if found else None


def did_you_mean(text: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    name = closest(text, names)
    return f" Did you mean {name}?" if name else ""


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, if that is what the data begins as."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data.count(0) > len(data) // 4:
        return "utf-16-le" if data[1::2].count(0) > data[0::2].count(0) else "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Text in whichever encoding an editor or spreadsheet saved it."""
    if encoding := wide_encoding(data):
        return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return _decode_legacy(data)


def _decode_legacy(data: bytes) -> str:
    # Detectors guess badly from a few accents, so they are asked only when whole words are foreign.
    if re.search(rb"[\x80-\xff]{4}", data):
        from charset_normalizer import from_bytes

        if best := from_bytes(data).best():
            return str(best)
    readings = (data.decode(name, errors="replace") for name in _LATIN_ENCODINGS)
    return min(readings, key=_oddities)


def _oddities(text: str) -> int:
    """Capitals and symbols inside words, which is what the wrong code page makes of accents."""
    inside = re.findall(r"(?<=[a-z])[^\0-\x7f](?=[a-z])|(?<=[a-z]{2})[^\0-\x7f]", text[:100_000])
    return sum(not c.islower() and c not in "’”–—…°²³®™£€\u00a0" for c in inside) + text.count(
        "\ufffd"
    )
