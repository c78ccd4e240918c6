"""Columns that are neither categories nor clues: links, ids and sets."""

import re
from collections import Counter

from companion.base.messages import msg
from companion.base.text import key
from companion.decks import headings as words
from companion.decks.figures import is_no_value, parse_figure
from companion.decks.folder import UNREAD
from companion.decks.headings import FACT, heads_facts
from companion.decks.model import CardSet
from companion.decks.sheet import fault_at
from companion.decks.units import known_unit
from companion.importing.grid import figure_in, is_number
from companion.importing.layout import SheetColumn

_POINTS_A_CARD = 5
_ADDRESS = re.compile(r"(?i)(https?://|www\.|data:).*|.*\.(jpe?g|png|gif|webp|svg|bmp|html?)")
_QUARTET_CODE = re.compile(r"(\d{1,2})[A-Da-d]|([A-Za-z])[1-8]")


def holds_addresses(column: SheetColumn) -> bool:
    addresses = sum(bool(_ADDRESS.fullmatch(cell.text)) for cell in column.values)
    by_heading = words.PICTURE.intersection(words.heading_words(column.heading))
    return 2 * addresses > len(column.values) or bool(
        by_heading and (column.share_of_numbers < 0.5 or words.is_an_id(column.heading))
    )


def holds_quartet_codes(column: SheetColumn) -> bool:
    codes = {cell.text for cell in column.cells}
    named = (words.NAME - {"card"}).intersection(words.heading_words(column.heading))
    distinct = len(codes) == len(column.cells) >= 8
    return distinct and not named and all(map(_QUARTET_CODE.fullmatch, codes))


def holds_ids(column: SheetColumn, *, first: bool) -> bool:
    texts = [cell.text for cell in column.cells]
    counting = any(texts == [str(n) for n in range(start, len(texts) + start)] for start in (0, 1))
    values = [cell.text for cell in column.values]
    is_id = key(column.heading) == "id" or len(set(values)) == len(values)
    return (words.is_an_id(column.heading) and is_id) or (first and counting and not column.heading)


def names_sets(column: SheetColumn) -> bool:
    heading = set(words.heading_words(column.heading)) - {"name"}
    return bool(heading) and heading <= words.SET


def is_of_kind(column: SheetColumn, kind: str) -> bool:
    return key(column.details.get("kind", "")) == kind


def holds_facts(column: SheetColumn) -> bool:
    is_played_on = column.details.get("clue order") or holds_figures(column)
    return is_of_kind(column, FACT) or (heads_facts(column.heading) and not is_played_on)


def holds_figures(column: SheetColumn) -> bool:
    """Whether it does. A slip or two is a fault to mend, but text throughout makes a clue."""
    cells = [cell for cell in column.values if cell.text.lower() != UNREAD]
    texts = [cell for cell in cells if not is_number(cell)]
    figures = filter(None, (figure_in(cell.text) for cell in cells))
    nouns = {
        f.unit.removesuffix("s") for f in figures if f.unit.isalpha() and not known_unit(f.unit)
    }
    is_wordy = (len(texts) > 2 and len(texts) > 0.25 * len(cells)) or len(nouns) > 2
    return not cells or (2 * len(texts) < len(cells) and not is_wordy)


def set_of_each_card(
    sets: list[SheetColumn], quartets: list[SheetColumn], cards: int
) -> list[str | None]:
    if sets:
        spellings: dict[str, str] = {}
        texts = ["" if is_no_value(cell.text) else cell.text for cell in sets[0].cells]
        return [spellings.setdefault(key(text), text) if key(text) else None for text in texts]
    codes = (_QUARTET_CODE.fullmatch(cell.text) for cell in quartets[0].cells) if quartets else ()
    return [f"Set {code[1] or code[2].upper()}" for code in codes if code] or [None] * cards


def card_sets(names: list[str | None], points: SheetColumn | None) -> tuple[CardSet, ...]:
    given: dict[str | None, float] = {}
    for name, cell in zip(names, points.cells if points else (), strict=False):
        if not is_no_value(cell.text):
            value = parse_figure(cell.text) or parse_figure(cell.text, ",")
            if not value or value < 0 or given.setdefault(name, value) != value:
                raise fault_at(
                    cell.place, msg("give every card of a set the same points, above 0.")
                )
    sizes = Counter(filter(None, names))
    return tuple(
        CardSet(name, given.get(name, _POINTS_A_CARD * size)) for name, size in sizes.items()
    )
