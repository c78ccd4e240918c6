"""Gives each card the picture that lies in its row of a workbook."""

from dataclasses import replace

from companion.base.text import counted
from companion.decks.model import Deck
from companion.importing.grid import Grid
from companion.importing.layout import Column


def with_embedded_pictures(
    deck: Deck, grid: Grid, names: Column, notes: list[str]
) -> tuple[Deck, dict[str, bytes]]:
    """Also returns the pictures, by what the cards now call them."""
    in_columns = names.cells[0].row == names.cells[1].row
    by_line: dict[int, tuple[str, bytes]] = {}
    for (row, column), picture in sorted(grid.pictures.items()):
        by_line.setdefault(column if in_columns else row, picture)
    cards, pictures = list(deck.cards), {}
    for at, cell in enumerate(names.cells):
        if found := by_line.get(cell.column if in_columns else cell.row):
            name = f"{cell.place}{found[0]}"
            cards[at], pictures[name] = replace(cards[at], picture=name), found[1]
    if pictures:
        notes.append(f"Pictures: {len(pictures)} from inside the workbook.")
    if spare := len(grid.pictures) - len(pictures):
        notes.append(f"Left out {counted(spare, 'picture')}: each card takes one, from its cells.")
    return replace(deck, cards=tuple(cards)), pictures
