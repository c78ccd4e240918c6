"""The figure in a cell, which a sheet may dress in ways that mean nothing elsewhere."""

import re

from companion.decks.figures import Figure, read_figure
from companion.decks.number_words import ORDINALS, SCALES
from companion.decks.reading import LONGEST_FIGURE

_FOOTNOTE_MARKS = re.compile(r"(?:\[\w{1,3}\]|[*†])+$")
_IN_BRACKETS = re.compile(r"\(([^()]*\d)\)")
# Alone in a cell, these are a unit, a heading or a clue.
_WORDS_FIRST = {*SCALES, *ORDINALS, "half", "quarter", "oh"}


def undressed(text: str) -> str:
    """Without footnote marks, and with a minus where accountants write brackets."""
    if len(text) > LONGEST_FIGURE:
        return text
    text = _FOOTNOTE_MARKS.sub("", text).strip()
    return f"-{negative[1]}" if (negative := _IN_BRACKETS.fullmatch(text)) else text


def figure_in(text: str, decimal_mark: str | None = None) -> Figure | None:
    if text.lower() in _WORDS_FIRST:
        return None
    figure = read_figure(undressed(text), decimal_mark=decimal_mark)
    # In a sheet, 3/12 is likelier to be a date than a rating.
    if figure and figure.out_of and figure.out_of % 5 and "/" in text:
        return None
    return figure
