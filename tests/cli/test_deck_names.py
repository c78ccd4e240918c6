"""A name gives the deck that its owner means, and no deck takes another's."""

import json
import shutil
from pathlib import Path

import pytest

from companion.base.errors import BadInput
from companion.cli.main import main
from companion.decks.library import (
    argument_for,
    deck_folders,
    deck_titles,
    find_deck,
    find_folder,
    is_own,
)
from companion.importing import shelving
from companion.learning.draft import Draft
from companion.screen import shelf

TEAMS = "Name,Goals,Wins\nReds,9,5\nBlues,7,8\n"
PETS = "Name,Legs,Age\nCat,4,5\nHen,2,8\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    Path("football.csv").write_text(TEAMS)
    Path("pets.csv").write_text(PETS)

    def command(line, status=0):
        assert main(line.split()) == status
        return " ".join("".join(capsys.readouterr()).split())

    return command


@pytest.mark.slow
@pytest.mark.parametrize("out", ["--out football", "--out Football", ""])
def test_the_owners_deck_comes_before_the_shipped_one_which_can_still_be_had(run, football, out):
    run(f"deck import football.csv {out}")
    assert json.loads(run("deck show football --json"))["cards"][0]["name"] == "Reds"
    assert "2 stickers" in run("deck print football --stickers --out a.pdf")
    assert "football-shipped" in run("deck list")
    assert find_deck("football-shipped") == football
    assert shelf.deck_named(shelf.again(football)["deck"]) == football
    for folder in deck_folders().values():
        assert find_folder(argument_for(folder)) == folder


@pytest.mark.parametrize("command", ["show", "remove", "editions", "export --out a.csv"])
def test_a_name_that_fits_two_of_the_owners_decks_brings_a_question(run, home, command):
    run("deck import pets.csv")
    run("deck import football.csv --out pets")
    asked = run(f"deck {command} pets", status=2)
    assert f"Give ./pets or {home / 'decks' / 'pets'}." in asked
    assert argument_for(Path("pets")) == "./pets" and find_deck("./pets").has_card("Reds")


def test_so_does_a_title_that_is_a_shipped_decks_name(run):
    run("deck import pets.csv")
    run("deck rename pets Snakes")
    assert "Give snakes-2 or snakes-shipped." in run("deck show snakes", status=2)


def test_a_folder_that_is_no_deck_or_the_same_deck_is_no_rival(run, snakes, home, monkeypatch):
    Path("snakes").mkdir()
    assert find_deck("snakes") == snakes
    run("deck import pets.csv")
    monkeypatch.chdir(home / "decks")
    assert is_own(find_folder("pets"))


def test_a_deck_called_none_is_not_taken_for_a_bought_pack(run):
    shutil.copy("pets.csv", "none.csv")
    run("deck import none.csv")
    assert "called none" in run("play --game trump --deck none --players A,B --script -", status=2)
    run("deck rename none Pets")
    assert "--deck none-2" in run("deck rename pets None")


def test_no_way_of_saving_takes_another_decks_title(run, snakes):
    run("deck import pets.csv")
    Path("Indian Snakes.csv").write_text(TEAMS)
    assert main(["deck", "import", "Indian Snakes.csv"]) == 0
    assert deck_titles()["indian-snakes"] == f"{snakes.title} 2"
    (draft := Draft(find_folder("indian-snakes"))).set_title("PETS")
    assert draft.save().title == "PETS 2"
    with pytest.raises(BadInput, match="already a deck called"):
        shelving.check_title_is_free("pets")
    shelving.check_title_is_free("pets", but_for=find_folder("pets"))
