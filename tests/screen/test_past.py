import pytest

from companion.decks.unlisted import unlisted_deck
from companion.screen import past
from companion.storage.archive import Archive
from tests.helpers import ANIMALS, FAMILIES, Sitting

PACK = unlisted_deck(["Speed"], 10)


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "a folder? #1" / "journal.sqlite3"


def played(journal, script, *args, **options):
    game = Sitting(*args, path=journal, **options)
    game.play(script)
    game.journal.close()
    return past.story(Archive(journal), game.table.game_id, 0)


def texts(story):
    return [str(each["text"]) for each in story["rounds"]]


def test_a_story_has_its_result_chart_and_rounds(journal):
    story = played(journal, "size|show Cat|show Dog|show Ant|show Owl|end game")
    assert (story["winners"], story["scores"]) == (["Ben"], [3, 6])
    assert texts(story) == ["A draw on Size", "Ben wins on Size"]
    assert story["rounds"][1]["detail"] == "Asha: Ant, 1\xa0m; Ben: Owl, 9\xa0m"
    assert [line["values"] for line in story["chart"]["lines"]] == [[5, 4, 3], [4, 3, 6]]


@pytest.mark.parametrize(
    ("deck", "script", "winners"),
    [
        (ANIMALS, "size|show Owl|show Ant|undo 2|show Bee|show Eel", ["Ben"]),
        (ANIMALS, "size|show Owl|show Ant|that was Asha's", ["Ben"]),
        (ANIMALS, "size|show Owl|show Ant|that was Asha's|undo", ["Asha"]),
        (ANIMALS, "size|show Owl|Ben: 1|show Ant|size|show Eel|show Bee|undo round", ["Asha"]),
        (PACK, "speed 5|3|Ben had 9|Asha wins", ["Asha"]),
        (PACK, "speed 5|3|speed 1|2", ["Asha", "Ben"]),
        (PACK, "speed 5|5|1|2", [None, "Ben"]),
        (PACK, "speed 5|5|Ben had 6", ["Ben"]),
    ],
)
def test_rounds_that_were_undone_or_amended_are_left_out(journal, deck, script, winners):
    assert [each["side"] for each in played(journal, script, deck)["rounds"]] == winners


def test_a_long_game_is_paged_and_its_chart_thinned(journal, monkeypatch):
    monkeypatch.setattr(past, "_MOST_POINTS_PLOTTED", 10)
    story = played(journal, "|".join(["speed 5|3|speed 3|5"] * 30 + ["speed 5|3"]), PACK)
    assert (story["roundCount"], len(story["rounds"])) == (61, past.ROUNDS_A_PAGE)
    assert len(past.story(Archive(journal), 1, past.ROUNDS_A_PAGE)["rounds"]) == 11
    steps, asha = story["chart"]["steps"], story["chart"]["lines"][0]["values"]
    assert (len(steps), steps[0], steps[-1], asha[-1]) == (10, 0, 61, 6)


def test_the_leaderboard_credits_teams_and_merges_spellings(journal):
    teams = {"players": "Asha,Ben,Cara,Dev", "teams": ("Asha+Cara", "Ben+Dev")}
    hands = "show Owl;Hen;Emu|show Cod;Eel;Bee|show Jay;Ray;Fly|show Ant;Koi;Tick"
    played(journal, "size|show Owl|show Ant|end game", players="asha,Ben")
    played(journal, "size|show Owl|show Ant")  # unfinished
    played(journal, "end game", PACK)  # no round was played
    story = played(journal, f"{hands}|Cara: drop birds|end game", FAMILIES, "hissteria", **teams)
    assert texts(story) == ["Cara dropped Birds"]
    assert [tuple(each.values()) for each in past.leaderboard(Archive(journal))["players"]] == [
        ("Asha", 2, 3),
        ("Cara", 1, 1),
        ("Dev", 0, 1),
        ("Ben", 0, 3),
    ]
    listed = past.games(Archive(journal), 0)["games"]
    assert [each["winners"] for each in listed] == [["Asha+Cara"], [], None, ["asha"]]


@pytest.mark.parametrize(
    ("script", "winners"),
    [
        ("end game", []),  # though Asha was dealt one card more
        ("Ben leaves", []),
        ("skip|end game", []),
        ("size|show Owl|show Ant|undo round|end game", []),
        ("size|show Owl|show Ant|size|show Eel|show Bee|undo round|end game", ["Asha"]),
    ],
)
def test_a_game_ended_before_any_round_is_nobodys_win(journal, script, winners):
    assert played(journal, script)["winners"] == winners
    board = past.leaderboard(Archive(journal))["players"]
    assert [each["name"] for each in board if each["wins"]] == winners


@pytest.mark.parametrize(
    ("script", "taken", "centre", "missing"),
    [
        ("speed 5|5|1|end game", {}, 3, 0),
        ("speed 5|5|1|Cara leaves|end game", {"Cara": 2}, 3, 0),
        ("speed 5|5|1|Cara leaves|undo|end game", {}, 3, 0),
        ("speed 5|5|1|Cara leaves|Ben leaves", {"Cara": 2, "Ben": 2}, 0, 0),
        ("speed 5|3|1|recount|5|2|2|end game", {}, 0, 1),
        ("speed 5|3|1|Cara leaves|recount|7|2|end game", {"Cara": 1}, 0, 0),
    ],
)
def test_the_result_accounts_for_every_card(journal, script, taken, centre, missing):
    story = played(journal, script, PACK, players="Asha,Ben,Cara")
    assert story["cards"] == {"total": 10, "centre": centre, "taken": taken, "missing": missing}
    assert sum(story["scores"]) + centre + sum(taken.values()) + missing == 10
    assert story["left"] == list(taken)
