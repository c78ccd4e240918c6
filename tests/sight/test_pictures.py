"""Knowing learnt cards in single frames, and opening pictures."""

import io
import struct
import zlib
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.base.errors import BadInput
from companion.base.pictures import load_picture
from companion.demo.made_up_packs import made_up_pack
from companion.demo.photos import table_photo
from companion.printing.cards import print_cards
from companion.screen import shelf
from companion.sight.album import Album
from companion.sight.choice import recogniser_for
from companion.sight.frames import Jpeg
from companion.sight.glances import GlancingRecogniser
from companion.sight.learnt import faces_of
from companion.sight.likeness import face_of, same_card
from companion.sight.picture_reader import PictureReader
from companion.sight.preview import preview
from companion.sight.sightings import UNKNOWN
from scripts.benchmarks import pack_sight, pack_views
from scripts.benchmarks.footage import FULL_HD, HD, as_learnt, footage, held_frame, overhead_frame
from scripts.benchmarks.pack_designs import DESIGNS
from tests.helpers import SHARED, companion, json_lines, needs_shared_data

PHOTO = (2800, 2100)


@cache
def pack(design):
    """Eight cards, and the pictures that learning keeps of the first six."""
    cards = [card.picture for card in made_up_pack(DESIGNS[design], 8).cards]
    return cards, as_learnt(cards[:6], size=PHOTO)


def reader_of(jpegs):
    return PictureReader(Album(lambda: faces_of({n: load_picture(j) for n, j in enumerate(jpegs)})))


def known(reader, shot):
    return sorted(each.payload for each in reader.in_photo(shot.picture))


@pytest.fixture
def folder(home):
    path = home / "decks" / "pack"
    pack_views.save_deck(path, pack_views.deck_of(made_up_pack(count=8)), pack("meadow")[1])
    return path


@pytest.mark.slow
@pytest.mark.parametrize("design", DESIGNS)
def test_learnt_cards_are_known_any_way_up_and_others_are_not(design):
    cards, jpegs = pack(design)
    reader = reader_of(jpegs)
    assert known(reader, held_frame([cards[0], cards[6], cards[3]], 1)) == [0, 3]
    assert known(reader, overhead_frame(cards[2:], 2)) == [2, 3, 4, 5]


@pytest.mark.parametrize("learnt", [1, 2])
def test_a_card_that_differs_only_in_text_is_refused_with_few_learnt(learnt):
    cards, jpegs = pack("ledger")
    reader = reader_of(jpegs[:learnt])
    assert known(reader, held_frame([cards[0], *cards[2:4]], 3, FULL_HD)) == [0]
    assert known(reader, overhead_frame(cards[2:], 4, HD)) == []


@pytest.mark.slow
def test_a_thumb_over_the_text_that_differs_does_not_make_a_stranger_known():
    cards, seed, stranger = pack_views.made_up("ledger"), zlib.crc32(b"bench ledger") % 10_000, 25
    recogniser = GlancingRecogniser(reader_of(as_learnt(cards, seed)[::2]))
    hand = list(pack_sight.clips(cards))[stranger]
    seen = {
        each.payload
        for number, shot in enumerate(footage([hand], 0.6, HD, seed + stranger))
        for each in recogniser.look(Jpeg(shot.jpeg(80)), number / 15)
    }
    assert seen <= {UNKNOWN}


def test_a_learnt_picture_over_another_name_and_figures_is_refused():
    cards, jpegs = pack("meadow")
    twin = cards[7].copy()
    twin[140:550] = cards[0][140:550]
    assert known(reader_of(jpegs), held_frame([twin, cards[1]], 5)) == [1]


def test_a_bowed_card_with_a_glint_in_coloured_light_is_known():
    cards, jpegs = pack("night")
    rough = [
        pack_views.roughened(card, np.random.default_rng(n)) for n, card in enumerate(cards[:3])
    ]
    assert known(reader_of(jpegs), held_frame(rough, 6, FULL_HD)) == [0, 1, 2]


def test_cards_that_are_wider_than_tall_are_known():
    cards = [np.rot90(card).copy() for card in pack("harbour")[0][:3]]
    reader = reader_of([cv2.imencode(".jpg", card)[1].tobytes() for card in cards])
    assert known(reader, overhead_frame(cards[1:], 7)) == [1, 2]


@pytest.mark.parametrize("shape", [(1, 1), (40, 3000), (720, 1280)])
def test_blank_pictures_and_odd_frames_give_nothing(shape):
    blank = cv2.imencode(".jpg", np.full((700, 440), 200, np.uint8))[1].tobytes()
    noise = np.random.default_rng(0).integers(0, 255, shape, np.uint8)
    for jpegs in ([], [blank], [blank, *pack("meadow")[1][:2]]):
        assert reader_of(jpegs).in_photo(noise) == []


