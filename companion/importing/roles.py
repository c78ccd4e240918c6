"""What each of a sheet's columns is for: names, figures, clues, sets, links, ids and the rest."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from companion.base.errors import BadInput
from companion.base.messages import Words, by_place, listed, listed_up_to, msg, plural, sentences
from companion.base.text import key
from companion.decks import headings as words
from companion.decks.check import MOST_CATEGORIES
from companion.decks.figures import is_no_value, parse_figure
from companion.decks.folder import CARD_COLUMNS, picture_inside
from companion.decks.headings import DETAIL, FACT, heads_facts
from companion.decks.model import UNREAD, CardSet
from companion.decks.sheet import fault_at
from companion.decks.units import known_unit
from companion.importing.columns import Columns
from companion.importing.corrections import Corrections
from companion.importing.grid import figure_in, is_number
from companion.importing.layout import SheetColumn

_POINTS_A_CARD = 5
_LONGEST_NAME = 120
_MEND_IT = by_place(
    terminal=msg("Mend it, or give --name-column."),
    page=msg("Mend it, or choose the column of names."),
)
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
        (self.name,) = chosen_name or take([_name_column(left, self.ids, path.stem)])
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


def _name_column(columns: list[SheetColumn], ids: list[SheetColumn], file_stem: str) -> SheetColumn:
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
        names.append(_unique(cell.text, taken))
    if repeats := [name for name, c in zip(names, column.cells, strict=True) if name != c.text]:
        notes.append(
            msg("Names that repeat are numbered: {names}.", names=listed_up_to(8, repeats))
        )
    return names


def _unique(name: str, taken: set[str]) -> str:
    found, number = name, 1
    while key(found) in taken:
        number += 1
        found = f"{name} ({number})"
    taken.add(key(found))
    return found


def _label(columns: list[SheetColumn], among: list[SheetColumn]) -> None:
    taken = set(map(key, CARD_COLUMNS))
    for column in columns:
        heading = column.heading if key(column.heading) else f"Column {among.index(column) + 1}"
        spaced = re.sub(r"(?i)\bkm h\b", "km/h", heading.replace("_", " "))
        column.heading = _unique(spaced.strip(), taken)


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
    """Whether it is a category. A slip or two is a fault to mend, but much text makes a clue."""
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
