"""Designing cards on the page: the routes, and one visit in a browser."""

import io

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.base import paths
from companion.decks.library import find_deck, find_folder
from companion.screen.routes.designs import LARGEST_PICTURE
from tests.screen.helpers import KOI, PETS, shelve
from tests.screen.legibility import assert_reads_well

RED = (220, 20, 20)


def photo(colour=RED, size=(300, 400)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def colour_at(screen, across, down, **form):
    picture = Image.open(io.BytesIO(screen.send("design/preview", **form).body))
    return picture.getpixel((across * picture.width, down * picture.height))


def put(screen, body, address="deck=pets&card=1", method="PUT"):
    return screen.request(f"/api/design/picture?{address}", body, method)


def test_a_design_and_its_pictures_are_saved_and_outlast_importing_again(screen):
    design = {"size": "poker", "back": "dots", "back_colour": "teal", "line": 'Class "4"'}
    sets = [{"name": "Fish", "colour": "#ffee00"}]
    assert screen.send("design", deck="pets", design=design, sets=sets).status == 200
    assert put(screen, photo(), "deck=pets&card=1&credit=%3DZo%C3%AB,+age+9").status == 200
    assert put(screen, photo("blue"), "deck=pets").json["hasBackPicture"]
    before = find_deck("pets")
    assert (before.design.back_colour, before.sets[1].colour) == ("#008080", "#ffee00")
    assert (before.design.line, before.cards[0].picture_credit) == ('Class "4"', "=Zoë, age 9")

    after = shelve(PETS.replace("Owl,Birds,8", "Owl,Birds,9"))
    assert (after.design, after.sets) == (before.design, before.sets)
    assert after.cards[0].picture_credit == "=Zoë, age 9"
    assert colour_at(screen, 0.5, 0.3, deck="pets", card="1") == pytest.approx(RED, abs=6)
    assert colour_at(screen, 0.5, 0.5, deck="pets") == pytest.approx((0, 0, 255), abs=6)
    assert not put(screen, None, method="DELETE").json["cards"][0]["hasPicture"]


def test_what_was_written_by_hand_stays(screen, home):
    (folder := home / "decks" / "hills").mkdir()
    manifest = '# Ours\nformat = 1\ncode = "H"\n[[categories]]\nlabel = "Height" # metres\n'
    (folder / "deck.toml").write_text(manifest)
    sheet = "Hills\nid;name;Height;Notes\n1;Höhe;1,5;steep\n2;Knoll;2,25\n"
    (folder / "cards.csv").write_text(sheet, "cp1252")
    assert put(screen, photo(), "deck=hills&card=2").status == 200
    assert screen.send("design", deck="hills", design={"style": "low-ink"}).status == 200
    assert (folder / "deck.toml").read_text().startswith(manifest)
    assert "1;Höhe;1,5;steep" in (folder / "cards.csv").read_text()
    assert [bool(card.picture) for card in find_deck("hills").cards] == [False, True]


@pytest.mark.slow
def test_a_shipped_deck_is_never_written_but_can_be_downloaded_or_copied(screen):
    def files():
        return {p: p.stat().st_mtime_ns for p in (paths.shipped("decks") / "cathedrals").rglob("*")}

    before, form = files(), {"deck": "cathedrals", "design": {"line": "Class 4"}}
    pdf = pypdfium2.PdfDocument(screen.send("design/pdf", **form, paper="a4", bleed=True).body)
    assert pdf[0].get_textpage().get_text_bounded().count("Class 4") == 4
    assert "stays as it is" in put(screen, photo(), "deck=cathedrals&card=1").json["fault"]
    names = [screen.send("design", **form).json["name"] for _ in range(2)]
    decks = [find_deck(name) for name in ("cathedrals", *names)]
    assert [deck.design.line for deck in decks] == ["", "Class 4", "Class 4"]
    assert len({deck.code for deck in decks}) == 3 and decks[1].cards == decks[0].cards
    assert files() == before


def test_bad_choices_and_pictures_are_refused_and_change_nothing(screen):
    before = sorted(find_folder("pets").rglob("*")), find_deck("pets")
    too_large = {"Content_Length": str(LARGEST_PICTURE + 1)}
    refusals = {
        "Use a name such as": screen.send("design", deck="pets", design={"colour": "sparkly"}),
        "'poker'": screen.send("design", deck="pets", design={"size": "huge"}),
        "at most 80": screen.send("design", deck="pets", design={"line": "x" * 81}),
        "no deck called": screen.send("design", deck="../pets"),
        "not a picture": put(screen, b"just words"),
        "cut short": put(screen, photo()[:700]),
        "is empty": put(screen, b""),
        "no longer in the deck": put(screen, photo(), "deck=pets&card=99"),
        "over 25 MB": screen.request("/api/design/picture?deck=pets", None, "PUT", **too_large),
    }
    for words, reply in refusals.items():
        assert reply.status in (400, 413) and words in reply.json["fault"]
    assert (sorted(find_folder("pets").rglob("*")), find_deck("pets")) == before


def test_a_maker_sees_each_choice_and_the_face_reaches_the_table(screen, visit):
    visitor = visit(screen, url=f"{screen.url}#decks")
    page = visitor.page

    def shows(colour, across, down):
        seen = """([colour, x, y]) => {
          const canvas = document.querySelector("canvas");
          const at = [x * canvas.width, y * canvas.height, 1, 1];
          const found = canvas.getContext("2d").getImageData(...at).data;
          return colour.every((part, n) => Math.abs(part - found[n]) < 9);
        }"""
        expect(page.locator("canvas[aria-busy]")).to_have_count(0)
        return page.evaluate(seen, [colour, across, down])

    visitor.touch(page.get_by_role("link", name="Design cards: Pets"))
    visitor.tap("Previous card")
    expect(page.get_by_role("img", name=f"The face of {KOI}")).to_be_visible()
    page.get_by_label("Fish").fill("#ffee00")
    assert shows((255, 238, 0), 0.015, 0.5)
    upload = {"name": "koi.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    page.get_by_label("Add picture").set_input_files(upload)
    page.get_by_label("Picture credit").fill("Mia")
    visitor.tap("Save design")
    visitor.sees("#toast", "saved")
    assert shows(RED, 0.5, 0.3)
    page.evaluate("document.getElementById('toast').textContent = ''")
    assert_reads_well(page, "design")

    screen.start()
    screen.type(f"size|show Owl|show {KOI}")
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.evaluate("location.hash = ''")
    koi = page.locator(".card.ours", has_text=KOI)
    expect(koi).to_have_css("border-top-color", "rgb(255, 238, 0)")
    expect(koi.locator("img")).to_be_visible()
    expect(koi).to_contain_text("Picture: Mia")
