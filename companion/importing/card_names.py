"""The cards' names: which column holds them, made distinct, and as they are said."""

import re
from statistics import fmean

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, listed_up_to, msg, sentences
from companion.base.text import key
from companion.decks import headings as words
from companion.importing.layout import SheetColumn
from companion.language.numbers import in_words

_LONGEST_NAME = 120
_NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI"
_REGNAL = {numeral: number for number, numeral in enumerate(_NUMERALS.split(), 1)}
_MEND_IT = by_place(
    terminal=msg("Mend it, or give --name-column."),
    page=msg("Mend it, or choose the column of names."),
)


def name_column(columns: list[SheetColumn], ids: list[SheetColumn], file_stem: str) -> SheetColumn:
    def likelihood(column: SheetColumn) -> float:
        heading = set(words.heading_words(column.heading))
        texts = [cell.text for cell in column.values]
        return (
            4 * (bool(heading) and heading <= words.NAME)
            + 1.5 * bool(heading & words.NAME)
            + 0.7 * bool(heading & (words.THING | {key(file_stem).removesuffix("s")}))
            - 2 * bool(heading & (words.NOT_A_NAME | words.SET))
            + 3 * len(set(texts)) / len(column.cells)
            - 3.9 * column.share_of_numbers
            - 1 * (fmean(len(each.split()) for each in texts) > 5)
        )

    candidates = columns + [column for column in ids if column.share_of_numbers < 0.5]
    best = max(
        candidates, key=lambda c: round(likelihood(c), 0 if not c.heading else 1), default=None
    )
    if best is None or likelihood(best) <= 0:  # a poor heading, or names that repeat
        texts = (column for column in columns if column.share_of_numbers < 0.5)
        best = next((each for each in texts if key(each.heading) not in words.SET), None)
    if best is None:
        terminal = msg("No column holds the cards' names. Add one, or give --name-column.")
        page = msg("No column holds the cards' names. Add one, or choose the column of names.")
        raise BadInput(by_place(terminal=terminal, page=page))
    return best


def distinct_names(column: SheetColumn, notes: list[Words]) -> list[str]:
    names: list[str] = []
    taken: set[str] = set()
    for cell in column.cells:
        if not key(cell.text) or len(cell.text) > _LONGEST_NAME:
            fault = msg("{place} is no name.", place=cell.place)
            if key(cell.text):
                fault = msg("{place} is too long for a name.", place=cell.place)
            raise BadInput(sentences(fault, _MEND_IT))
        names.append(unique(cell.text, taken))
    if repeats := [name for name, c in zip(names, column.cells, strict=True) if name != c.text]:
        notes.append(
            msg("Names that repeat are numbered: {names}.", names=listed_up_to(8, repeats))
        )
    return names


def unique(name: str, taken: set[str]) -> str:
    found, number = name, 1
    while key(found) in taken:
        number += 1
        found = f"{name} ({number})"
    taken.add(key(found))
    return found


def split_list(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if key(part)]


def other_names_of(name: str, given: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*split_list(given), *_spoken_names(name)]))


def _spoken_names(name: str) -> list[str]:
    """How it is said: nobody says the dates in "Henry VIII (1509-1547)", or the letters."""
    short = re.sub(r"\s*\([^()]*\)$", "", name)
    found = [short] if key(short) and short != name else []
    given, _, numeral = short.rpartition(" ")
    if given and numeral in _REGNAL:
        found.append(f"{given} the {in_words(_REGNAL[numeral], 'ordinal')}")
    return found
