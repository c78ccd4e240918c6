import hashlib
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from companion.base.errors import BadInput
from companion.base.paths import shipped
from companion.decks.library import find_deck
from companion.importing.export import export
from companion.importing.saving import save
from companion.importing.understanding import Corrections, understand
from tests.helpers import companion, json_lines, named

HEADINGS = "Name,Size,Speed\n"
ANT, BEE, CAT, DOG = "Ant,1,2\n", "Bumble bee,3,4\n", "Cat,5,6\n", "Dog,7,8\n"


@pytest.fixture
def imported(tmp_path):
    def run(text, folder="deck", file="sheet.csv"):
        if text:
            (tmp_path / file).write_text(text, "utf-8")
        return save(
            understand(tmp_path / file, Corrections()).deck, tmp_path / file, tmp_path / folder, []
        )

    return run


def codes(deck):
    return {card.name: deck.payload(card) for card in deck.cards}


@pytest.mark.parametrize("folder", ["deck", "second edition"])
def test_printed_codes_survive_sorting_editing_and_removing(imported, folder):
    first = codes(imported(HEADINGS + ANT + BEE + CAT + DOG))
    second = codes(imported(HEADINGS + "Eel,9,9\nCat,50,6\nBumblebee,3,4\n" + ANT, folder))
    assert [second[name] for name in ("Ant", "Bumblebee", "Cat")] == list(first.values())[:3]
    assert second["Eel"] not in first.values()
    assert codes(imported(HEADINGS + ANT + CAT + DOG, folder))["Dog"] == first["Dog"]


def test_an_update_keeps_the_old_files_and_handwork(imported, tmp_path):
    imported(HEADINGS + ANT + BEE)
    manifest = tmp_path / "deck" / "deck.toml"
    manifest.write_text(edited := 'notice = "Ours"\n' + manifest.read_text())
    assert imported(HEADINGS + ANT + BEE + CAT).notice == "Ours"
    assert (tmp_path / "deck" / "earlier" / "1" / "deck.toml").read_text() == edited


def test_another_deck_is_never_overwritten_and_never_shares_a_code(imported, tmp_path):
    first = imported(HEADINGS + ANT + BEE)
    with pytest.raises(BadInput, match="another deck"):
        imported(HEADINGS + CAT + DOG)
    assert find_deck(str(tmp_path / "deck")) == first
    others = [imported(HEADINGS + CAT + DOG, "b"), imported(HEADINGS + ANT + BEE, "c", "copy.csv")]
    others.append(imported("Name,Legs,Wings\nAnt,6,0\nBumble bee,6,4", "d"))
    assert len({deck.code for deck in (first, *others)}) == 4


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("name", ["snakes", "football", "countries", "lighthouses"])
def test_an_exported_deck_imports_as_itself_with_its_own_code(imported, tmp_path, name, suffix):
    deck = find_deck(name)
    export(deck, tmp_path / f"sheet.{suffix}")
    again = imported(None, file=f"sheet.{suffix}")
    assert (again.categories, again.clues) == (deck.categories, deck.clues)
    for card, was in zip(again.cards, deck.cards, strict=True):
        assert replace(card, picture=was.picture) == was
        picture = (shipped("decks") / name / was.picture).read_bytes()
        assert hashlib.sha256(picture).hexdigest().startswith(Path(card.picture).stem or "none")
    assert {s.name: s.points for s in again.sets} == {s.name: s.points for s in deck.sets}
    assert again.code != deck.code
    with pytest.raises(BadInput, match="already exists"):
        export(deck, tmp_path / f"sheet.{suffix}")


def test_text_never_becomes_a_formula(imported, tmp_path):
    deck = imported('Name,Size,Note\n=SUM(A1),-1,@home\n"+Ant ""x""",2,-dash')
    assert [card.name for card in deck.cards] == ["=SUM(A1)", '+Ant "x"']
    for suffix in ("csv", "xlsx"):
        export(deck, tmp_path / f"out.{suffix}")
        assert imported(None, suffix, f"out.{suffix}").cards == deck.cards
    for path in (tmp_path / "out.csv", tmp_path / "deck" / "cards.csv"):
        assert "'=SUM(A1)" in path.read_text("utf-8")
    assert all(
        cell.data_type != "f"
        for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active
        for cell in row
    )


def test_only_pictures_from_the_sheets_own_folder_are_copied(imported, tmp_path):
    (tmp_path / "class").mkdir()
    for path in ("class/ant.png", "private.png"):
        Image.new("RGB", (9, 9)).save(tmp_path / path)
    deck = imported("Name,Size,Photo\nAnt,1,ant.png\nBee,2,../private.png", file="class/s.csv")
    assert [bool(card.picture) for card in deck.cards] == [True, False]
    assert [*(tmp_path / "deck").rglob("*.png")] == [tmp_path / "deck" / deck.cards[0].picture]


@pytest.mark.slow
def test_from_a_template_to_a_game(tmp_path):
    assert companion("deck", "template", "--out", tmp_path / "Our Beasts.xlsx").returncode == 0
    done = companion("deck", "import", tmp_path / "Our Beasts.xlsx", "--lowest", "legs")
    assert "Legs: lowest wins, because you said so" in done.stdout
    game = (
        "--game",
        "classic",
        "--deck",
        "our-beasts",
        "--players",
        "A,B",
        "--script",
        "-",
        "--json",
    )
    events = json_lines(companion("play", *game, stdin="legs\ndragon\nyeti\n"))
    assert named(events, "round_won")[0]["say"] == "B wins, with Yeti: the lowest, two."
