"""What each release stored and printed. A release adds its folder here, and none is ever edited.

record.py makes the folder.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.appliance.pairing import pairing_secret
from companion.decks.library import find_deck
from companion.host.controls import control_with
from companion.learning.side_file import read_side_file
from companion.referee.table import Table
from companion.screen import past
from companion.storage.archive import Archive
from companion.storage.journal import Journal
from companion.storage.settings import load_settings
from tests.helpers import companion, json_lines, payloads_in

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
since_the_first = pytest.mark.parametrize(
    "release", RELEASES[1:], ids=lambda folder: folder.name, indirect=True
)
pytestmark = pytest.mark.slow


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, home, monkeypatch):
    shutil.copytree(request.param / "home", home)
    monkeypatch.chdir(home.parent)  # the paths in the files are relative to it
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def test_every_unfinished_game_resumes_and_plays_on(expected):
    with closing(Journal()) as journal:
        for game in expected["games"]:
            table = Table(journal, journal.unfinished(game["id"]))
            assert (table.game.view().scores, table.clock.played) == (
                game["scores"],
                game["seconds"],
            )
            for line in game["lines"]:
                table.type_line(line)
            assert table.game.view().scores == game["then"]
        assert not journal.news


def test_past_games_can_still_be_read(release, home):
    Journal().close()
    archive = Archive(home / "journal.sqlite3")
    assert archive.summary(1).result["winners"] == ["Asha"]
    assert all(past.story(archive, summary.id, 0) for summary in archive.summaries(99))


def test_the_deck_folder_opens_whole(expected):
    (shown,) = json_lines(companion("deck", "show", "pets", "--json"))
    for card in expected["deck"]["cards"]:  # no picture is null; 0.1.0 wrote an empty name
        card["picture"] = card["picture"] or None
    assert_holds(shown, expected["deck"])


def assert_holds(found, wanted):
    """A later release may add fields."""
    if isinstance(wanted, dict):
        for name in wanted:
            assert_holds(found[name], wanted[name])
    elif isinstance(wanted, list):
        for pair in zip(found, wanted, strict=True):
            assert_holds(*pair)
    else:
        assert found == wanted


def test_printed_codes_mean_what_they_did(release, expected):
    pets = {card["code"]: card["name"] for card in expected["deck"]["cards"]}
    sheets = [pdf for pdf in (release / "printed").iterdir() if pdf.stem != "controls"]
    assert len(sheets) > 1 and all(payloads_in(sheet) == set(pets) for sheet in sheets)
    for name, cards in (expected["shipped"] | {"pets": pets}).items():
        deck = find_deck(name)
        assert {code: deck.card_with_payload(code).name for code in cards} == cards
    controls = map(control_with, payloads_in(release / "printed" / "controls.pdf"))
    assert {each.payload: [each.kind, each.meaning] for each in controls} == expected["controls"]


def test_importing_the_same_sheet_again_keeps_the_printed_codes(release, expected):
    shutil.copy(release / "pets.csv", "pets.csv")
    assert companion("deck", "import", "pets.csv").returncode == 0
    deck = find_deck("pets")
    assert list(map(deck.payload, deck.cards)) == [c["code"] for c in expected["deck"]["cards"]]


def test_settings_and_the_join_code_are_kept(expected):
    kept = load_settings()
    assert_holds(kept.values, expected.get("settings", {"listen": "wake", "volume": "80"}))
    assert (kept.faults, pairing_secret()) == ([], "SampleJoinCode0123456789")


@since_the_first
def test_a_learnt_pack_opens_whole_and_its_cards_are_known_by_sight(release, expected, home):
    learnt = expected["learnt"]
    assert_holds(json_lines(companion("deck", "show", "beasts", "--json")), [learnt["deck"]])
    (seen,) = json_lines(companion("scan", release / "view.jpg", "--deck", "beasts", "--json"))
    assert seen["cards"] == [learnt["in_view"]]
    reviewed = read_side_file(home / "decks" / "beasts").cards.values()
    assert {card.name for card in reviewed} == {card["name"] for card in learnt["deck"]["cards"]}


@since_the_first
def test_a_removed_deck_and_an_earlier_edition_can_be_brought_back(expected):
    assert companion("deck", "restore", expected["removed"]).returncode == 0
    assert find_deck(expected["removed"]).cards
    assert companion("deck", "restore", "pets", "--edition", 1).returncode == 0
    assert find_deck("pets").card("Owl").values["Size"] == 9
