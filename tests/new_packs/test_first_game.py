"""A pack that was never seen, from its first picture to its next game."""

import os

import cv2
import pytest

from companion.cli.main import main
from companion.decks.folder import load_folder
from companion.importing.shelving import rename
from companion.learning.draft import Draft
from tests.helpers import Running, companion, json_lines, named
from tests.new_packs.conftest import NEW_GAME

pytestmark = pytest.mark.slow


def winner(pack, label, asha, ben):
    return "Asha" if pack.cards[asha].values[label] > pack.cards[ben].values[label] else "Ben"


def test_its_rounds_are_settled_from_pictures_alone(first_game, pack):
    events = first_game.events
    assert named(events, "categories_read")[0]["categories"] == list(pack.cards[0].values)
    verdicts = named(events, "round_won")
    assert [e["player"] for e in verdicts] == [
        winner(pack, "Speed", 0, 1),
        winner(pack, "Length", 2, 3),
    ]
    assert all(play["unchecked"] for each in verdicts for play in each["plays"])
    assert not named(events, "value_due")


def test_a_wrong_picture_gets_one_sentence_and_changes_nothing(first_game):
    reasons = [each["reason"] for each in named(first_game.events, "refused")]
    assert reasons[:5] == [
        "I see no figures on that card.",
        "I see no figures on that card.",
        "That is not a playing card of this pack.",
        "That is not a playing card of this pack.",
        "I see no card in that picture.",
    ]
    assert "missing.jpg" in reasons[5] and len(reasons) == 6
    assert named(first_game.events, "score")[0]["scores"] == {"Asha": 4, "Ben": 4}


def test_on_leaving_it_is_an_ordinary_learnt_deck(first_game, left, pack):
    assert "I have kept 4 of the 8 cards, as Pack 1." in first_game.told
    deck = load_folder(left)
    assert {c.name: c.values for c in deck.cards} == {c.name: c.values for c in pack.cards[:4]}
    assert deck.size == 8 and deck.by_picture
    assert "Speed" not in deck.cards[0].unchecked and "Weight" in deck.cards[0].unchecked
    review = Draft(left).review()
    assert all(figure.row_box for card in review.cards for figure in card.figures.values())


def test_it_resumes_undoes_and_knows_its_cards_with_no_ocr(
    left, scans, pack, tmp_path, monkeypatch
):
    # The reader's process alone runs OCR, and this stops it as it starts.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif 'companion.learning.worker' in sys.orig_argv: os._exit(1)"
    )
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), os.getcwd()]))
    lines = f"undo round\nAsha shows @{scans}/2.jpg\nBen shows {pack.cards[3].name}\nweight\n"
    lines += f"Asha shows @{scans}/4.jpg\n"
    events = json_lines(companion("resume", "--script", "-", "--json", stdin=lines))
    assert named(events, "round_won")[0]["player"] == winner(pack, "Weight", 2, 3)
    assert "Learning stopped" in named(events, "notice")[0]["say"]
    assert named(events, "unknown_card")[0]["player"] == "Asha"


def test_what_the_owner_corrected_meanwhile_stands_when_the_game_goes_on(left, scans, pack):
    review = (draft := Draft(left)).review()
    keys = {each.category.label: each.key for each in review.categories}
    draft.set_figure(review.cards[0].key, keys["Weight"], "77")
    draft.set_name(review.cards[1].key, "Tiddles")
    draft.set_category(keys["Cunning"], label="Wits")
    draft.save()
    folder = rename(left, "Beasts")
    lines = f"Asha shows @{scans}/4.jpg\nBen shows @{scans}/5.jpg\nspeed\nend game\n"
    json_lines(companion("resume", "--script", "-", "--json", stdin=lines))
    deck = load_folder(folder)
    assert [card.name for card in deck.cards[1:2] + deck.cards[4:]] == [
        "Tiddles",
        *(card.name for card in pack.cards[4:6]),
    ]
    assert deck.cards[0].values["Weight"] == 77
    assert deck.cards[5].values["Wits"] == pack.cards[5].values["Cunning"]
    assert [each.name for each in folder.parent.iterdir()] == ["beasts"]
    assert not list((folder.parent.parent / "packs-in-play").iterdir())


