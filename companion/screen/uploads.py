"""A spreadsheet from a browser. It is sent again with each correction, so nothing is held."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.text import clean, key
from companion.decks.folder import load_folder
from companion.decks.library import deck_folders
from companion.decks.model import Category, Deck, written
from companion.games.catalogue import games_for
from companion.importing.columns import Columns
from companion.importing.corrections import Corrections
from companion.importing.editions import save_understood, understand_again
from companion.importing.identity import is_an_edition_of
from companion.importing.layout import Column
from companion.importing.sources import read_grid
from companion.importing.understanding import Understood
from companion.screen.web import Form, Json

_LONGEST_NAME = 50
_EXAMPLES = 3
# The importer's advice names its flags. The page has controls for the same corrections.
_ON_THE_PAGE = {
    r'give --clue "(.*?)" or --ignore ".*?"': r"use \1 as a clue, or leave it out",
    r"give --name-column": "choose the column of names",
    r"use --ignore": "leave some out",
    r"give --cards-in rows": "say so below",
    r"Give --decimal point or --decimal comma": "Choose the decimal mark below",
    r'with --headings ".*?"': "below",
    r"with --sheet": "below",
    r"Kept from the last import: .*": "Your earlier corrections are kept. Change any of them here.",
    r"; --afresh drops them": ". Give the file another name to start afresh",
}


def review(data: bytes, form: Form, *, saving: bool = False) -> Json:
    """What the sheet is understood to hold, or else the `fault` and the columns to correct."""
    corrections = _corrections(form)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, _file_name(form.need("name", str)))
        path.write_bytes(data)
        try:
            understood = understand_again(path, corrections, _folders_named_like(path.stem))
            corrections = understood.kept.corrections
            found = _layout(path, corrections)
            report = _report(understood, found["columns"])
            if saving:
                notes: list[str] = []
                folder = _folder_for(understood.deck, path.stem)
                save_understood(understood, path, folder, notes)
                report |= {"saved": folder.name, "notes": notes}
        except BadInput as error:
            found = _layout(path, corrections)
            report = {"fault": _reworded(str(error).replace(str(path), path.name))}
    return found | report


def _layout(path: Path, corrections: Corrections) -> Json:
    found: Json = {"columns": [], "sheets": []}
    with suppress(BadInput):  # the importer reports the same fault, with the file's name
        grid = read_grid(path, corrections.sheet, corrections.encoding)
        found["sheets"] = list(grid.sheets)
        columns = Columns(grid, corrections.cards_in, [])
        columns.rename(corrections.headings)
        found["columns"] = list(map(_column, columns.all))
    return found


def _corrections(form: Form) -> Corrections:
    uses = form.several("uses", str)

    def used_as(use: str) -> list[str]:
        return [f"column {number}" for number, each in enumerate(uses, 1) if each == use]

    if len(used_as("name")) > 1 or len(used_as("set")) > 1:
        raise BadInput("Only one column can hold the names, and only one the sets.")
    return Corrections(
        name_column=next(iter(used_as("name")), None),
        set_column=next(iter(used_as("set")), None),
        lowest=used_as("low"),
        highest=used_as("high"),
        ignore=used_as("unused"),
        clue=used_as("clue"),
        headings=tuple(map(clean, form.several("headings", str))),
        cards_in=form.get("cardsIn", str) or None,
        decimal=form.get("decimal", str) or None,
        sheet=form.get("sheet", str) or None,
    )


def _file_name(sent: str) -> str:
    """Only the last part of whatever was sent, short enough for any disk."""
    stem, _, suffix = re.split(r"[/\\]", clean(sent))[-1].rpartition(".")
    stem, suffix = (stem, suffix) if stem else (suffix, "")
    return f"{stem.strip('. ')[:_LONGEST_NAME] or 'deck'}.{suffix[:5] or 'txt'}"


def _folders_named_like(stem: str) -> list[Path]:
    """Those that may hold an earlier edition, and last of all one that is free."""
    name = "-".join(key(stem).split()).strip(".")[:_LONGEST_NAME] or "deck"
    taken = {key(each) for each in deck_folders()}
    folders = [paths.home() / "decks" / name]
    while folders[-1].exists() or key(folders[-1].name) in taken:
        folders.append(folders[0].with_name(f"{name}-{len(folders) + 1}"))
    return folders


def _folder_for(deck: Deck, stem: str) -> Path:
    """That of an earlier edition, so that its printed cards still work, or else a new one."""
    *used, free = _folders_named_like(stem)
    for folder in used:
        with suppress(BadInput):
            if is_an_edition_of(deck, load_folder(folder)):
                return folder
    return free


def _column(column: Column) -> Json:
    return {"heading": column.heading, "examples": [c.text for c in column.values[:_EXAMPLES]]}


def _report(understood: Understood, columns: list[Json]) -> Json:
    deck = understood.deck
    described = []
    for column, use in zip(columns, understood.uses, strict=True):
        if isinstance(use, Category):
            values = [written(use, card.values[use.label]) for card in deck.cards[:_EXAMPLES]]
            why = f"because {understood.reasons[use.label]}"
            described.append(column | {"use": use.wins, "examples": values, "why": why})
        else:
            described.append(column | {"use": use})
    return {
        "title": deck.title,
        "cards": len(deck.cards),
        "games": [spec.title for spec in games_for(deck)],
        "columns": described,
        "notes": list(map(_reworded, understood.notes)),
    }


def _reworded(message: str) -> str:
    for flag, control in _ON_THE_PAGE.items():
        message = re.sub(flag, control, message)
    return message
