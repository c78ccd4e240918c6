"""What each of a sheet's columns is for: names, figures, clues, sets, links, ids and the rest."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, listed, msg, plural, sentences
from companion.base.text import key
from companion.decks import headings as words
from companion.decks.check import MOST_CATEGORIES
from companion.decks.figures import is_no_value, parse_figure
from companion.decks.folder import CARD_COLUMNS, UNREAD, picture_inside
from companion.decks.headings import DETAIL, FACT, heads_facts
from companion.decks.model import CardSet
from companion.decks.sheet import fault_at
from companion.decks.units import known_unit
from companion.importing.card_names import name_column, unique
from companion.importing.columns import Columns
from companion.importing.corrections import Corrections
from companion.importing.grid import figure_in, is_number
from companion.importing.layout import SheetColumn

_POINTS_A_CARD = 5
_ADDRESS = re.compile(r"(?i)(https?://|www\.|data:).*|.*\.(jpe?g|png|gif|webp|svg|bmp|html?)")
_QUARTET_CODE = re.compile(r"(\d{1,2})[A-Da-d]|([A-Za-z])[1-8]")
_EXTRAS = {
    "other names": "other_names", "aliases": "other_names", "also known as": "other_names",
    "pronunciation": "pronunciation", "reveal": "reveal", "unverified": "unverified",
    "set points": "points", "picture credit": "picture_credit", "photo credit": "picture_credit",
    "image credit": "picture_credit",
}  # fmt: skip


class Roles:
    """The columns, shared out. Each role takes its own from those that are left."""

    def __init__(self, columns: Columns, told: Corrections, path: Path, notes: list[Words]) -> None:
        left = [column for column in columns.all if column.values]

        def take(found: Iterable[SheetColumn]) -> list[SheetColumn]:
            taken = list(found)
            left[:] = [column for column in left if column not in taken]
            return taken

        take(map(columns.named, told.ignore))
        chosen_name = take([columns.named(told.name_column)] if told.name_column else [])
        chosen_set = take([columns.named(told.set_column)] if told.set_column else [])
        clues = list(map(columns.named, told.clue))
        # A column that is said to be a clue or a category is not guessed to be anything else.
        said = [*clues, *map(columns.find, (*told.lowest, *told.highest))]
        settled = take(c for c in left if c in said)
        extras = take(c for c in left if key(c.heading) in _EXTRAS)
        self.extras = {_EXTRAS[key(column.heading)]: column for column in extras}
        self.details = take(c for c in left if _is_of_kind(c, DETAIL))
        self.facts = list(filter(_holds_facts, left))
        take(c for c in self.facts if _is_of_kind(c, FACT))  # the others are clues as well
        if titles := listed(column.title for column in self.facts):
            notes.append(msg("Facts to tell: {columns}.", columns=titles))
        self.pictures = take(filter(_holds_addresses, left))
        self.quartets = take(filter(_holds_quartet_codes, left))
        self.ids = take(c for c in left if _holds_ids(c, first=c is columns.all[0]))
        (self.name,) = chosen_name or take([name_column(left, self.ids, path.stem)])
        self.sets = chosen_set or take([c for c in left if _names_sets(c)][:1])
        notes += self._find_pictures(path.parent)
        played = [column for column in columns.all if column in left or column in settled]
        _label([*played, *self.details], columns.all)
        self.numeric, self.texts = _figures_and_texts(played, clues, notes)

    def _find_pictures(self, beside: Path) -> Iterator[Words]:
        """Puts first the columns whose files are there, and tells of the others."""
        shown = [c for c in self.pictures if any(picture_inside(beside, v.text) for v in c.values)]
        if shown:
            yield msg("Pictures: the files named in {column}.", column=shown[0].title)
        self.pictures.sort(key=lambda column: column not in shown)
        if unused := [c.title for c in (*self.ids, *self.pictures) if c not in (self.name, *shown)]:
            yield msg(
                "Not categories, since they hold ids, links or missing pictures: {columns}.",
                columns=listed(unused),
            )

    def set_of_each_card(self) -> list[str | None]:
        if self.sets:
            spellings: dict[str, str] = {}
            texts = ["" if is_no_value(cell.text) else cell.text for cell in self.sets[0].cells]
            return [spellings.setdefault(key(text), text) if key(text) else None for text in texts]
        codes = (_QUARTET_CODE.fullmatch(c.text) for each in self.quartets[:1] for c in each.cells)
        return [f"Set {c[1] or c[2].upper()}" for c in codes if c] or [None] * len(self.name.cells)


def _label(columns: list[SheetColumn], among: list[SheetColumn]) -> None:
    taken = set(map(key, CARD_COLUMNS))
    for column in columns:
        heading = column.heading if key(column.heading) else f"Column {among.index(column) + 1}"
        spaced = re.sub(r"(?i)\bkm h\b", "km/h", heading.replace("_", " "))
        column.heading = unique(spaced.strip(), taken)


def _figures_and_texts(
    columns: list[SheetColumn], clues: list[SheetColumn], notes: list[Words]
) -> tuple[list[SheetColumn], list[SheetColumn]]:
    numeric = [column for column in columns if _holds_figures(column) and column not in clues]
    texts = [column for column in columns if column not in numeric]
    for column in texts:
        if column.share_of_numbers >= 0.2 and column not in clues:
            odd = next((c for c in column.values if not is_number(c)), column.values[0])
            note = msg(
                "{column} is a clue, since much of it is text, such as {text} in {place}. "
                "To make it a category, write only figures.",
                column=column.heading,
                text=repr(odd.text[:40]),
                place=odd.place,
            )
            notes.append(note)
    if len(numeric) > MOST_CATEGORIES:
        fault = plural("It has {count} category.", "It has {count} categories.", len(numeric))
        terminal = msg("The most is {most}; use --ignore.", most=MOST_CATEGORIES)
        page = msg("The most is {most}; leave some out.", most=MOST_CATEGORIES)
        raise BadInput(sentences(fault, by_place(terminal=terminal, page=page)))
    return numeric, texts


def _holds_addresses(column: SheetColumn) -> bool:
    addresses = sum(bool(_ADDRESS.fullmatch(cell.text)) for cell in column.values)
    by_heading = words.PICTURE.intersection(words.heading_words(column.heading))
    return 2 * addresses > len(column.values) or bool(
        by_heading and (column.share_of_numbers < 0.5 or words.is_an_id(column.heading))
    )


def _holds_quartet_codes(column: SheetColumn) -> bool:
    codes = {cell.text for cell in column.cells}
    named = (words.NAME - {"card"}).intersection(words.heading_words(column.heading))
    distinct = len(codes) == len(column.cells) >= 8
    return distinct and not named and all(map(_QUARTET_CODE.fullmatch, codes))


def _holds_ids(column: SheetColumn, *, first: bool) -> bool:
    texts = [cell.text for cell in column.cells]
    counting = any(texts == [str(n) for n in range(start, len(texts) + start)] for start in (0, 1))
    values = [cell.text for cell in column.values]
    is_id = key(column.heading) == "id" or len(set(values)) == len(values)
    return (words.is_an_id(column.heading) and is_id) or (first and counting and not column.heading)


def _names_sets(column: SheetColumn) -> bool:
    heading = set(words.heading_words(column.heading)) - {"name"}
    return bool(heading) and heading <= words.SET


def _is_of_kind(column: SheetColumn, kind: str) -> bool:
    return key(column.details.get("kind", "")) == kind


def _holds_facts(column: SheetColumn) -> bool:
    is_played_on = column.details.get("clue order") or _holds_figures(column)
    return _is_of_kind(column, FACT) or (heads_facts(column.heading) and not is_played_on)


def _holds_figures(column: SheetColumn) -> bool:
    """Whether it does. A slip or two is a fault to mend, but text throughout makes a clue."""
    cells = [cell for cell in column.values if cell.text.lower() != UNREAD]
    texts = [cell for cell in cells if not is_number(cell)]
    figures = filter(None, (figure_in(cell.text) for cell in cells))
    nouns = {
        f.unit.removesuffix("s") for f in figures if f.unit.isalpha() and not known_unit(f.unit)
    }
    is_wordy = (len(texts) > 2 and len(texts) > 0.25 * len(cells)) or len(nouns) > 2
    return not cells or (2 * len(texts) < len(cells) and not is_wordy)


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
