"""Play with a pack learnt from photos: figures unread or misread, and cards never learnt."""

from dataclasses import replace

import pytest

from companion.decks.folder import load_folder
from companion.decks.model import Category, Rival
from companion.importing.saving import save
from companion.screen.scene import scene
from tests.helpers import Sitting, companion, json_lines, named, small_deck
from tests.screen.test_touch import Touched

READ = small_deck(Ant=(1, 1), Bee=(None, 2), Cat=(3, 3), Dog=(6, 4), Eel=(None, 5), Fox=(9, 6))
LEARNT = replace(
    READ,
    by_picture=True,
    cards=tuple(replace(c, unread=("Size",) * (c.name == "Bee")) for c in READ.cards),
).with_rivals({("Dog", "Size"): (Rival(6, 0.999),)})


def test_an_unread_figure_is_asked_for_once_and_is_not_the_same_as_no_value():
    game = Sitting(LEARNT)
    assert game.said("size|Ant|Bee").endswith("Ben, what is your Size?")
    assert game.said("200 cm") == "Ben has two metres. Ben wins, with Bee: two metres."
    game.play("recount Asha 3, Ben 3|size|Ben shows Bee|Asha shows Eel")
    assert (len(named(game.events, "value_due")), game.last("round_won")["value"]) == (1, 2)


def test_a_value_heard_in_the_call_is_not_kept_unasked():
    game = Sitting(LEARNT)
    assert [each["event"] for each in game.play("size 40|Bee|Ant")][-2:] == ["value_due", "shown"]
    assert game.play("3 kg")[0]["event"] == "question"


@pytest.mark.parametrize("script", ["Ben has sixty", "size|Ben had 60"])
def test_a_misread_figure_is_corrected_and_the_round_settled_again(script):
    game = Sitting(LEARNT)
    game.play("size|Fox|Dog")
    assert game.said(script).endswith("Does the card Dog really say sixty metres for Size?")
    assert "Correction to round 1. Ben has sixty metres. Ben wins" in game.said("yes")
    assert game.table.game.figures_learnt() == {("Dog", "Size"): 60}


@pytest.mark.parametrize("then", ["no", "Ben has sixty", "wait 31|yes", "size|yes"])
def test_no_read_out_changes_a_figure_without_a_yes(then):
    game = Sitting(LEARNT)
    game.play(f"size|Fox|Dog|wait 60|Ben has sixty|{then}")
    assert (game.scores, game.table.game.figures_learnt()) == ({"Asha": 4, "Ben": 2}, {})


def test_the_question_can_be_answered_on_the_result_page():
    game = Touched(LEARNT, seconds=60)
    game.play("size|Fox|Dog|wait 60")
    for _ in range(2):
        game.press("Value correction=True", player="Ben", value="60")
        assert game.last("game_over")["winners"] == ("Asha",)
    assert "really say" in str(scene(game.touch)["prompt"])
    game.press("yes")
    assert game.last("game_over")["winners"] == ("Ben",)


def test_a_time_is_read_as_the_other_cards_have_theirs():
    hours = small_deck(Ant=(7390, 1), Bee=(None, 2), Cat=(7600, 3), Dog=(7700, 4))
    cards = (replace(c, unread=("Size",) * (c.name == "Bee")) for c in hours.cards)
    race = Category("Size", "low", "time", "s")
    game = Sitting(replace(hours, cards=tuple(cards), categories=(race, hours.categories[1])))
    game.play("size|Ant|Bee|2:05")
    assert game.table.game.figures_learnt() == {("Bee", "Size"): 7500}


def test_a_card_never_learnt_gives_its_value_aloud_and_a_recount_can_add_it():
    game = Touched(LEARNT)
    game.play("size|Cat")
    game.press("stranger Ben")
    assert "I do not know that card" in game.last("unknown_card")["say"]
    game.press("value Ben", value="7")
    assert (game.scores, game.table.game.figures_learnt()) == ({"Asha": 2, "Ben": 4}, {})
    game.play("recount Asha 2, Ben 5")
    state = game.table.game
    game.resume()
    assert (game.scores, game.table.game) == ({"Asha": 2, "Ben": 5}, state)


@pytest.mark.slow
def test_the_deck_keeps_what_play_teaches_it_unless_that_is_undone(tmp_path):
    folder = tmp_path / "pack"
    save(LEARNT, tmp_path / "photo.jpg", folder, [])

    def sizes_after(*command, lines):
        events = json_lines(companion(*command, "--script", "-", "--json", stdin=lines))
        assert not named(events, "notice")
        deck = load_folder(folder)
        return [(deck.card(n).values["Size"], deck.card(n).unread) for n in ("Bee", "Dog")]

    play = ("play", "--game", "classic", "--deck", folder, "--players", "Asha,Ben")
    assert sizes_after(*play, lines="size\nDog\nBee\n2.5\nAsha has 60\nyes") == [
        (2.5, ()),
        (60, ()),
    ]
    assert sizes_after("resume", lines="undo\nundo") == [(None, ("Size",)), (6, ())]