def test_the_next_game_knows_the_pack_and_learns_the_rest(left, scans, pack):
    lines = f"Asha: lifespan\nAsha shows @{scans}/1.jpg\nBen shows @{scans}/4.jpg\n"
    lines += f"Ben shows @{scans}/blurred.jpg\nAsha shows @{scans}/0.jpg\nspeed\nBen: 500\n"
    game = "play", "--game", "trump", "--deck", "pack-1", "--players", "Asha,Ben"
    events = json_lines(companion(*game, "--script", "-", "--json", stdin=lines))
    assert named(events, "started")[0]["scores"] == {"Asha": 4, "Ben": 4}
    assert [e["player"] for e in named(events, "round_won")] == [
        winner(pack, "Lifespan", 1, 4),
        "Ben",
    ]
    assert [each["player"] for each in named(events, "value_due")] == ["Ben"]
    *_, fifth, blurred = load_folder(left).cards
    assert (fifth.name, fifth.values) == (pack.cards[4].name, pack.cards[4].values)
    assert blurred.values["Speed"] == 500 and "Cunning" in blurred.unread


@pytest.mark.parametrize(("first", "decks"), [(2, ["new", "pack-1"]), (5, ["new"])])
def test_a_kept_pack_that_is_dealt_as_new_is_known_by_its_first_card(
    first, decks, left, scans, pack
):
    lines = f"Asha: speed\nAsha shows @{scans}/{first}.jpg\nBen shows @{scans}/4.jpg\n"
    events = json_lines(companion(*NEW_GAME, "--script", "-", stdin=lines))
    assert [each["deck"] for each in named(events, "started")] == decks
    assert named(events, "round_won")[0]["player"] == winner(pack, "Speed", first, 4)
    assert len(load_folder(left).cards) == 3 + len(decks)
    assert len(list(left.parent.iterdir())) == 3 - len(decks)


def test_a_kill_loses_no_card_that_was_shown(scans, pack, home):
    with Running(*NEW_GAME[:-1], "--script", "-") as game:
        game.type(f"Asha shows @{scans}/0.jpg", "speed", f"Ben shows @{scans}/1.jpg")
        game.wait_for("round_won")
    assert not (home / "decks").exists()
    json_lines(companion("resume", "--script", "-", "--json", stdin="end game\n"))
    cards = Draft(home / "decks" / "pack-1").review().cards
    assert [(card.name, card.has_picture) for card in cards] == [
        (c.name, True) for c in pack.cards[:2]
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--game", "guess"), "A new pack is learnt by playing Classic or Trump."),
        (("--cards", "1"), "This pack has 2 to 1,000 cards."),
        (("--categories", "Speed"), "needs --deck none"),
        (("--no-cards",), "--no-cards has no meaning"),
    ],
)
def test_what_cannot_go_with_a_new_pack_is_refused(flags, cause, capsys):
    assert main([*NEW_GAME, *flags, "--script", os.devnull]) == 2
    assert cause in " ".join(capsys.readouterr().err.split())


def test_a_picture_stands_for_the_camera_with_printed_cards_too(pictures, tmp_path):
    for name in ("King Cobra", "Common Krait"):
        cv2.imwrite(str(tmp_path / f"{name}.png"), pictures[name])
    lines = [
        "length",
        "Asha shows @King Cobra.png",
        "Dev shows @x.png",
        "Ben shows @",
        "Ben shows @s.txt",
    ]
    (script := tmp_path / "s.txt").write_text("\n".join([*lines, 'Ben: show @"Common Krait.png"']))
    game = "play", "--game", "classic", "--deck", "snakes", "--players", "Asha,Ben"
    events = json_lines(companion(*game, "--script", script, "--json"))
    assert len(named(events, "refused")) == 3
    assert named(events, "round_won")[0]["player"] == "Asha"
