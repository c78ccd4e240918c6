import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.drawing.image import Image as Drawing
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from PIL import Image

from companion.base.errors import BadInput
from companion.base.messages import Wording
from companion.importing.reimporting import save_understood
from tests.helpers import SHARED, bare_english, needs_shared_data

ROWS = [["Name", "Family", "Size"], ["Ant", "Bugs", 1], ["Bee", None, None], ["Cod", "Fish", 3]]


def workbook(rows=ROWS, *merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for block in merged:
        book.active.merge_cells(block)
    return book


def png(red):
    Image.new("RGB", (60, 60), (red, 0, 0)).save(file := io.BytesIO(), "PNG")
    return file


def ods(*rows, files=()):
    """Each cell is text, or the attributes and contents of its element."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "draw", "xlink", "calcext")
    )
    cells = [
        [('office:value-type="string"', f"<text:p>{c}</text:p>") if c == str(c) else c for c in row]
        for row in rows
    ]
    table = "".join(
        "<table:table-row>"
        + "".join(f"<table:table-cell {about}>{inside}</table:table-cell>" for about, inside in row)
        + "</table:table-row>"
        for row in cells
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Cards">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
        for name, data in files:
            archive.writestr(name, data)
    return file.getvalue()


def test_a_merged_cell_speaks_for_every_card_that_it_covers(read):
    deck = read(workbook([["Beasts"], *ROWS], "A1:C1", "B3:B4", "C3:C4"))
    assert [(c.name, c.set, c.values["Size"]) for c in deck.cards] == [
        ("Ant", "Bugs", 1),
        ("Bee", "Bugs", 1),
        ("Cod", "Fish", 3),
    ]


def test_merged_cells_work_across_and_make_no_new_cards(read):
    across = workbook(list(zip(*ROWS, strict=True)), "B2:C2", "B3:C3")
    assert [card.set for card in read(across, cards_in="columns").cards] == ["Bugs", "Bugs", "Fish"]
    tall = workbook([*ROWS[:2], [], ROWS[3]], "A2:A3", "B2:B3", "C2:C3")
    assert [card.name for card in read(tall).cards] == ["Ant", "Cod"]


def test_times_and_percentages_are_figures(read):
    laps = [datetime.time(0, 1, 20), datetime.timedelta(hours=25, seconds=0.5)]
    book = workbook([["Name", "Lap", "Won"], ["Ant", laps[0], 0.05], ["Bee", laps[1], 1]])
    book.active["C2"].number_format = "0%"
    book.active["C3"].number_format = "0.000%"
    assert [[*card.values.values()] for card in read(book).cards] == [[80, 5], [90_000.5, 100]]


def test_an_error_is_not_an_empty_cell(read):
    with pytest.raises(BadInput, match=r"row 5, column C .*#DIV/0!"):
        read(workbook([*ROWS, ["Doe", "Deer", "#DIV/0!"]]))
    error = ('office:value-type="string" calcext:value-type="error"', "<text:p>#REF!</text:p>")
    with pytest.raises(BadInput, match=r"row 4, column B .*#REF!"):
        read(ods(["Name", "Size"], ["Ant", "1"], ["Bee", "2"], ["Cod", error]))


def test_a_stray_cell_far_away_is_refused_before_it_costs_memory(read):
    book = workbook()
    book.active["XFD1048576"] = "x"
    with pytest.raises(BadInput, match="reaches row 1,048,576"):
        read(book)


def test_each_card_gets_the_picture_in_its_row(understood, tmp_path):
    book = workbook()
    book.active.add_image(Drawing(png(10)), "D2")
    strayed = AnchorMarker(col=3, row=2, rowOff=180_000), AnchorMarker(col=4, row=4)
    book.active.add_image(Drawing(png(30)), TwoCellAnchor("twoCell", *strayed))
    book.active.add_image(Drawing(png(99)), "F20")
    found, notes = understood(book), []
    deck = save_understood(found, tmp_path / "sheet", tmp_path / "deck", notes)
    reds = [
        card.picture and Image.open(tmp_path / "deck" / card.picture).getpixel((0, 0))[0]
        for card in deck.cards
    ]
    assert reds == [10, "", 30]
    assert "Copied 2 pictures into the deck." in map(str, notes)
    assert any(note.startswith("Left out 1 picture") for note in found.notes)


def test_a_damaged_picture_is_named_by_its_place_in_any_language(understood, pseudo, tmp_path):
    picture = ("", '<draw:frame><draw:image xlink:href="Pictures/a.png"/></draw:frame>')
    rows = ["Name", "Diet"], ["Ant", "Sap"], ["Bee", "Pollen", picture]
    found, notes = understood(ods(*rows, files=[("Pictures/a.png", b"cut off")])), []
    save_understood(found, tmp_path / "sheet", tmp_path / "deck", notes)
    assert list(map(str, notes)) == ["Left out, as damaged or no picture: row 3, column A.png."]
    assert bare_english(Wording(pseudo)(notes[0]), "A png") == set()


def test_an_ods_has_merged_cells_percentages_and_pictures(understood):
    bugs = ('office:value-type="string" table:number-rows-spanned="2"', "<text:p>Bugs</text:p>")
    half = ('office:value-type="percentage" office:value="0.5"', "<text:p>50%</text:p>")
    picture = ("", '<draw:frame><draw:image xlink:href="Pictures/a.png"/></draw:frame>')
    rows = ["Name", "Family", "Won"], ["Ant", bugs, half], ["Bee", ("", ""), half, picture]
    found = understood(ods(*rows, files=[("Pictures/a.png", data := png(1).getvalue())]))
    assert [(c.set, c.values["Won"], found.pictures.get(c.picture)) for c in found.deck.cards] == [
        ("Bugs", 50, None),
        ("Bugs", 50, data),
    ]


@needs_shared_data
@pytest.mark.parametrize("file", ["libre.ods", "old.xls", "merged-sets.xlsx"])
def test_workbooks_from_other_programs(read, file):
    deck = read((SHARED / "faults" / file).read_bytes())
    assert [card.values["Speed"] for card in deck.cards] == [11, 8, 9, 60, 70, 50]
