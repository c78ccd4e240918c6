"""A deck as one sheet to edit and import again."""

from collections.abc import Callable, Iterable
from pathlib import Path

from companion.base.errors import BadInput
from companion.decks.columns import as_cell
from companion.decks.facts import DETAIL, FACT, fact_cells, heads_facts
from companion.decks.folder import UNREAD
from companion.decks.model import Card, CardSet, Category, Deck
from companion.decks.sheet import Value, write_csv
from companion.storage.files import whole_file

STARTER = Deck(
    "starter",
    "Starter",
    "",
    (
        Category("Legs", meaning="How many legs it stands on."),
        Category("Length", unit="cm"),
        Category("Class rank", "low", "rank"),
    ),
    tuple(
        Card(
            "",
            name,
            {"Legs": legs, "Length": length, "Class rank": rank},
            set=family,
            clues={"Hint": hint},
            facts=(f"It is one of the two {family.lower()} in this deck.",),
        )
        for name, family, legs, length, rank, hint in (
            ("Dragon", "Fliers", 4, 900, 1, "It breathes fire."),
            ("Phoenix", "Fliers", 2, 120, 3, "It rises from ashes."),
            ("Unicorn", "Walkers", 4, 240, 2, "It has one horn."),
            ("Yeti", "Walkers", 2, 260, 4, "It leaves prints in the snow."),
        )
    ),
    ("Hint",),
    (CardSet("Fliers", 10), CardSet("Walkers", 10)),
)


def card_row(card: Card, categories: Iterable[Category] = ()) -> dict[str, Value]:
    return {
        "id": card.id,
        "name": card.name,
        **card.values,
        **{each.label: as_cell(each, card.values[each.label]) for each in categories},
        **dict.fromkeys(card.unread, UNREAD),
        **card.clues,
        "set": card.set,
        "other_names": ";".join(card.other_names),
        "pronunciation": card.pronunciation,
        "picture": card.picture,
        "picture_credit": card.picture_credit,
        "reveal": card.reveal,
        "unverified": ";".join(card.unverified),
    }


def export(deck: Deck, out: Path) -> None:
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput(f"--out must end in .csv or .xlsx: {out}")
    if out.exists():
        raise BadInput(f"{out} already exists, and may hold your edits. Choose another --out.")
    try:
        with whole_file(out) as path:
            (_write_workbook if out.suffix.lower() == ".xlsx" else write_csv)(path, _table(deck))
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}. Choose another --out.") from error


def _table(deck: Deck) -> list[list[Value]]:
    points = {each.name: each.points for each in deck.sets}
    cards = [
        {**card_row(card, deck.categories), "set points": points.get(card.set or ""), **facts}
        for card, facts in zip(deck.cards, fact_cells(deck), strict=True)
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
    of_texts = {("kind", h): DETAIL if h in deck.details else FACT for h in fact_cells(deck)[0]}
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


def _write_workbook(out: Path, rows: list[list[Value]]) -> None:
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
    workbook.save(out)
