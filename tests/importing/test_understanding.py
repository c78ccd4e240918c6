import json
import zipfile

import openpyxl
import pytest

from companion.base.errors import BadInput
from companion.importing.understanding import Corrections, understand
from tests.helpers import SHARED, needs_shared_data

HEADINGS = ["Name", "Height", "Cost", "Built"]
ROWS = [
    ["Tour Eiffel", 330.5, 7800000, 1889],
    ["Qutb Minar", 72.5, None, 1220],
    ["Pyramide de Khéops", 138, 1250, -2560],
    ["Block 747", 12.25, 950, 1970],
]
CLEAN = "\n".join(",".join("" if v is None else str(v) for v in row) for row in [HEADINGS, *ROWS])
RECORDS = [dict(zip(HEADINGS, row, strict=True)) for row in ROWS]
LINES = CLEAN.splitlines()


def with_column(heading, *cells, first=False):
    pairs = zip(LINES, (heading, *cells), strict=True)
    return "\n".join(f"{cell},{line}" if first else f"{line},{cell}" for line, cell in pairs)


VARIANTS = {
    "clean": CLEAN,
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "wide digits": CLEAN.replace("72.5", "７２．５"),
    "german": CLEAN.replace(",", ";")
    .replace(".", ",")
    .replace("7800000", "7.800.000")
    .replace("1250", "1.250"),
    "declared separator": "sep=|\n" + CLEAN.replace(",", "|"),
    "markdown": "\n".join(
        f"| {line.replace(',', ' | ')} |" for line in [LINES[0], "---,---,---,---", *LINES[1:]]
    ),
    "single spaces": CLEAN.replace(",,", ",n/a,").replace(",", " "),
    "aligned": CLEAN.replace(",,", ",-,").replace(",", "    "),
    "titles and notes": f"Towers,,,\nClass 5\n\n{CLEAN}\n,,,\nTotal,1,2,3\nSource: the library",
    "two heading rows": "Tower,Facts,,\n" + CLEAN,
    "two full heading rows": CLEAN.replace("Built\n", "Built\nTower,How tall,Price,When\n"),
    "units row": CLEAN.replace("Built\n", "Built\n,m,£,\n"),
    "a row of dashes": CLEAN.replace("Built\n", "Built\n,-,-,-\n"),
    "units in headings": CLEAN.replace("Height", "Height (m)").replace("Cost", "Cost [£]"),
    "units in cells": CLEAN.replace("330.5", "330.5 m")
    .replace("72.5", "72.5 metres")
    .replace("12.25", "1225cm"),
    "money": CLEAN.replace("7800000", '"₹78,00,000"')
    .replace("1250", '"₹1,250"')
    .replace(",,", ",N/A,"),
    "scales and words": CLEAN.replace("7800000", "£7.8m").replace("950", "nine hundred and fifty"),
    "eras": CLEAN.replace("-2560", '"2,560 BC"').replace("1220", "AD 1220"),
    "ids first": with_column("#", 1, 2, 3, 4, first=True),
    "an index": with_column("", 0, 1, 2, 3, first=True),
    "links": with_column("More", *(f"https://example.org/{n}" for n in range(4))),
    "name last": "\n".join(",".join([*line.split(",")[1:], line.split(",")[0]]) for line in LINES),
    "cards as columns": "\n".join(
        map(",".join, zip(*(line.split(",") for line in LINES), strict=True))
    ),
    "json": json.dumps(RECORDS),
    "json fenced": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "javascript": "// Towers\nconst cards = "
    + json.dumps(RECORDS).replace('"Name"', "Name").replace("}", ",}")
    + ";\n\nexport default cards;\n",
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json wrapped": json.dumps({"version": 1, "deck": {"items": RECORDS}}),
    "json by name": json.dumps(
        {row[0]: dict(zip(HEADINGS[1:], row[1:], strict=True)) for row in ROWS}
    ),
    "json nested": json.dumps(
        [
            {"name": r["Name"], "stats": [{"name": h, "value": r[h]} for h in HEADINGS[1:]]}
            for r in RECORDS
        ]
    ),
}


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def assert_is_the_clean_deck(deck):
    assert [[card.name, *card.values.values()] for card in deck.cards] == ROWS
    assert [(c.label, c.wins) for c in deck.categories] == [
        ("Height", "high"),
        ("Cost", "high"),
        ("Built", "low"),
    ]
    assert deck.clues == ()


