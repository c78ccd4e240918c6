"""Opens a file as whatever it really is, whatever its name says."""

import codecs
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, msg, sentences
from companion.base.text import clean, codec_for
from companion.decks.sheet import read_bytes, whole_text
from companion.importing.grid import Grid
from companion.importing.json_source import read_json
from companion.importing.text_source import read_separated

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BINARY = re.compile("[\x01-\x08\x0e-\x12]")
_MARKUP = re.compile(r"(?i)\s*(<[!?a-z][^<>]*>|\{\\rtf)")
# What stands round the data in a script or a chat: const cards = [...]; export default cards;
_OPENING = re.compile(
    r"(?:\s*+(?://.*+|```\w*+))*+\s*+"
    r"(?:(?:export default|module\.exports ?=|(?:export )?(?:const|let|var) \w+ ?=)\s*+)?"
    r'(?=\{|\[\s*[\[{"\]/])'
)
_CLOSING = re.compile(r"[\s;]*(?:(?:export default|module\.exports ?=) ?\w+|```)?[\s;]*\Z")
_MOST_SHOWN, _LONGEST_SHOWN, _MOST_LOOKED_AT = 10, 30, 500_000
ENCODINGS = {  # base.text's OLD_ENCODINGS, as people know them
    "cp1252": msg("Windows Western"),
    "mac-roman": msg("Mac Western"),
    "cp850": msg("DOS Western"),
    "cp437": msg("DOS American"),
    "cp1250": msg("Windows Central European"),
    "cp852": msg("DOS Central European"),
    "cp1251": msg("Cyrillic"),
    "cp1253": msg("Greek"),
    "cp1254": msg("Turkish"),
    "cp1255": msg("Hebrew"),
    "cp1256": msg("Arabic"),
    "cp874": msg("Thai"),
    "cp932": msg("Japanese"),
    "gb18030": msg("Chinese"),
    "cp949": msg("Korean"),
}
# An import reads its file several times, and the detector looks at every byte.
_codec_for = lru_cache(maxsize=1)(codec_for)


def read_grid(path: Path, sheet: str | None = None, encoding: str | None = None) -> Grid:
    data = read_bytes(path)
    if data.startswith(_WORKBOOKS):
        from companion.importing.workbook_source import read_workbook

        return read_workbook(path, sheet)
    codec = encoding or _codec_for(data)
    start = text_as(data, encoding)[:4000] if encoding else data[:4000].decode(codec, "replace")
    if len(_BINARY.findall(start)) > 2 or start.startswith("%PDF"):
        raise BadInput(msg("It is not a sheet that can be read. Save it as XLSX, CSV or JSON."))
    text = whole_text(data, codec)
    if _MARKUP.match(text[:2000]):
        fault = msg(
            "It is a web page or a document, not a sheet. "
            "Copy its table into a spreadsheet, and save that."
        )
        raise BadInput(fault)
    if opening := _OPENING.match(text):
        blank_lines = "\n" * opening[0].count("\n")  # so that errors name the right line
        data_text = blank_lines + text[opening.end() :].rstrip()
        return read_json(data_text[:-100] + _CLOSING.sub("", data_text[-100:]), sheet)
    return read_separated(text)


def old_encoding(data: bytes, given: str | None = None) -> str | None:
    """The encoding that the file is read in, if it is text but not Unicode."""
    if data.startswith(_WORKBOOKS) or (found := _codec_for(data)).startswith("utf"):
        return None
    return given or found


def text_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (LookupError, ValueError) as error:
        fault = msg("It cannot be read as {encoding}.", encoding=repr(encoding))
        terminal = msg("Give an --encoding such as mac-roman or cp850.")
        cure = by_place(terminal=terminal, page=msg("Choose other letters below."))
        raise BadInput(sentences(fault, cure)) from error


def account_of(data: bytes, encoding: str) -> Words:
    """Shows how a file that is not Unicode reads, since only a person can tell if that is right."""
    titles = {codecs.lookup(n).name: sentences(each, f"({n})") for n, each in ENCODINGS.items()}
    account = msg(
        "It is not Unicode. Read as {encoding}, it has: {sample}.",
        encoding=titles.get(codecs.lookup(encoding).name, encoding),
        sample=_sample(text_as(data, encoding)),
    )
    terminal = msg("If any letter or sign is wrong, give another --encoding.")
    page = msg("If any letter or sign is wrong, choose other letters below.")
    return sentences(account, by_place(terminal=terminal, page=page))


def ways_to_read(data: bytes) -> dict[str, str]:
    """A sample in each encoding that the file could be in."""
    samples = {}
    for encoding in ENCODINGS:
        with suppress(BadInput):
            samples[encoding] = _sample(text_as(data, encoding))
    return samples


def _sample(text: str) -> str:
    """The first few cells that depend on the encoding, then any with a letter not yet shown."""
    shown: list[str] = []
    seen: set[str] = set()
    for cell in re.split(r'[,;|"\t\r\n]+', text[:_MOST_LOOKED_AT]):
        for part in cell.split(" ") if len(cell) > _LONGEST_SHOWN else [cell]:
            letters = set() if part.isascii() else {c for c in part if not c.isascii()}
            if letters - seen or (letters and 2 * len(shown) < _MOST_SHOWN):
                seen |= letters
                shown.append(clean(part)[:_LONGEST_SHOWN])
            if len(shown) == _MOST_SHOWN:
                return ", ".join(shown)
    return ", ".join(shown)
