"""Learning from cards that are held up one at a time."""

import pytest

from companion.cli.main import main
from companion.decks.library import find_deck
from companion.demo.video import held
from scripts.benchmarks.footage import write_footage
from tests.appliance.test_lobby import appliance, notices
from tests.helpers import named

SECONDS_A_CARD = 1.2
pytestmark = pytest.mark.slow


def filmed(path, cards):
    shown = [held(card.picture, n * SECONDS_A_CARD, SECONDS_A_CARD) for n, card in enumerate(cards)]
    write_footage(path, shown, len(cards) * SECONDS_A_CARD, (1280, 720))
    return path


def test_a_card_is_added_from_a_video(beasts, pack, tmp_path, capsys):
    video = filmed(tmp_path / "one.avi", pack.cards[5:])
    assert main(["deck", "learn", "--camera", str(video), "--into", "beasts", "--yes"]) == 0
    assert "Card 1." in capsys.readouterr().err
    deck = find_deck("beasts")
    assert len(deck.cards) == 6 and deck.card(pack.cards[5].name).values == pack.cards[5].values


def test_the_appliance_learns_a_new_pack_and_offers_a_game_with_it(pack, tmp_path):
    cards = pack.cards[:4]
    video = filmed(tmp_path / "cards.avi", [*cards[:2], cards[0], *cards[2:]])
    learning = "learn a pack|wait 1.2|that's all|wait 4.8|no|no|help|that's all"
    events = appliance(f"{learning}|classic|two players|no limit|yes", "--camera", video)
    said = notices(events)
    assert "at least two cards" in said[3]
    assert said[4] == "Shall I forget 4 cards?" and said[5].startswith("4 cards so far")
    assert "I know 4 cards, with Speed, Weight" in said[8] and "Which game" in said[8]
    assert named(events, "started")[0]["deck"] == "pack-1"
    learnt = find_deck("pack-1").cards
    read = {(c.name, *each) for c in learnt for each in c.values.items() if each[1] is not None}
    printed = {(card.name, *each) for card in cards for each in card.values.items()}
    assert read <= printed and len(read) >= 15  # of 20: a thumb covers some


def test_the_appliance_plays_a_new_pack_once_it_has_the_players(pack, tmp_path):
    video = filmed(tmp_path / "cards.avi", pack.cards[:2])
    events = appliance("new pack|two players|yes|wait 4|length|end game", "--camera", video)
    assert named(events, "round_won")[0]["value"] == max(c.values["Length"] for c in pack.cards[:2])
    assert [card.name for card in find_deck("pack-1").cards] == [c.name for c in pack.cards[:2]]


def test_a_learnt_deck_is_chosen_by_name_and_as_the_last_pack(beasts):
    game = "classic|two players|no limit|yes|end game"
    events = appliance(f"new pack|beasts|{game}|football|last pack|yes")
    assert "I need a camera" in notices(events)[1]
    assert [each["deck"] for each in named(events, "started")] == ["beasts", "beasts"]


@pytest.mark.parametrize("camera", ["missing.avi", "99"])
def test_a_camera_that_is_not_there_is_named(camera, tmp_path, capsys):
    assert main(["deck", "learn", "--camera", camera, "--out", str(tmp_path / "pack")])
    assert camera in capsys.readouterr().err and not (tmp_path / "pack").exists()
