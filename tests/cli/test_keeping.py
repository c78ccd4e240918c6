"""Looking after decks and games from the command line, and its questions about a bought pack."""

import io
import json
import sys
from dataclasses import replace

import pytest
from PIL import Image

from companion.cli import wizard
from companion.cli.arguments import build_parser
from companion.cli.flags import deck_from
from companion.cli.main import main
from companion.decks.library import find_deck, find_folder, own_shelf
from companion.importing import designing
from companion.importing.saving import save_again
from companion.learning import side_file
from companion.learning.review import Review
from companion.screen import shelf
from tests.helpers import Sitting

CARS = "Name,Speed,Price\nMini,90,5\nVan,70,8\nBus,50,30\n"


@pytest.fixture
def run(capsys, monkeypatch):
    """With `answers`, as at a terminal."""

    def command(*args, answers=(), status=0):
        left = list(answers)
        monkeypatch.setattr(sys.stdin, "isatty", lambda: bool(answers))
        monkeypatch.setattr("companion.cli.terminal._answer", lambda _: left.pop(0))
        assert (main(list(map(str, args))), left) == (status, [])
        return "".join(capsys.readouterr())

    return command


@pytest.fixture
def sheet(run, home, tmp_path):
    (path := tmp_path / "cars.csv").write_text(CARS)
    run("deck", "import", path)
    return path


def own():
    return sorted(each.name for each in own_shelf().iterdir())


def test_a_renamed_deck_is_still_its_sheets_and_can_go_back_an_edition(run, sheet):
    code = find_deck("cars").code
    assert "--deck fast-cars" in run("deck", "rename", "cars", "Fast cars")
    sheet.write_text(CARS.replace("90", "95"))
    run("deck", "import", sheet)
    assert (own(), find_deck("fast-cars").code) == (["fast-cars"], code)
    assert "Speed of Mini from 95 to 90" in run("deck", "editions", "fast-cars")
    assert "--edition N" in run("deck", "restore", "fast-cars", status=2)
    run("deck", "restore", "fast-cars", "--edition", 1, answers=["yes"])
    assert find_deck("fast-cars").card("Mini").values["Speed"] == 90


def test_removing_asks_first_and_can_be_taken_back(run, sheet):
    deck = find_deck("cars")
    run("deck", "remove", "cars", answers=[""])
    assert own() == ["cars"]
    run("deck", "remove", "cars", answers=["yes"])
    assert own() == [] and "Cars" in run("deck", "restore")
    assert "Did you mean cars?" in run("deck", "restore", "carz", status=2)
    run("deck", "restore", "cars")
    assert find_deck("cars") == deck
    assert "comes with Companion" in run("deck", "remove", "snakes", status=2)


@pytest.mark.parametrize(("answer", "decks"), [("replace", ["cars"]), ("both", ["cars", "cars-2"])])
@pytest.mark.parametrize("name", ["cars.csv", "cars (1).csv"])
def test_an_import_over_a_deck_asks_whether_to_keep_both(run, sheet, name, answer, decks):
    (edited := sheet.with_name(name)).write_text(CARS.replace("90", "95"))
    assert "Speed of Mini from 90 to 95" in run("deck", "import", edited, answers=[answer, "yes"])
    assert own() == decks and len({find_deck(each).code for each in decks}) == len(decks)
    assert find_deck(decks[-1]).card("Mini").values["Speed"] == 95


def test_a_game_is_discarded_and_restored_by_its_number(run, home):
    game = Sitting(path=home / "journal.sqlite3")
    game.journal.close()
    assert "Not finished" in run("games", "discard", 1, answers=["no"]) + run("games")
    run("games", "discard", 1)
    assert run("games", "--json") == ""
    assert json.loads(run("games", "--discarded", "--json"))["id"] == 1
    assert "no unfinished game" in run("resume", "--script", "-", status=2)
    run("games", "restore", 1)
    assert json.loads(run("games", "--json"))["winners"] is None


def test_the_questions_show_each_direction_and_let_it_be_turned_round(monkeypatch, capsys):
    typed = "Weight (1,000 kg), Ships built, Cost (lowest wins)"
    answers = [typed, "wieght", "weight", "cost", "cost", "12", "none"]
    monkeypatch.setattr("companion.cli.terminal._answer", lambda _: answers.pop(0))
    flags = ["play", "--deck", "none", "--game", "classic", "--players", "Asha,Ben"]
    wizard.ask_for_the_rest(args := build_parser().parse_args(flags))
    assert "Ships built: highest wins" in capsys.readouterr().out
    deck = deck_from(args)
    assert ([each.wins for each in deck.categories], len(deck.cards)) == (
        ["low", "high", "low"],
        12,
    )
    flagged = deck_from(build_parser().parse_args([*flags, "--categories", typed]))
    assert [each.label for each in flagged.categories] == [
        "Weight (1,000 kg)",
        "Ships built",
        "Cost",
    ]


def drawing(colour):
    Image.new("RGB", (9, 9), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_going_back_keeps_the_design_and_pictures_and_the_owners_own_columns(run, sheet):
    cards = (folder := find_folder("cars")) / "cards.csv"
    cards.write_text("id,name,Speed,Price,Notes\n1,Mini,90,5,ours\n2,Van,70,8,\n3,Bus,50,30,\n")
    sheet.write_text(CARS.replace("90", "95"))
    run("deck", "import", sheet)
    designing.save_design(folder, {"line": "Class 4", "colour": "teal"}, {})
    designing.set_back_picture(folder, drawing("red"))
    designing.set_picture(folder, "2", drawing("blue"), "Mia")
    designed = find_deck("cars")
    assert "icture" not in run("deck", "restore", "cars", "--edition", 1)
    assert find_deck("cars") == designed.with_figures({("Mini", "Speed"): 90})
    assert "ours" in cards.read_text()

    designing.set_picture(folder, "2", drawing("green"))
    said = run("deck", "restore", "cars", "--edition", 2)
    assert "Pictures go back to this edition's: Van." in said and find_deck("cars") == designed


def test_a_sheets_deck_with_photos_can_be_printed_and_says_when_they_will_go(run, sheet):
    deck, folder = find_deck("cars"), find_folder("cars")
    cards = tuple(replace(card, picture="pictures/a.png") for card in deck.cards)
    for from_sheet in (False, True):
        side = side_file.contents(Review(), {}, from_sheet=from_sheet)
        files = {"pictures/a.png": drawing("red"), side_file.NAME: side}
        save_again(folder, replace(deck, cards=cards, by_picture=True), files)
        assert shelf.entry("cars")["printable"] == from_sheet
    said = run("deck", "restore", "cars", "--edition", 1)
    assert "Photos taken off: Mini, Van and Bus." in said and "camera will not know" in said
    assert find_deck("cars") == deck
