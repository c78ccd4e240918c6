"""Every picture in the files that a phone, a scanner or a print-and-play pack gives."""

import io
import json

import numpy as np
import pypdfium2
import pytest
import segno
from fpdf import FPDF
from PIL import Image, TiffImagePlugin

from companion.base.errors import BadInput
from companion.base.pictures import MOST_PAGES, load_picture, pages_of
from companion.cli.main import main
from companion.decks.folder import load_folder
from companion.decks.library import find_deck
from companion.demo.made_up_packs import made_up_pack
from companion.learning.draft import Draft
from companion.learning.grids import find_on_page
from companion.learning.ocr import Ocr
from companion.printing.cards import print_cards
from scripts.benchmarks.pack_designs import DESIGNS

COLOURS = "blue", "lime", "red"  # in the order of OpenCV's channels


def faces(design, count):
    return [
        Image.fromarray(c.picture[..., ::-1]) for c in made_up_pack(DESIGNS[design], count).cards
    ]


def saved(kind, first, *later, **options):
    first.save(file := io.BytesIO(), kind, save_all=bool(later), append_images=later, **options)
    return file.getvalue()


def coloured(kind, count=3):
    return saved(kind, *(Image.new("RGB", (64, 96), colour) for colour in COLOURS[:count]))


def colours_in(file):
    return [COLOURS[load_picture(page, 50)[20, 20].argmax()] for page in pages_of(file)]


def blank_pdf(pages, password=None):
    pdf = FPDF()
    if password is not None:
        pdf.set_encryption(owner_password="owner", user_password=password)
    for _ in range(pages):
        pdf.add_page()
    return bytes(pdf.output())