@pytest.mark.parametrize("design", ["quartet", "ledger"])
def test_a_card_photographed_twice_is_the_same_card_and_no_other_is(design):
    cards, jpegs = pack(design)
    first = [face_of(load_picture(jpeg)) for jpeg in jpegs[:4]]
    again = [load_picture(jpeg)[::-1, ::-1] for jpeg in as_learnt(cards[:4], 1, (1600, 1200))]
    assert [[same_card(a, b) for b in again] for a in first] == np.eye(4, dtype=bool).tolist()


@pytest.mark.slow
def test_scan_names_cards_by_picture_and_lists_only_codes_as_payloads(folder, tmp_path, pictures):
    cards, names = pack("meadow")[0], [card.name for card in made_up_pack(count=8).cards]
    shots = {
        "table.jpg": table_photo([cards[1], cards[7], cards[4]], size=PHOTO).picture,
        "scan.png": cards[2],
        "snake.png": pictures["King Cobra"],
    }
    for name, picture in shots.items():
        cv2.imwrite(str(tmp_path / name), picture)
    lines = json_lines(
        companion("scan", *(tmp_path / n for n in shots), "--deck", folder, "--json")
    )
    assert [sorted(line["cards"]) for line in lines] == [sorted(names[1:5:3]), [names[2]], []]
    assert [line["payloads"] for line in lines] == [[], [], ["TC1:SNAKE:3"]]
    (line,) = json_lines(companion("scan", tmp_path / "snake.png", "--deck", "snakes", "--json"))
    assert line["cards"] == ["King Cobra"]


def test_the_preview_outlines_cards_and_a_damaged_picture_costs_only_its_own(folder):
    (folder / "2.jpg").write_bytes(b"not a picture")
    (folder / "3.jpg").unlink()
    shot = held_frame(pack("meadow")[0][:3], 8)
    seen = recogniser_for(shelf.deck_named("pack"), folder).look(shot.picture, 0)
    (outline,) = preview(shot.picture, seen).outlines
    assert np.abs(np.array(outline) * HD - shot.corners[0]).max() < 10


def png_claiming(side):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99)))


@pytest.mark.slow
@pytest.mark.parametrize("side", [16_000, 40_000])
def test_a_huge_header_is_refused_by_scan_printing_and_the_page(folder, tmp_path, side):
    (folder / "1.jpg").write_bytes(png_claiming(side))
    done = companion("scan", folder / "1.jpg")
    assert (done.returncode, "250 megapixels" in done.stderr) == (2, True)
    deck = replace(shelf.deck_named("pack"), by_picture=False)
    with pytest.raises(BadInput, match="250 megapixels"):
        print_cards(deck, tmp_path / "cards.pdf", folder=folder)
    with pytest.raises(BadInput, match="250 megapixels"):
        shelf.picture("pack", "1")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "WEBP"])
def test_a_photo_taken_sideways_loads_upright_and_no_larger_than_asked(kind):
    stored = Image.new("RGB", (400, 200), "blue")
    stored.paste("red", (0, 0, 200, 200))
    exif = Image.Exif()
    exif[0x0112] = 6  # its left side is the top
    stored.save(file := io.BytesIO(), kind, exif=exif.tobytes())
    picture = load_picture(file.getvalue(), 100)
    assert (picture.shape, picture[10, 25].argmax(), picture[90, 25].argmax()) == (
        (100, 50, 3),
        2,
        0,
    )
    with pytest.raises(BadInput, match=r"^photo is (damaged|not a picture)"):
        load_picture(file.getvalue()[:-200], name="photo")


@pytest.mark.slow
@needs_shared_data
def test_scan_reads_a_phones_heic():
    (line,) = json_lines(companion("scan", SHARED / "faults" / "phone.heic", "--json"))
    assert len(line["payloads"]) == 1


@pytest.mark.slow
@needs_shared_data
@pytest.mark.parametrize("name", ["wizards", "languages"])
def test_real_cards_are_known_and_their_unlearnt_fellows_are_not(name):
    cards = pack_views.scans(SHARED / "cards" / name)[:9]
    reader = reader_of(as_learnt(cards[::2], size=PHOTO))
    shots = [held_frame(cards[n : n + 3], n, FULL_HD) for n in (0, 3, 6)]
    assert [known(reader, shot) for shot in shots] == [[0, 1], [2], [3, 4]]
