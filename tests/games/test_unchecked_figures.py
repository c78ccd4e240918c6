"""Figures that were read from a picture: said, asked about and checked in play."""

from dataclasses import replace

import pytest

from companion.decks.model import Rival
from companion.screen.scene import scene
from scripts.benchmarks.verdicts import count_verdicts
from tests.helpers import Sitting, named, small_deck
from tests.screen.test_touch import Touched

AS_READ = small_deck(
    Ant=(10, 1), Bee=(80, 2), Cat=(80, 3), Dog=(5, 4), Eel=(None, 5), Fox=(200, 6),
    Gnu=(30, 7), Hen=(7, 8), Owl=(None, 9),
)  # fmt: skip
RIVALS = {"Ant": {110: 0.1}, "Gnu": {90: 0.2, 38: 0.1}, "Dog": {95: 0.001}}
UNCHECKED = replace(AS_READ, by_picture=True).with_rivals(
    {
        (card.name, "Size"): (
            Rival(card.values["Size"], 0.7),
            *(Rival(*each) for each in RIVALS.get(card.name, {}).items()),
        )
        for card in AS_READ.cards
        if card.name != "Hen"
    }
)
THREE = "Asha,Ben,Cara"
AGAIN = "recount Asha 4, Ben 5"


def checked(game):
    return {card for card, _ in game.table.game.figures_checked()}


@pytest.mark.parametrize("name", ["classic", "trump"])
@pytest.mark.parametrize("level", ["quiet", "lively", "teach"])
@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("Dog|Fox|Eel", "Ben wins, with Fox: two hundred metres. Asha had five, Cara nothing."),
        ("Hen|Fox|Ant", "Ben wins, with Fox: two hundred metres. Cara had ten."),
        ("Bee|Dog|Cat", "A draw, at eighty. Ben had five. Cards to the centre."),
    ],
)
def test_a_verdict_says_every_unchecked_figure(name, level, cards, words):
    game = Sitting(UNCHECKED, name, THREE)
    assert words in game.said(f"{level} mode|size|{cards}")


def test_a_draw_with_no_figures_says_so():
    said = Sitting(UNCHECKED).said("size|Eel|Owl")
    assert "A draw. Asha had nothing, Ben nothing." in said


def test_a_figure_is_checked_once_its_verdict_has_stood():
    game = Sitting(UNCHECKED)
    game.play("size|Fox|Dog")
    assert not checked(game)
    game.play("year")
    assert checked(game) == {"Fox", "Dog"}
    game.play("undo round|undo round")
    assert not checked(game)
    assert "Ben had five" in game.said("size|Fox|Dog")
    assert "five" not in game.said(f"{AGAIN}|size|Fox|Dog")


def test_a_card_that_was_mistaken_is_not_checked_by_the_verdict():
    game = Sitting(UNCHECKED)
    game.play("size|Fox|Dog")
    assert "Asha still wins. Asha had two hundred, Ben eighty." in game.said("Ben had Bee")
    game.play("year")
    assert checked(game) == {"Fox", "Bee"}


def test_figures_that_may_not_have_been_heard_are_said_on_resuming():
    game = Sitting(UNCHECKED)
    game.play("size|Fox|Dog")
    game.resume()
    assert game.last("figures_recalled")["say"].endswith("Asha had two hundred, Ben five.")
    assert len(named(game.events, "round_won")) == 1


@pytest.mark.parametrize(
    ("cards", "answers", "asked", "winner"),
    [
        ("Ant|Gnu|Fox", [], [], "Cara"),  # no reading beats 200
        ("Dog|Hen|Bee", [], [], "Cara"),  # 95 would, but is not plausible
        ("Ant|Gnu|Bee", [30, 10], ["Ben", "Asha"], "Cara"),
        ("Ant|Gnu|Bee", [90, 110], ["Ben", "Asha"], "Asha"),
        ("Ant|Gnu|Bee", [300], ["Ben"], "Ben"),  # after that, 110 would change nothing
    ],
)
def test_it_asks_the_likeliest_to_matter_first_and_no_more(cards, answers, asked, winner):
    game = Sitting(UNCHECKED, players=THREE)
    game.play(f"size|{cards}")
    for answer in answers:
        assert not named(game.events, "round_won")
        game.play(f"{game.last('value_due')['player']}: {answer}")
    assert [each["player"] for each in named(game.events, "value_due")] == asked
    assert game.last("round_won")["player"] == winner


def test_nothing_is_asked_or_shown_of_a_card_before_it_is_public():
    game = Touched(UNCHECKED)
    for line in ("Ant", "Bee"):
        game.play(line)
        assert "crop" not in str(scene(game.touch)) and not named(game.events, "value_due")
    assert game.said("size").endswith("I may have misread one. Asha, what is your Size?")
    (reading,) = scene(game.touch)["stage"]["readings"]
    assert (reading["player"], reading["value"]) == ("Asha", "10 m")
    game.press("value Asha 110")
    assert game.last("round_won")["player"] == "Asha"


def test_somebody_reads_for_a_computer():
    game = Sitting(UNCHECKED, computers=("Ben",))
    assert game.said("size|Bee|Ant").endswith("Somebody read out Ben's Size.")
    assert "Asha wins" in game.said("10")