def grid_pdf(pictures):
    """Two to a row and edge to edge, each 56 by 90 mm, from 20 mm into an A4 page."""
    (pdf := FPDF()).add_page()
    for n, picture in enumerate(pictures):
        pdf.image(picture, 20 + n % 2 * 56, 20 + n // 2 * 90, 56, 90)
    return bytes(pdf.output())


def found_in(file, number=1):
    """The middle of each card, in parts of the page."""
    picture = load_picture(page := pages_of(file)[number - 1], 1600)
    found = find_on_page(page, picture, Ocr())
    assert found.is_grid
    return np.array([card.mean(axis=0) / picture.shape[1::-1] for card in found.cards])


@pytest.mark.parametrize("kind", ["PDF", "TIFF", "HEIF", "AVIF", "WEBP", "GIF", "PNG"])
def test_every_page_is_opened(kind):
    assert colours_in(coloured(kind)) == list(COLOURS)
    assert colours_in(coloured(kind, 1)) == ["blue"]


def test_a_depth_map_or_a_thumbnail_is_no_page():
    assert colours_in(coloured("MPO")) == ["blue"]
    with TiffImagePlugin.AppendingTiffWriter(file := io.BytesIO()) as tiff:
        for colour, is_thumbnail in zip(COLOURS, (1, 0, 1), strict=True):
            Image.new("RGB", (64, 96), colour).save(tiff, "TIFF", tiffinfo={254: is_thumbnail})
            tiff.newFrame()
    assert colours_in(file.getvalue()) == ["lime"]


def test_a_tiff_that_is_cut_short_gives_its_whole_pages_and_says_so():
    data = coloured("TIFF")
    for length in range(len(data) // 3 + 4, len(data) - 50, 331):
        first, *_, last = pages_of(data[:length], "scan")
        assert load_picture(first)[0, 0].argmax() == 0
        with pytest.raises(BadInput, match=r"scan \(page [23]\) is damaged"):
            load_picture(last)


def test_a_pdf_that_only_forbids_changes_is_opened():
    assert len(pages_of(blank_pdf(MOST_PAGES, password=""))) == MOST_PAGES


@pytest.mark.slow
def test_a_folder_is_read_by_what_its_files_are_and_the_rest_are_named(tmp_path, capsys):
    one, two, three = faces("meadow", 3)
    readable = {"a.jfif": saved("JPEG", one), "c.jpg": saved("PDF", two, three, resolution=280)}
    unreadable = {
        "notes.txt": (b"Shuffle well", "is not a picture"),
        "locked.pdf": (blank_pdf(1, "secret"), "is locked with a password"),
        "cut.pdf": (readable["c.jpg"][:900], "is damaged"),
        "cut.jpg": (readable["a.jfif"][:9000], "is damaged"),
        "book.pdf": (blank_pdf(MOST_PAGES + 1), "has over 200 pages"),
        ".trashed.jpg": (readable["a.jfif"], "is hidden"),
    }
    (folder := tmp_path / "scans").joinpath("more").mkdir(parents=True)
    for name, data in (readable | {name: each[0] for name, each in unreadable.items()}).items():
        (folder / name).write_bytes(data)
    assert main(["deck", "learn", str(folder), "--out", str(tmp_path / "pack"), "--yes"]) == 0
    assert [(card.name, card.values) for card in load_folder(tmp_path / "pack").cards] == [
        (card.name, card.values) for card in made_up_pack(count=3).cards
    ]
    said = " ".join(capsys.readouterr().err.split())
    assert said.count("Left out") == len(unreadable) + 1 and "more is a folder" in said
    assert all(f"{name} {why}" in said for name, (_, why) in unreadable.items())


def test_too_many_pages_are_refused_before_any_is_read(tmp_path, capsys, monkeypatch):
    monkeypatch.delattr(Draft, "add")
    for name in "abc":
        (tmp_path / f"{name}.pdf").write_bytes(blank_pdf(150))
    assert main(["deck", "learn", *map(str, tmp_path.glob("*.pdf")), "--out", f"{tmp_path}/p"]) == 2
    assert "over 400 pictures and pages" in capsys.readouterr().err


@pytest.mark.slow
def test_a_draft_takes_all_of_a_file_or_none():
    draft, data = Draft(), saved("TIFF", *faces("meadow", 2))
    with pytest.raises(BadInput, match="page 2"):
        draft.add(data[:-5000])
    assert draft.review() == Draft().review()
    photo = draft.add(saved("TIFF", Image.new("L", (2, 90)), Image.new("L", (3, 90))))
    assert [page.size for page in (photo, *photo.later_pages)] == [(2, 90), (3, 90)]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["turned", "nested", "flattened"])
def test_cards_edge_to_edge_are_told_apart(how):
    document = pypdfium2.PdfDocument(data := grid_pdf(faces("night", 4)))
    middles = np.array([(x / 210, y / 297) for y in (65, 155) for x in (48, 104)])
    if how == "turned":
        document[0].set_rotation(180)
        middles = 1 - middles[::-1]
    elif how == "nested":  # as a program does that puts pages on other paper
        source, document = document, pypdfium2.PdfDocument.new()
        inner = source.page_as_xobject(0, document).as_pageobject()
        inner.transform(pypdfium2.PdfMatrix().translate(source[0].get_width() / 10, 0))
        (page := document.new_page(*source[0].get_size())).insert_obj(inner)
        page.gen_content()
        middles += (0.1, 0)
    document.save(file := io.BytesIO())
    if how == "flattened":
        file = io.BytesIO(saved("PNG", Image.fromarray(load_picture(data, 1600)[..., ::-1])))
    assert found_in(file.getvalue()) == pytest.approx(middles, abs=0.01)


@pytest.mark.slow
def test_white_cards_on_a_flattened_page_are_told_apart_by_their_labels():
    picture = load_picture(grid_pdf(faces("quartet", 5)), 1600)
    middles = [(x / 210, y / 297) for y in (65, 155, 245) for x in (48, 104)][:5]
    found = found_in(saved("PNG", Image.fromarray(picture[..., ::-1])))
    assert found == pytest.approx(np.array(middles), abs=0.015)


@pytest.mark.slow
def test_our_own_print_gives_its_cards_and_not_their_panels(tmp_path):
    print_cards(find_deck("football"), tmp_path / "cards.pdf", backs=False)
    middles = found_in(tmp_path / "cards.pdf")
    assert len(middles) == 6 and middles.mean(axis=0) == pytest.approx((0.5, 0.5), abs=0.02)


def test_scan_reads_every_page(tmp_path, capsys):
    codes = [io.BytesIO(), io.BytesIO()]
    for code, text in zip(codes, ("one", "two"), strict=True):
        segno.make_qr(text).save(code, "png", scale=6)
    (tmp_path / "codes.tif").write_bytes(saved("TIFF", *map(Image.open, codes)))
    assert main(["scan", str(tmp_path / "codes.tif"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["payloads"] == ["one", "two"]
