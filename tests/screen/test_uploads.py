import io
import json
from urllib.parse import urlencode

import openpyxl
import pypdfium2
import pytest
from PIL import Image

from companion.decks.library import find_deck
from tests.screen.helpers import PETS

CARS = "Name,Speed,Price\nMini,90,5\nVan,70,8\nBus,50,30\n"


@pytest.fixture
def upload(screen):
    def send(data, method="POST", name="cars.csv", **choices):
        path = f"/api/sheet?{urlencode({'choices': json.dumps({'name': name, **choices})})}"
        return screen.request(path, data.encode() if isinstance(data, str) else data, method).json

    return send


def uses(report):
    return [column.get("use") for column in report["columns"]]


def test_a_sheet_is_saved_only_when_asked_and_with_its_corrections(upload, home):
    assert uses(upload(CARS)) == ["name", "high", "high"]
    assert not (home / "decks" / "cars").exists()
    assert (
        upload(CARS, "PUT", uses=["", "", "low"], headings=["Car", "Pace", "Price"])["saved"]
        == "cars"
    )
    assert [(c.label, c.wins) for c in find_deck("cars").categories] == [
        ("Pace", "high"),
        ("Price", "low"),
    ]


def test_a_fault_comes_with_the_columns_that_can_cure_it_and_names_no_flag(upload):
    sheet = "Name,Speed,Note\nMini,90,5\nVan,70,big\nBus,50,7\n"
    report = upload(sheet)
    assert report["fault"].endswith("use Note as a clue, or leave it out.")
    assert [column["heading"] for column in report["columns"]] == ["Name", "Speed", "Note"]
    assert uses(upload(sheet, uses=["", "", "clue"])) == ["name", "high", "clue"]
    assert "Save it as XLSX, CSV or JSON" in upload(b"%PDF-1.4")["fault"]


def test_a_sheet_sent_again_keeps_its_corrections(upload):
    sheet = "Name,Speed,Price\nMini,90,5\nVan,70,9\n"
    upload(sheet, method="PUT", uses=["", "unused", "low"])
    assert uses(upload(sheet)) == ["name", "unused", "low"]
    assert uses(upload(sheet, uses=["", "high", ""])) == ["name", "high", "low"]


def test_a_workbooks_other_sheet_can_be_chosen(upload):
    book = openpyxl.Workbook()
    for title, sheet in (("Pets", PETS), ("Cars", CARS)):
        page = book.create_sheet(title)
        for line in sheet.splitlines():
            page.append(line.split(","))
    book.save(saved := io.BytesIO())
    first = upload(saved.getvalue(), name="both.xlsx")
    assert (first["cards"], first["sheets"][1:]) == (8, ["Pets", "Cars"])
    assert upload(saved.getvalue(), name="both.xlsx", sheet="Cars")["cards"] == 3


def test_a_new_edition_keeps_its_codes_and_no_other_deck_is_replaced_or_hidden(upload, pets):
    assert upload(PETS + "Ant,Fish,0,1900,red,a hill", "PUT", "Pets.csv")["saved"] == "pets"
    assert (find_deck("pets").code, len(find_deck("pets").cards)) == (pets.code, 9)
    assert upload(CARS, "PUT", "pets.csv")["saved"] == "pets-2"
    assert upload(CARS, "PUT", "snakes.csv")["saved"] == "snakes-2"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("../../cars.csv", "cars"),
        ("C:\\Users\\me\\My Cars.csv", "my-cars"),
        ("..", "deck"),
        ("蛇" * 200 + ".csv", "蛇" * 50),
        ("😀" * 200 + "." + "😀" * 9, "deck"),
    ],
)
def test_any_file_name_gives_a_deck_on_the_shelf(upload, home, name, saved):
    assert upload(CARS, "PUT", name)["saved"] == saved
    assert (home / "decks" / saved / "deck.toml").is_file()


def test_stickers_are_downloaded_on_the_paper_chosen(screen):
    reply = screen.request("/api/pdf?deck=pets&what=stickers&paper=letter")
    (page,) = pypdfium2.PdfDocument(reply.body)
    assert page.get_size() == pytest.approx((612, 792))
    assert "Owl" in page.get_textpage().get_text_range()


def test_a_cards_picture_is_served_small(screen, home):
    folder = home / "decks" / "pets"
    Image.new("RGB", (1800, 900), "red").save(folder / "owl.png")
    header, owl, *rest = (folder / "cards.csv").read_text("utf-8-sig").splitlines()
    rows = [f"{header},picture", f"{owl},owl.png", *(f"{row}," for row in rest)]
    (folder / "cards.csv").write_text("\n".join(rows))
    screen.start()
    screen.type("size|show Owl|show Cod")
    shown, without = (play["face"]["picture"] for play in screen.game()["stage"]["plays"])
    reply = screen.request(f"/api/picture?{urlencode(shown)}")
    assert (Image.open(io.BytesIO(reply.body)).size, without) == ((800, 400), None)
