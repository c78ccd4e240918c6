"""The shipped pictures, the code that draws them, and the flags that are added to them."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image

from companion.base import flags
from companion.base.pictures import open_picture
from companion.decks.folder import load_folder
from companion.printing.singles import preview
from scripts.art.__main__ import main
from scripts.art.atlas import Atlas
from scripts.art.gallery import DECKS, draw
from scripts.art.recalled import table
from scripts.art.snakes.picture import PIXELS_A_CM, SCALE_FLOOR, SCALE_LEFT
from tests.helpers import ROOT, SHARED, needs_shared_data

SAMPLES = {
    "cathedrals": ("Salisbury Cathedral", "Length", 100),
    "countries": ("Japan", "Highest point", 8000),
    "football": ("Arsenal", "League titles", 3),
    "lighthouses": ("Portland Bill", "Tower height", 20),
    "snakes": ("Common Krait", "Girth", 8),
}
INDIA = ROOT / "decks/countries/pictures/india.webp"


@cache
def deck(name):
    return load_folder(ROOT / "decks" / name)


def sample(name):
    return next(card for card in deck(name).cards if card.name == SAMPLES[name][0])


def drawn(name, figures=None, place=(-2, 53)):
    card = replace(sample(name), values={**sample(name).values, **(figures or {})})
    atlas = Atlas([[(-5, 50), (1, 51), (-3, 58)]], {(name, card.name): place})
    return np.asarray(draw(name, card, lambda: atlas), int)


as_it_is = cache(drawn)


def where(pixels, colour):
    return np.nonzero(np.abs(pixels - colour).max(axis=2) < 12)


def test_every_shipped_card_has_a_picture_of_its_own_within_five_megabytes():
    files = [ROOT / "decks" / name / card.picture for name in DECKS for card in deck(name).cards]
    assert sorted(files) == sorted(ROOT.glob("decks/*/pictures/*"))
    contents = {file.read_bytes() for file in files}
    assert len(contents) == 156
    assert sum(map(len, contents)) <= 5_000_000
    assert {Image.open(io.BytesIO(each)).size for each in contents} == {(800, 600)}


@pytest.mark.parametrize("name", DECKS)
def test_every_card_has_a_look_and_its_deck_says_that_it_is_recalled(name):
    assert set(table(name)) == {"usual", *(card.name for card in deck(name).cards)}
    assert "model-recalled" in deck(name).notice
    assert ("no guide to identification" in deck(name).notice) == (name == "snakes")


@pytest.mark.slow
@pytest.mark.parametrize("name", DECKS)
def test_a_drawing_is_the_same_each_time_and_changes_with_its_figures(name):
    _, label, other = SAMPLES[name]
    assert np.array_equal(drawn(name), as_it_is(name))
    assert (np.abs(drawn(name, {label: other}) - as_it_is(name)).max(axis=2) > 40).sum() > 3000


def test_the_snake_beside_the_child_is_its_record_length():
    for pixels, length in ((as_it_is("snakes"), 175), (drawn("snakes", {"Length": 600}), 600)):
        _, columns = where(pixels[SCALE_FLOOR - 28 : SCALE_FLOOR, SCALE_LEFT:], (0x17, 0x54, 0x2F))
        assert columns.max() / PIXELS_A_CM == pytest.approx(length, abs=4)


def test_the_pin_moves_north_and_east_with_the_place():
    maps = (
        each[56:252, 580:740] for each in (as_it_is("football"), drawn("football", place=(0, 55)))
    )
    (y, x), (new_y, new_x) = (np.mean(where(each, (0xD8, 0x1F, 0x26)), axis=1) for each in maps)
    assert new_y < y - 40 and new_x > x + 20


@needs_shared_data
def test_the_script_draws_what_is_committed(tmp_path):
    arguments = ["--card", "southwold", "--maps", str(SHARED / "facts"), "--out", str(tmp_path)]
    assert main(arguments) == 0
    name = "lighthouses/pictures/southwold.webp"
    new, old = (np.asarray(Image.open(each / name), int) for each in (tmp_path, ROOT / "decks"))
    assert np.abs(new - old).mean() < 2  # encoders differ a little


def test_missing_maps_are_named_and_nothing_is_written(tmp_path, capsys):
    assert main(["--maps", str(tmp_path), "--out", str(tmp_path)]) == 2
    assert "places.csv and britain.geojson" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def saffron(picture):
    red, green, blue = np.asarray(picture.convert("RGB"), int).transpose(2, 0, 1)
    return ((red > 240) & (abs(green - 155) < 25) & (blue < 85)).mean()


def test_a_flag_is_added_at_any_size_and_is_not_in_the_file():
    assert saffron(Image.open(INDIA)) < 0.005
    assert saffron(open_picture(INDIA)) > 0.03
    assert saffron(open_picture(INDIA.read_bytes(), 200)) > 0.03


def test_every_country_flies_a_different_flag_from_the_font():
    codes = [look["code"] for name, look in table("countries").items() if name != "usual"]
    flown = {
        flags.with_flag(Image.new("RGB", (80, 60)), flags.asking_for(c)).tobytes() for c in codes
    }
    assert len(flown) == 36


def test_a_card_prints_with_its_flag_and_without_the_font(monkeypatch):
    india = next(card for card in deck("countries").cards if card.name == "India")

    def printed():
        return saffron(preview(deck("countries"), india, INDIA.parents[1], 60)[0])

    flying = printed()
    monkeypatch.setattr(flags, "_FONTS", ("/no/such/font.ttf",))
    assert printed() < flying - 0.008
