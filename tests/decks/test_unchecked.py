"""Which figures of a deck folder are unchecked, whatever is done to its files."""

import json
import shutil
from dataclasses import replace

import pytest

from companion.decks.check import unchecked_note, warnings
from companion.decks.editing import deck_files
from companion.decks.folder import load_folder
from companion.decks.keeping import keep_checks, keep_figure
from companion.decks.misreadings import Misreadings
from companion.decks.model import Category, Rival
from companion.decks.writing import write
from companion.importing.editions import go_back
from companion.importing.saving import save
from companion.learning.saved import deck_of, open_saved
from tests.helpers import ROOT, small_deck

TEN, EIGHTY = (Rival(10, 0.9), Rival(110, 0.08)), (Rival(80, 0.999),)
PLAIN = small_deck(Ant=(10, 1901), Bee=(80, 1902), Cat=(95, 1903), Dog=(70, 1904))
READ = replace(PLAIN, by_picture=True).with_rivals({("Ant", "Size"): TEN, ("Bee", "Size"): EIGHTY})


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "pack", deck_files(READ))
    return tmp_path / "pack"


@pytest.fixture
def old(tmp_path):
    """Learnt by 0.2.0, with Crimson Badger's Speed corrected."""
    return shutil.copytree(ROOT / "tests/release/0.2.0/home/decks/beasts", tmp_path / "beasts")


def edit(folder, *swaps):
    for path in (folder / "cards.csv", folder / "deck.toml"):
        text = path.read_text("utf-8-sig")
        for before, after in swaps:
            text = text.replace(before, after)
        path.write_text(text, "utf-8")


def unchecked(folder):
    cards = load_folder(folder).cards
    return {
        (card.name, label): rivals for card in cards for label, rivals in card.unchecked.items()
    }


def checked(folder):
    cards = load_folder(folder).cards
    return {(c.name, label) for c in cards for label in c.values if label not in c.unchecked}


def test_rivals_are_kept_and_told_of(folder):
    assert (deck := load_folder(folder)).cards == READ.cards
    assert str(unchecked_note(deck)).startswith("2 figures were read")
    assert "Size may have been misread on Ant." in " ".join(map(str, warnings(deck)))


def test_a_figure_that_a_person_has_changed_is_checked(folder):
    edit(folder, ("Ant,10,", "Ant,110,"))
    assert unchecked(folder) == {("Bee", "Size"): EIGHTY}


@pytest.mark.parametrize(
    ("swaps", "card", "label"),
    [
        ([("Ant", "Emmet"), ("Size", "Length")], "Emmet", "Length"),
        ([("1,Ant", "2,Ant"), ("2,Bee", "1,Bee")], "Ant", "Size"),
        ([("Size,Year", "Year,Size"), ('kind = "year"', "")], "Ant", "Year"),
    ],
)
def test_renaming_and_renumbering_lose_nothing(folder, swaps, card, label):
    edit(folder, *swaps)
    assert unchecked(folder) == {(card, label): TEN, ("Bee", label): EIGHTY}


def test_a_check_counts_only_for_the_figure_that_was_checked(folder):
    keep_checks(folder, {("Ant", "Size"): (11, None), ("Bee", "Size"): (80, None)})
    assert unchecked(folder) == {("Ant", "Size"): TEN}


def test_a_sheet_with_the_same_figures_checks_none_of_them(tmp_path):
    save(READ, tmp_path / "photo.jpg", folder := tmp_path / "pack", [])
    save(PLAIN.with_figures({("Bee", "Size"): 81}), tmp_path / "export.csv", folder, [])
    assert unchecked(folder) == {("Ant", "Size"): TEN}


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format": 1, "cards": [{}]}'])
def test_with_a_damaged_file_no_figure_passes_for_checked(folder, text):
    (folder / "unchecked.json").write_text(text)
    assert not checked(folder)


def test_an_old_deck_is_unchecked_but_for_its_corrections(old):
    assert checked(old) == {("Crimson Badger", "Speed")}
    edit(old, ("Royal Beetle,109", "King Beetle,190"), ("Weight", "Mass"))
    corrected = {("Crimson Badger", "Speed"), ("King Beetle", "Speed")}
    assert checked(old) == corrected
    keep_figure(old, "Amber Beetle", "Mass", 7)
    assert checked(old) == {*corrected, ("Amber Beetle", "Mass")}
    go_back(old, 1)
    assert checked(old) == corrected


def test_an_old_sheet_with_photos_has_nothing_unchecked(old):
    side = old / "learnt.json"
    side.write_text(json.dumps(json.loads(side.read_text()) | {"from_sheet": True}))
    assert not unchecked(old)


def test_a_review_keeps_checks_rivals_and_boxes_under_a_new_label(old):
    keep_checks(old, {("Amber Beetle", "Weight"): (73.9, None)})
    edit(old, ("Weight", "Mass"))
    saved = open_saved(old, {}, {})
    assert all(card.figures["category:Mass"].box for card in saved.review.cards)
    again = deck_of(saved.review, saved.deck, {})
    assert [card.unchecked for card in again.cards] == [card.unchecked for card in saved.deck.cards]


@pytest.mark.parametrize(
    ("read", "others", "meant"),
    [
        (10, [95, 104, 120, 131, 88, 115], 110),
        (1620, [540, 610, 700, 655, 580, 490], 620),
        (351, [28, 33, 41, 37, 30, 44], 35),
        (48, [3.9, 4.4, 5.1, 4.7, 5.6, 4.1], 4.8),
    ],
)
def test_a_figure_that_is_out_of_place_has_its_likely_misreading(read, others, meant):
    slips = Misreadings(Category("Size"), [read, *others])
    assert (
        max((r for r in slips.rivals(read) if r.value != read), key=lambda r: r.chance).value
        == meant
    )
    assert slips.rivals(read)[0].value != read or slips.rivals(read)[0].chance < 0.95
    assert slips.rivals(others[2])[0].chance > 0.98
