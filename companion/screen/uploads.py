"""A spreadsheet from a browser. It is sent again with each correction, so nothing is held."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, msg, sentences
from companion.base.text import clean, key
from companion.decks.directions import REASONS, winner
from companion.decks.folder import load_folder
from companion.decks.library import is_own, own_shelf
from companion.decks.model import Category, Deck, written
from companion.games.catalogue import games_for
from companion.importing import shelving
from companion.importing.columns import Columns
from companion.importing.corrections import Corrections, Kept, KeptFault
from companion.importing.reimporting import (
    RivalDeck,
    namesake,
    save_beside,
    save_understood,
    understand_beside,
    without_copy_mark,
)
from companion.importing.shelving import LONGEST_TITLE, checked_title, free_title
from companion.importing.sources import ENCODINGS, old_encoding, read_grid, ways_to_read
from companion.importing.understanding import Understood
from companion.screen.web import Form, Json

_EXAMPLES = 3


def review(data: bytes, form: Form, *, saving: bool = False) -> Json:
    """What the sheet is understood to hold, or else the `fault` and the columns to correct."""
    corrections, afresh = _corrections(form), bool(form.get("afresh", bool))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, _file_name(form.need("name", str)))
        path.write_bytes(data)
        try:
            understood, rival = understand_beside(path, corrections, afresh=afresh)
            understood = _titled(understood, form.get("title", str), corrections.sheet)
            kept = list(_corrections_kept_in(rival.folder)) if rival and not afresh else []
            rival = rival or namesake(understood.deck.title)
            corrections = understood.kept.corrections
            report = _layout(path, corrections)
            report |= _report(understood, report["columns"], rival) | {"kept": kept}
            if saving:
                notes: list[Words] = []
                deck = _save(understood, path, rival, form, notes)
                report |= {"saved": deck.name, "title": deck.title, "notes": notes}
            return report
        except BadInput as error:
            cure = {"afresh": True} if isinstance(error, KeptFault) else {}
            return {**_layout(path, corrections), "fault": error.words, **cure}


def _layout(path: Path, corrections: Corrections) -> Json:
    settings = {"sheet": corrections.sheet, "cardsIn": corrections.cards_in}
    found: Json = {"columns": [], "sheets": [], "decimal": corrections.decimal, **settings}
    with suppress(BadInput):  # the importer reports the same fault, with the file's name
        if encoding := old_encoding(data := path.read_bytes(), corrections.encoding):
            found["encodings"] = [[each, ENCODINGS[each]] for each in ways_to_read(data)]
            found["encoding"] = encoding
        grid = read_grid(path, corrections.sheet, corrections.encoding)
        found["sheets"] = list(grid.sheets)
        columns = Columns(grid, corrections.cards_in, [])
        columns.rename(corrections.headings)
        found["columns"] = [
            {"heading": each.heading, "examples": [c.text for c in each.values[:_EXAMPLES]]}
            for each in columns.all
        ]
    return found


def _corrections(form: Form) -> Corrections:
    uses = form.several("uses", str)

    def used_as(use: str) -> list[str]:
        return [f"column {number}" for number, each in enumerate(uses, 1) if each == use]

    if len(used_as("name")) > 1 or len(used_as("set")) > 1:
        raise BadInput(msg("Only one column can hold the names, and only one the sets."))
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
        encoding=form.get("encoding", str) or None,
    )


def _file_name(sent: str) -> str:
    """Only the last part of whatever was sent, short enough for any disk."""
    stem, _, suffix = re.split(r"[/\\]", clean(sent))[-1].rpartition(".")
    stem, suffix = (stem, suffix) if stem else (suffix, "")
    return f"{stem.strip('. ')[:LONGEST_TITLE] or 'deck'}.{suffix[:5] or 'txt'}"


def _titled(understood: Understood, title: str | None, sheet: str | None) -> Understood:
    """Names the deck. A workbook may hold several, so a chosen sheet is part of the name."""
    usual = without_copy_mark(understood.deck.title)
    usual = f"{usual} {sheet}"[:LONGEST_TITLE] if sheet and key(sheet) != key(usual) else usual
    deck = replace(understood.deck, title=checked_title(title) if title else usual)
    return replace(understood, deck=deck)


def _report(understood: Understood, columns: list[Json], rival: RivalDeck | None) -> Json:
    deck = understood.deck
    shown = []
    for column, use in zip(columns, understood.uses, strict=True):
        if isinstance(use, Category):
            values = [written(use, card.values[use.label]) for card in deck.cards[:_EXAMPLES]]
            why = msg("because {reason}", reason=REASONS[understood.reasons[use.label]])
            shown.append(column | {"use": use.wins, "examples": values, "why": why})
        else:
            shown.append(column | {"use": use})
    return {
        "title": deck.title,
        "cards": len(deck.cards),
        "games": [spec.title for spec in games_for(deck)],
        "suits": [spec.name for spec in games_for(deck)],
        "columns": shown,
        "notes": understood.notes,
        "over": rival and _described(rival, deck),
        "newTitle": free_title(deck.title),
    }


def _described(rival: RivalDeck, deck: Deck) -> Json:
    return {
        "name": rival.folder.name,
        "title": rival.deck.title,
        "cards": len(rival.deck.cards),
        "edition": rival.is_the_same,
        "removed": not is_own(rival.folder),
        "changes": rival.changes_for(deck),
    }


def _corrections_kept_in(folder: Path) -> Iterator[Words]:
    kept = Kept.load(folder)
    told = kept.corrections
    for old, new in zip(kept.sheet_headings, told.headings, strict=False):
        if old != new:
            yield msg("{column} is headed {heading}", column=old or msg("A column"), heading=new)
    if told.name_column:
        yield msg("{column} holds the names", column=told.name_column)
    if told.set_column:
        yield msg("{column} holds the sets", column=told.set_column)
    yield from (sentences(each, winner("low"), between=": ") for each in told.lowest)
    yield from (sentences(each, winner("high"), between=": ") for each in told.highest)
    yield from (msg("{column} is left out", column=each) for each in told.ignore)
    yield from (msg("{column} is a clue", column=each) for each in told.clue)
    if told.cards_in:
        in_columns = told.cards_in == "columns"
        yield msg("The cards are in columns") if in_columns else msg("The cards are in rows")
    if told.decimal:
        is_comma = told.decimal == "comma"
        yield msg("The decimal mark is a comma") if is_comma else msg("The decimal mark is a point")
    if told.encoding:
        yield msg("The letters are read as {encoding}", encoding=told.encoding)
    if told.sheet:
        yield msg("The sheet is {name}", name=told.sheet)


def _save(
    understood: Understood, source: Path, rival: RivalDeck | None, form: Form, notes: list[Words]
) -> Deck:
    """Saves the deck. The form's `replace` names one to replace, or is empty to keep both.

    A program that leaves it out replaces only the same deck, if it is named like the file.
    """
    wanted = form.get("replace", str)
    if wanted and not (rival and rival.folder.name == wanted):
        raise BadInput(msg("The deck that was to be replaced has changed. Look again, and save."))
    if wanted is None and rival and rival.is_the_same and is_own(rival.folder):
        wanted = "replace" * key(rival.folder.name).startswith(key(source.stem))
    if not (rival and wanted):
        return save_beside(understood, source, notes)
    title = understood.deck.title
    if rival.is_the_same:
        deck = save_understood(understood, source, folder := rival.folder, notes)
    else:
        deck = save_beside(understood, source, notes)
        folder = own_shelf() / deck.name
    try:  # only once the sheet is saved, so that a kill or a full disk never leaves neither deck
        if not rival.is_the_same:
            shelving.remove(rival.folder)
            notes.append(msg("The other {title} is under Removed decks.", title=rival.deck.title))
        elif not is_own(folder):
            folder = shelving.bring_back(folder)
        is_named = form.get("title", str) or not rival.is_the_same
        if is_named and not shelving.title_is_taken(title, but_for=folder):
            folder = shelving.rename(folder, title)
    except BadInput as error:
        saved = msg("The sheet is saved, as {title}.", title=deck.title)
        notes.append(sentences(saved, error.words))
    return load_folder(folder)
