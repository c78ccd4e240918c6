"""Lines from a script or a pipe, as they arrive, in whichever encoding they were saved."""

import codecs
import os
import re
from collections.abc import Iterator

from companion.base.errors import BadInput
from companion.base.text import clean, decode, key, utf16_order
from companion.games.setup import LONGEST_WAIT
from companion.language.numbers import parse_number

_WAIT = re.compile(r"wait\b ?(?P<amount>.*?)(?: (?:s|secs?|seconds?|(?P<minutes>mins?|minutes?)))?")


def seconds_to_wait(line: str) -> float | None:
    """None unless the line is a script's "wait"."""
    if not (wait := _WAIT.fullmatch(key(line))):
        return None
    amount = parse_number(wait["amount"].split())
    seconds = None if amount is None else amount * (60 if wait["minutes"] else 1)
    if seconds is None or not 0 <= seconds <= LONGEST_WAIT:
        raise BadInput(f"Wait takes seconds, from 0 to {LONGEST_WAIT}.")
    return seconds


def read_lines(descriptor: int) -> Iterator[str]:
    """Blank lines and # comments are left out."""
    pending = b""
    for chunk in _as_narrow_text(descriptor):
        *complete, pending = re.split(rb"[\r\n]", pending + chunk)
        yield from _worth_reading(complete)
    yield from _worth_reading([pending])


def _as_narrow_text(descriptor: int) -> Iterator[bytes]:
    # Unbuffered, since a thread that is left waiting in sys.stdin crashes Python as it exits.
    chunk = os.read(descriptor, 65536)
    # In UTF-16 the bytes of a line end can be half of a letter, so it cannot be split as it is.
    encoding = utf16_order(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else None
    while chunk:
        yield decoder.decode(chunk).encode() if decoder else chunk
        chunk = os.read(descriptor, 65536)


def _worth_reading(raw_lines: list[bytes]) -> Iterator[str]:
    return (line for raw in raw_lines if (line := clean(decode(raw))) and line[0] != "#")