@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variants_give_the_same_deck(read, variant):
    assert_is_the_clean_deck(read(VARIANTS[variant]))


def test_a_workbooks_fullest_sheet_is_read(read):
    book = workbook(["Towers"], [], *([None, *row] for row in (HEADINGS, *ROWS)))
    book.create_sheet("Notes", 0).append(["Made by", "class 5"])
    assert_is_the_clean_deck(read(book))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Королевская кобра", "Обыкновенная гадюка"]),
        ("shift_jis", ["キングコブラ", "日本のまむし"]),
    ],
)
def test_other_scripts_in_their_old_encodings(read, encoding, names):
    deck = read("Name,Size\n{},1\n{},2\n".format(*names).encode(encoding))
    assert [card.name for card in deck.cards] == names


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_an_encoding_can_be_given(read, encoding):
    assert_is_the_clean_deck(read(CLEAN.encode(encoding), encoding=encoding))
    with pytest.raises(BadInput, match="cannot be read as 'klingon'"):
        read(CLEAN, encoding="klingon")


def test_a_sheet_with_no_headings_can_be_given_some(read):
    headless = "\n".join(LINES[1:])
    assert len(read(headless).cards) == 4
    assert_is_the_clean_deck(read(headless, headings=HEADINGS))


def test_text_becomes_clues_a_family_sets_and_repeated_names_stay_apart(read):
    deck = read(
        "Fact,Animal,Family,Legs\nIt hums.,Bee,Bugs,6\nIt digs.,Ant,bugs,6\nIt is red.,Ant,Other,6"
    )
    assert [(card.name, card.set) for card in deck.cards] == [
        ("Bee", "Bugs"),
        ("Ant", "Bugs"),
        ("Ant (2)", "Other"),
    ]
    assert (deck.clues, [each.points for each in deck.sets]) == (("Fact",), [10, 5])


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("League position", "3 1", ("League position", "low", "rank")),
        ("Finish", "3rd 1st", ("Finish", "low", "rank")),
        ("Erstflug", "1969 1903", ("Erstflug", "low", "year")),
        ("Altitude", "1969 1903", ("Altitude", "high", "number")),
        ("Visitors per year", "1969 1903", ("Visitors per year", "high", "number")),
        ("Lifespan (years)", "30 200", ("Lifespan", "high", "number")),
        ("Lap (lower wins)", "50 40", ("Lap", "low", "number")),
        ("Year (highest wins)", "1969 1903", ("Year", "high", "year")),
        ("Cuteness", "7/10 9/10", ("Cuteness", "high", "rating")),
    ],
)
def test_which_way_wins(read, heading, cells, expected):
    (category,) = read("Name,{}\nAnt,{}\nBee,{}".format(heading, *cells.split())).categories
    assert (category.label, category.wins, category.kind) == expected


def test_grouped_headings_and_a_card_with_no_value(read):
    deck = read("Name,Size,,Speed\n,Length,Height,Top\nAnt,1,2,3\nBee,4,5,6\nCat,7,8,9")
    assert deck.cards[0].values == {"Length": 1, "Height": 2, "Top": 3}
    assert read("Name,Speed\nAnt,1\nSloth,\nCat,4").card("Sloth").values == {"Speed": None}


