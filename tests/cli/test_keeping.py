"""Looking after decks and games from the command line, and its questions about a bought pack."""

import json
import sys

import pytest

from companion.cli import wizard
from companion.cli.arguments import build_parser
from companion.cli.flags import deck_from
from companion.cli.main import main
from companion.decks.library import find_deck, own_shelf
from tests.helpers import Sitting

CARS = "Name,Speed,Price\nMini,90,5\nVan,70,8\nBus,50,30\n"


@pytest.fixture
def run(capsys, monkeypatch):
    """With `answers`, as at a terminal."""

    def command(*args, answers=(), status=0):
        left = list(answers)
        monkeypatch.setattr(sys.stdin, "isatty", lambda: bool(answers))
        monkeypatch.setattr(wizard, "_answer", lambda _: left.pop(0))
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
    monkeypatch.setattr(wizard, "_answer", lambda _: answers.pop(0))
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
