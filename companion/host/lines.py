"""Lines from a script or a pipe, as they arrive, in whichever encoding they were saved."""

import codecs
import os
import re
from collections.abc import Iterator
from itertools import chain

from companion.base.errors import BadInput
from companion.base.language import Language
from companion.base.messages import msg
from companion.base.text import clean, codec_for, key
from companion.games.setup import LONGEST_WAIT
from companion.language.glossary import number_said
from companion.language.typed_lines import typed


def seconds_to_wait(line: str, language: Language) -> float | None:
    """Gives the length of a script's "wait", or None for any other line."""
    if (wait := typed("wait", key(line), language)) is None:
        return None
    ((unit, text),) = wait.items()
    seconds = (amount := number_said(text, language)) and amount * (60 if unit == "minutes" else 1)
    if seconds is None or not 0 <= seconds <= LONGEST_WAIT:
        raise BadInput(msg("Wait takes seconds, from 0 to {most}.", most=LONGEST_WAIT))
    return seconds


def read_lines(descriptor: int) -> Iterator[str]:
    """Gives each line as it comes, but for blank ones and # comments."""
    # Unbuffered, since a thread that is left waiting in sys.stdin crashes Python as it exits.
    chunks = iter(lambda: os.read(descriptor, 65536), b"")
    first, pending = next(chunks, b""), ""
    texts = codecs.iterdecode(chain([first], chunks), codec_for(first), "replace")
    for text in chain(texts, "\n"):  # the last line may have no ending
        *complete, pending = re.split(r"[\r\n]", pending + text)
        yield from (line for line in map(clean, complete) if line and line[0] != "#")