def test_flags_overrule_guesses(read):
    deck = read(CLEAN, lowest=["height"], highest=["4"], ignore=["Cost"])
    assert [(c.label, c.wins) for c in deck.categories] == [("Height", "low"), ("Built", "high")]
    assert read("N;X\nA;1.234\nB;2.345", decimal="comma").cards[0].values == {"X": 1234}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("72.5", "2 x 9"), r"row 3, column B \(Height\): '2 x 9' is not one number"),
        (CLEAN.replace("72.5", "#DIV/0!"), "row 3, column B"),
        (CLEAN.replace("72.5", "7 kg").replace("138", "138 m"), "cannot be compared"),
        (CLEAN.replace("1250", "1,250"), "row 4, column E is beyond the last heading"),
        (CLEAN.replace("Qutb Minar", ""), "row 3, column A is no name"),
        (CLEAN.replace("Qutb", '"Qutb'), "quotation mark"),
        ("Name;Mass\nAnt;1.234\nBee;2.345", "row 2, column B .* could be a decimal"),
        ("", "No table"),
        (LINES[0], "fewer than two cards"),
        ('[{"name": "Ant",', "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(range(256)), "Save it as XLSX"),
        (workbook(HEADINGS, ROWS[0], ["Ant", "=1+1", 2, 3]), "row 3, column B is a formula"),
        ("Name,X\n" + "".join(f"Card {n},{n}\n" for n in range(1001)), "1,001 cards"),
        ("Name,X\n" + "Ant,1\n" * 100_000, "too large"),
        (
            "\n".join(
                ",".join([f"N{r}", *(f"{r * c}" if r else f"Size {c}" for c in range(31))])
                for r in range(50)
            ),
            "31 categories",
        ),
        (b"a" * 20_000_001, "20 MB"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "file",
)
def test_what_cannot_be_read_safely_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_workbook_is_measured_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "small.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 21_000_000)
    with pytest.raises(BadInput, match="unpacks to more than 20 MB"):
        understand(tmp_path / "small.xlsx", Corrections())


@needs_shared_data
@pytest.mark.parametrize(
    ("file", "cards", "categories", "name", "label", "value"),
    [
        ("kings-and-queens.csv", 42, 5, "William I (1066-1087)", "reign", 20),
        ("mountains.csv", 32, 5, "Matterhorn", "Hoehe", 4477),
        ("linux-karten.csv", 30, 6, "Elementary OS", "Bewertung", 8.2),
        ("robo-trumps.txt", 12, 4, "rainbow", "Column 2", 10),
        ("airliners.json", 8, 4, "Boeing 747-8i", "MaxPax", 467),
        ("ferocious-beasts.json", 40, 6, "bear", "aggression", 7),
        ("quartier-quartett.xlsx", 23, 17, "Innenstadt", "Einwohner", 9742),
        ("../facts/countries.csv", 36, 8, "Iceland", "population", 364036),
    ],
)
def test_other_peoples_decks_import_with_no_flags(file, cards, categories, name, label, value):
    deck = understand(SHARED / "decks" / file, Corrections()).deck
    assert (len(deck.cards), len(deck.categories), deck.card(name).values[label]) == (
        cards,
        categories,
        value,
    )


def test_units_and_directions_can_come_from_a_second_file(read, tmp_path):
    (tmp_path / "about.csv").write_text("id;name;unit;winCondition\n1;Cost;EUR;lower\n")
    cost = read(CLEAN, details=tmp_path / "about.csv").category("Cost")
    assert (cost.unit, cost.wins) == ("EUR", "low")


@pytest.mark.parametrize("name", ["Unit", "Kind", "Wins", "Direction", "Basis"])
@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Height,Cost\n{},3,40\nOak,20,7\nElm,15,9\nAsh,12,8",
        "Name,Height,Home\n{},3 m,field\nOak,20 m,wood\nElm,15 m,hedge\nAsh,12 m,hill",
        "Name,Colour,Home\n{},red,field\nOak,green,wood\nElm,grey,hedge\nAsh,brown,hill",
    ],
    ids=["figures", "units", "clues"],
)
def test_a_first_card_named_like_a_row_of_details_is_kept(tmp_path, name, sheet):
    path = tmp_path / "trees.csv"
    path.write_text(sheet.format(name))
    cards = understand(path, Corrections()).deck.cards
    assert [card.name for card in cards] == [name, "Oak", "Elm", "Ash"]


def test_each_column_is_accounted_for(tmp_path):
    path = tmp_path / "trees.csv"
    path.write_text("id,Name,Family,Height,Home,Reveal\n1,Oak,A,20,wood,x\n2,Elm,B,15,hedge,y")
    understood = understand(path, Corrections())
    height = understood.deck.category("Height")
    assert understood.uses == ("unused", "name", "set", height, "clue", "extra")


def test_a_correction_overrules_a_guess_of_set_or_id(read):
    deck = read("No.,Name,Family,Height\n1,Oak,A,20\n2,Elm,B,15", clue=["Family"], lowest=["No."])
    assert (deck.sets, deck.clues) == ((), ("Family",))
    assert [(each.label, each.wins) for each in deck.categories] == [
        ("No.", "low"),
        ("Height", "high"),
    ]
