"""No road into a deck, or out of it, carries a picture's hidden notes."""

import io
import struct
from functools import cache

import openpyxl
import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from companion.base.errors import BadInput
from companion.cli.main import main
from companion.decks.library import find_deck, find_folder
from companion.importing import designing, editions
from companion.importing.plain_pictures import has_notes
from companion.learning.draft import Draft
from companion.printing.artwork import artwork
from companion.printing.canvas import Area
from companion.screen import shelf

SECRET = b"Mia Example, 12 Elm Road"
RED, BLUE = (255, 0, 0), (0, 0, 255)
SHEET = "Name,Size,Photo\nAnt,1,{}\nBee,2,\n"


def swapping_red_and_blue():
    """A colour profile under which ignoring it cannot pass for applying it."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")


@cache
def photo(kind="JPEG"):
    """Seen rightly, it is tall, with red above blue."""
    picture = Image.new("RGB", (80, 40), RED)
    picture.paste(BLUE, (0, 0, 40, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, SECRET.decode()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    (text := PngImagePlugin.PngInfo()).add_text("Author", SECRET)
    notes = {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": text}
    picture.save(file := io.BytesIO(), kind, icc_profile=swapping_red_and_blue(), **notes)
    return file.getvalue() + SECRET * (kind == "JPEG")


def assert_plain_and_right(data):
    picture = Image.open(io.BytesIO(data))
    assert SECRET not in data and not picture.getexif() and "icc_profile" not in picture.info
    assert picture.size == (40, 80)
    assert picture.getpixel((20, 10)) == pytest.approx(RED, abs=12)
    assert picture.getpixel((20, 70)) == pytest.approx(BLUE, abs=12)


def pictures_in(folder):
    return [path.read_bytes() for path in folder.glob("pictures/*")]


@pytest.fixture
def deck(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command):
        assert main(["deck", *command.split()]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.fixture
def bugs(deck, tmp_path):
    (tmp_path / "ant.jpg").write_bytes(photo())
    (tmp_path / "bugs.csv").write_text(SHEET.format("ant.jpg"))
    deck("import bugs.csv")
    return find_folder("bugs")


@pytest.fixture
def old_bugs(bugs):
    """As release 0.2.0 left it."""
    (bugs / find_deck("bugs").cards[0].picture).write_bytes(photo())
    return bugs


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_sheets_column(deck, tmp_path, kind):
    (tmp_path / f"ant.{kind}").write_bytes(photo(kind))
    (tmp_path / "bugs.csv").write_text(SHEET.format(f"ant.{kind}"))
    deck("import bugs.csv")
    assert "Copied" not in deck("import bugs.csv")
    (data,) = pictures_in(find_folder("bugs"))
    assert_plain_and_right(data)
    assert not has_notes(data)


def test_a_workbooks_picture(deck, tmp_path):
    sheet = (workbook := openpyxl.Workbook()).active
    for row in (["Name", "Size"], ["Ant", 1], ["Bee", 2]):
        sheet.append(row)
    sheet.add_image(openpyxl.drawing.image.Image(io.BytesIO(photo())), "C2")
    workbook.save(tmp_path / "bugs.xlsx")
    deck("import bugs.xlsx")
    assert_plain_and_right(*pictures_in(find_folder("bugs")))


def test_the_design_pages_pictures(bugs):
    designing.set_picture(bugs, "2", photo("WEBP"))
    designing.set_back_picture(bugs, photo("PNG"))
    assert len(pictures_in(bugs)) == 3
    for data in pictures_in(bugs):
        assert_plain_and_right(data)


def test_a_file_of_several_pages_is_not_taken_for_one_picture(bugs):
    page = Image.new("RGB", (9, 9))
    page.save(file := io.BytesIO(), "TIFF", save_all=True, append_images=[page])
    with pytest.raises(BadInput, match="has 2 pages"):
        designing.set_back_picture(bugs, file.getvalue())


def test_an_original_in_the_decks_own_folder_is_copied_and_left_alone(deck, bugs, tmp_path):
    deck("import bugs.csv --out .")
    assert_plain_and_right((tmp_path / find_deck(".").cards[0].picture).read_bytes())
    assert (tmp_path / "ant.jpg").read_bytes() == photo()


def test_a_damaged_picture_is_left_out_by_name(deck, tmp_path):
    (tmp_path / "ant.jpg").write_bytes(photo()[:-80])
    (tmp_path / "bugs.csv").write_text(SHEET.format("ant.jpg"))
    assert "damaged or no picture: ant.jpg" in deck("import bugs.csv")
    assert not pictures_in(find_folder("bugs"))


def test_an_old_decks_notes_reach_no_pdf_page_or_copy(deck, old_bugs, tmp_path):
    assert SECRET not in artwork(old_bugs, find_deck("bugs").cards[0].picture, "", Area(0, 0, 4, 8))
    assert_plain_and_right(shelf.picture("bugs", "1"))
    Draft(old_bugs).save(tmp_path / "copy")
    assert_plain_and_right(*pictures_in(tmp_path / "copy"))


@pytest.mark.parametrize("step", ["clean", "clean bugs", "import bugs.csv", "design"])
def test_an_old_deck_is_cleaned_by_the_command_or_its_next_save(deck, old_bugs, step):
    designing.save_design(old_bugs, {}, {}) if step == "design" else deck(step)
    assert_plain_and_right(*pictures_in(old_bugs))
    assert all((old_bugs / e.deck.cards[0].picture).exists() for e in editions.editions(old_bugs))
    assert "cleaned 0" in deck("clean")


def test_check_names_a_picture_with_notes(deck, old_bugs):
    assert "deck clean" in deck("check bugs")


def test_notes_that_pillow_does_not_list_are_found():
    Image.new("RGB", (9, 9)).save(file := io.BytesIO(), "JPEG")
    plain = file.getvalue()
    iptc = b"\xff\xed" + struct.pack(">H", len(SECRET) + 2) + SECRET
    assert not has_notes(plain)
    assert has_notes(plain[:2] + iptc + plain[2:]) and has_notes(plain + plain)
