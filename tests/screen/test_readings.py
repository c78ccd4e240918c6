"""Unchecked figures on the page, each beside its crop."""

import shutil

import pytest
from playwright.sync_api import expect

from companion.decks.folder import load_folder
from companion.decks.keeping import keep_checks
from companion.decks.model import Rival
from tests.helpers import ROOT


@pytest.fixture
def beasts(pets, home):
    learnt = ROOT / "tests/release/0.2.0/home/decks/beasts"
    folder = shutil.copytree(learnt, home / "decks" / "beasts")
    keep_checks(folder, {("Crimson Badger", "Length"): (38, (Rival(38, 0.9), Rival(338, 0.1)))})
    return folder


def test_a_crop_is_refused_for_what_the_deck_lacks(beasts, screen):
    asked = ("card=1&category=Length", "card=9&category=Length", "card=1&category=Girth")
    found = [screen.request(f"/api/crop?deck=beasts&{each}").status for each in asked]
    assert found == [200, 400, 400]


@pytest.mark.slow
def test_figures_are_checked_and_corrected_beside_their_crops(beasts, screen, visit):
    screen.start(deck="beasts", players="Asha,Ben,Cara")
    phone = visit(screen)
    crops = phone.page.locator(".readings img")
    screen.type("length|Amber Beetle|Crimson Badger|Thunder Rabbit")
    phone.sees(".readings", "38 cm")
    expect(crops).not_to_have_js_property("naturalWidth", 0)
    phone.tap("Ben has 38")
    expect(crops).to_have_count(2)
    assert min(crop.bounding_box()["width"] for crop in crops.all()) > 120
    phone.tap("Cara's value is right", "Correct Asha's value", "7", "Enter", "Yes")
    phone.sees(".captions", "I have changed the deck")
    cards = load_folder(beasts).cards
    assert [("Length" in c.unchecked, c.values["Length"]) for c in cards] == [
        (False, 221), (False, 38), (True, 236), (False, 7)
    ]  # fmt: skip
