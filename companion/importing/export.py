"""A deck as one sheet to edit and import again."""

import io
from collections.abc import Callable
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import msg, sentences
from companion.decks.editing import card_row, fact_cells
from companion.decks.headings import DETAIL, FACT, heads_facts
from companion.decks.model import Category, Deck
from companion.decks.sheet import Value, for_excel
from companion.decks.writing import ANOTHER_OUT, writing_out
from companion.storage.files import whole_file


def export(deck: Deck, out: Path) -> None:
    write_sheet(_table(deck), out)


def write_sheet(rows: list[list[Value]], out: Path) -> None:
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput(msg("--out must end in .csv or .xlsx: {path}", path=out))
    if out.exists():
        fault = msg("{path} already exists, and may hold your edits.", path=out)
        raise BadInput(sentences(fault, ANOTHER_OUT))
    with writing_out(out), whole_file(out) as path:
        path.write_bytes((_workbook if out.suffix.lower() == ".xlsx" else for_excel)(rows))


def _table(deck: Deck) -> list[list[Value]]:
    points = {each.name: each.points for each in deck.sets}
    facts = fact_cells(deck)
    cards = [
        {**card_row(deck, card), "set points": points.get(card.set or ""), **each}
        for card, each in zip(deck.cards, facts, strict=True)
    ]
    used = [h for h in cards[0] if h != "name" and any(row[h] not in (None, "") for row in cards)]
    categories = {category.label: category for category in deck.categories}
    details: dict[str, Callable[[Category], Value]] = {
        "wins": lambda category: category.wins,
        "unit": lambda category: category.unit,
        "kind": lambda category: category.kind,
        "out of": lambda category: category.out_of,
        "also called": lambda category: ";".join(category.other_names),
        "basis": lambda category: "" if category.basis == "sourced" else category.basis,
        "meaning": lambda category: category.meaning,
        "printed as": lambda category: category.printed_as,
    }
    of_texts = {("kind", h): DETAIL if h in deck.details else FACT for h in facts[0]}
    described: list[list[Value]] = [
        [
            name,
            *(detail(categories[h]) if h in categories else of_texts.get((name, h)) for h in used),
        ]
        for name, detail in details.items()
    ]
    if len(deck.clues) > 1 or any(map(heads_facts, deck.clues)):
        described.append(
            ["clue order", *(deck.clues.index(h) + 1 if h in deck.clues else None for h in used)]
        )
    return [
        ["name", *used],
        *(row for row in described if any(row[1:])),
        *([card[h] for h in ("name", *used)] for card in cards),
    ]


def _workbook(rows: list[list[Value]]) -> bytes:
    import openpyxl

    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for row in rows:
        sheet.append(row)
    for column in sheet.iter_cols():
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(50, widest + 2)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # or text that begins with = would be a formula
    sheet.freeze_panes = "B2"
    workbook.save(file := io.BytesIO())
    return file.getvalue()