@pytest.mark.parametrize(
    ("then", "kept", "scores"),
    [("yes", 110, 6), ("year", None, 6), ("Asha has 110|year", None, 6), ("no|10", 10, 4)],
)
def test_an_answer_settles_the_round_but_only_a_yes_changes_the_deck(then, kept, scores):
    game = Sitting(UNCHECKED)
    said = game.said("size|Ant|Bee|Asha: 110")
    assert "Asha wins" in said and said.endswith("really say one hundred and ten metres for Size?")
    game.play(then)
    assert game.table.game.figures_learnt().get(("Ant", "Size")) == kept
    assert game.scores["Asha"] == scores


@pytest.mark.parametrize("script", ["size 500|Dog|Fox", "size|Dog|Asha has 500|Fox"])
@pytest.mark.parametrize(
    ("reply", "winner", "kept"), [("yes", "Asha", 500), ("no", "Ben", None), ("500", "Asha", None)]
)
def test_a_read_out_that_differs_from_an_unchecked_figure_is_asked_about(
    script, reply, winner, kept
):
    game = Sitting(UNCHECKED)
    assert "Asha, does your card really say five hundred metres?" in game.said(script)
    assert not named(game.events, "round_won") and not named(game.events, "corrected")
    game.table.hear(reply.replace("500", "five hundred"))
    assert game.last("round_won")["player"] == winner
    assert game.table.game.figures_learnt().get(("Dog", "Size")) == kept


@pytest.mark.parametrize("late", ["Ben has 500", "Ben: 500", "Ben: size 500"])
def test_so_is_one_that_comes_after_the_verdict(late):
    game = Sitting(UNCHECKED)
    assert game.said(f"size|Fox|Dog|{late}").endswith("really say five hundred metres for Size?")


def test_a_figure_that_was_spoken_against_stays_unchecked_though_nobody_answers():
    game = Sitting(UNCHECKED)
    game.play("size|Fox|Dog|Ben has 500|wait 40")
    assert "really say" in game.said("Ben has 500")
    game.play("year")
    assert checked(game) == {"Fox"}


def test_a_read_out_that_agrees_saves_the_question():
    game = Sitting(UNCHECKED)
    assert game.said("size 10|Ant|Bee").endswith("Ben wins, with Bee: eighty metres.")
    assert checked(game) == {"Ant"}
    assert not game.play("Ben has 80") and checked(game) == {"Ant", "Bee"}


@pytest.mark.parametrize("script", ["size 500|Hen|Fox", "size|Hen|Fox|Asha has 500"])
def test_a_checked_figure_is_corrected_but_can_still_be_mended(script):
    game = Sitting(UNCHECKED)
    assert "Asha's card says seven metres. If not, say: Asha had" in game.said(script)
    assert (game.table.question, game.last("round_won")["player"]) == (None, "Ben")
    assert "Asha wins" in game.said("Asha had 500|yes")


def test_a_correction_asks_first_if_its_verdict_would_be_in_doubt():
    game = Sitting(UNCHECKED)
    game.play("size|Bee|Dog")
    assert [each["event"] for each in game.play("Ben had Ant")] == ["value_due"]
    assert "Asha, pass those cards to Ben." in game.said("Ben: 110")
    state = game.table.game
    game.resume()
    assert game.table.game == state


def test_the_page_takes_the_word_that_a_figure_is_right():
    game = Touched(UNCHECKED)
    game.play("size|Fox|Dog")
    readings = scene(game.touch)["stage"]["readings"]
    assert [each["value"] for each in readings] == ["200 m", "5 m"]
    game.press(readings[1]["right"])
    assert checked(game) == {"Dog"}
    game.press(readings[0]["wrong"], player="Asha", value="2")
    game.press("yes")
    assert (game.last("round_won")["player"], checked(game)) == ("Ben", {"Dog", "Fox"})


def test_a_game_saved_by_an_earlier_release_asks_about_any_figure_that_differs():
    game = Sitting(replace(AS_READ, by_picture=True), rules_version=3)
    assert game.said("size|Bee|Ant").endswith("Asha wins, with Bee: eighty metres.")
    assert "really say" in game.said("Ben has 110")


def test_a_clue_that_may_be_misread_says_so():
    for card, clue in (("Ant", "ten metres, if I read it right."), ("Bee", "eighty metres.")):
        game = Sitting(replace(UNCHECKED, clues=("Size",)), "guess")
        assert game.said(f"Ben shows {card}").endswith(clue)


@pytest.mark.slow
def test_no_planted_misreading_decides_a_round_unheard_unless_it_passes_for_checked():
    truth = {card.name: {"Size": card.values["Size"]} for card in AS_READ.cards}
    truth["Ant"] = {"Size": 110}
    every = UNCHECKED.with_rivals({("Hen", "Size"): (Rival(7, 1),)})
    counts = count_verdicts([(every, truth)], rounds=100, planted=0.2)
    assert counts.wrong and counts.doubts and (counts.silent, counts.left_wrong) == (0, 0)
    trusting = replace(AS_READ, by_picture=True)
    assert count_verdicts([(trusting, truth)], rounds=50, planted=0.2).silent
