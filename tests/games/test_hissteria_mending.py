"""What honour play refuses as impossible, and how slips in Hissteria are put right."""

import pytest

from tests.games.test_hissteria import FOUR, HANDS, THEM, US, checked, honour, show
from tests.helpers import (
    FAMILIES,
    SHARED,
    Sitting,
    companion,
    json_lines,
    named,
    needs_shared_data,
)

DEV_TAKES_OWL = "Asha, can I have the Owl | yes"


def dealt():
    return Sitting(FAMILIES, "hissteria", FOUR, teams=(US, THEM))


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("Cara, can I have the Owl", "yes", "I saw Dev take Owl, so Cara cannot have it."),
        ("Ben: drop birds", "Ben shows Owl", "I saw Dev take Owl, so Ben cannot have it."),
        ("Ben: drop birds", "show Owl; Hen", "I saw Dev take Owl, so Ben cannot have it."),
        ("Ben: drop birds | show Owl", "that was Ben's", "I saw Dev take Owl"),
        ("Dev: drop fish", "show Cod; Eel; Ray; Koi", "Dev has only 4 cards, counting Owl."),
        ("Dev leaves | Asha, can I have the Owl", "yes", "Owl left the game with Dev."),
        ("Dev leaves | Ben: drop birds", "show Owl", "Owl left the game with Dev."),
        ("Ben: drop birds | show Hen | next", "show Hen", "Ben has shown Hen."),
    ],
)
def test_what_the_table_has_seen_to_be_impossible_is_refused(before, line, reason):
    game = honour()
    assert "refused" not in game.kinds(f"{DEV_TAKES_OWL} | {before}")
    state = game.table.game
    assert game.said(line).startswith(reason)
    assert game.table.game is state


def test_a_player_whose_every_card_is_known_can_give_no_other():
    game = honour()
    game.play(f"recount Asha 4, Ben 4, Cara 3, Dev 1 | {DEV_TAKES_OWL} | Cara, can I have the Emu")
    game.play("no | Dev, can I have the Jay | yes | Dev, can I have the Hen")
    assert game.said("yes").startswith("Dev has only 1 card, counting Owl.")
    assert game.kinds("no") == ["asked", "turn"]
    assert not named(game.events, "foul")


@pytest.mark.slow
@needs_shared_data
def test_the_reported_game_is_refused_and_calls_no_foul():
    faults = SHARED / "faults"
    flags = ["--game", "hissteria", "--honour", "--deck", faults / "mini", "--players", FOUR]
    events = json_lines(companion("play", *flags, "--script", faults / "honour.txt", "--json"))
    assert named(events, "refused")[0]["reason"].startswith("Dev has only 3 cards, counting Lion")
    assert named(events, "foul") == named(events, "set_dropped") == []


def test_a_set_that_nobody_shows_is_not_complete_though_it_could_have_left():
    game = honour()
    game.play("recount Asha 2, Ben 3, Cara 2, Dev 5 | Dev leaves | Asha: drop birds")
    assert "Nobody has shown Owl, Hen, Emu or Jay." in game.said("next | next | next")
    assert game.said("skip").startswith("The drop of Birds is off.")
    assert game.scores == {US: 0, THEM: 0}


def test_cards_known_to_have_left_are_not_waited_for_and_a_whole_set_scores_nothing():
    game = honour()
    game.play(f"{DEV_TAKES_OWL} | Dev leaves | Cara: drop birds | show Hen; Emu; Jay")
    assert game.scores == {US: 25, THEM: 0}
    game = honour()
    for target, card in (("Asha", "Owl"), ("Asha", "Hen"), ("Cara", "Emu"), ("Cara", "Jay")):
        game.play(f"{target}, can I have the {card} | yes")
    game.play("Dev leaves | Ben leaves")
    assert game.last("game_over")["scores"] == {US: 25, THEM: 0}


def test_a_drop_lists_what_has_been_shown_and_one_player_can_show_again():
    game = honour()
    game.play("Ben: drop birds | show Owl; Hen | next | show Emu")
    assert game.said("what is left") == (
        "Ben has shown Owl and Hen. Dev has shown Emu. Still to find: Jay."
    )
    assert game.said("Ben shows again").startswith(
        "I have forgotten 2 cards shown for Ben. Ben, show your Birds"
    )
    assert game.said("undo").startswith("Undone. I count 2 cards for Ben again. Ben has shown Owl")


def test_a_correction_of_a_drop_says_what_it_overrules_and_so_does_its_undo():
    game = honour()
    game.play("Asha, can I have the Owl | no | Ben: drop birds | Ben shows Owl; Hen")
    assert "Foul: Dev" in game.said("Cara shows Emu; Jay")
    assert game.said("that was Dev's").startswith(
        "Correction: those 2 cards are Dev's, not Cara's. I judge Birds again. "
        "Dev's foul over Birds is off. Birds: complete! 25 points to Ben's team."
    )
    said = game.said("undo")
    assert "Foul: Dev" in said and "25 points to Asha's team" in said and "go back" not in said
    assert game.scores == {US: 25, THEM: 0}
    assert game.kinds("that was Cara's") == ["refused"]
    said = game.said("undo")
    assert "Those points are off." in said and "Dev's foul over Birds is off." in said


def test_undoing_the_round_takes_a_corrected_drop_back_whole():
    game = honour()
    before = game.table.game
    game.play("Ben: drop birds | Ben shows Owl; Hen | Cara shows Emu; Jay | that was Dev's")
    assert game.said("undo round").count("Birds") == 1
    assert game.table.game == before


def test_the_cards_that_ended_the_game_can_be_given_to_another_player():
    game = honour()
    game.play("Asha: drop fish | show Cod; Eel; Ray | Dev shows Koi")
    game.play("recount Asha 1, Ben 3, Cara 3, Dev 1 | Ben: drop birds | show Owl; Hen; Emu")
    game.play("Dev shows Jay")
    ended = game.last("game_over")
    assert ended["scores"] == {US: 15, THEM: 35}
    assert game.kinds("that was Asha's") == ["set_dropped", "turn"]
    assert game.kinds("undo") == ["set_dropped", "game_over"]
    assert game.last("game_over") == ended


def test_a_card_too_many_costs_nobody_else_their_hand():
    game = dealt()
    game.play("Asha shows Owl; Hen; Cod")
    assert game.said("Ben shows Emu; Eel; Ant; Bee").endswith("that is more. Check them.")
    assert game.said("Ben shows Bee | Ben shows Emu; Eel; Ant").endswith("Ben shows again.")
    assert game.said("show again").endswith("Ben, show me 3 cards, to me alone.")
    game.play(show({player: HANDS[player] for player in ("Ben", "Cara", "Dev")}))
    assert game.table.game.holders == checked().table.game.holders


SLIPPED = HANDS | {"Cara": HANDS["Cara"].replace("Bee", "Owl")}


@pytest.mark.parametrize(
    "mending",
    [
        show({"Cara": HANDS["Cara"]}),
        f"Cara shows again | {show({'Cara': HANDS['Cara']})}",
        show(SLIPPED | {"Cara": HANDS["Cara"]}),
        f"{show(SLIPPED)} | {show(HANDS)}",
        "|".join(f"show {card}" for p in ("Asha", "Ben", "Cara") for card in HANDS[p].split()),
    ],
)
def test_hands_that_clash_are_shown_again_until_they_add_up(mending):
    game = dealt()
    assert game.said(show(SLIPPED)).endswith(
        "The hands do not add up. I will look at them again until they do. "
        "Asha, show me 3 cards, to me alone."
    )
    assert game.kinds("Asha, can I have the Owl") == ["refused"]
    game.resume()
    assert game.kinds(mending).count("turn") == 1
    assert game.table.game.holders == checked().table.game.holders


def test_a_clash_leaves_with_the_player_who_made_it():
    game = dealt()
    game.play(show(SLIPPED))
    assert game.kinds("Cara leaves") == ["turn"]
    assert game.table.game.holders["Owl"] == "Asha"


def test_two_hands_can_be_mended_in_play_with_the_turn_kept():
    game = checked(HANDS | {"Asha": "Owl Hen Eel", "Ben": "Emu Cod Ant"})
    game.play("Cara, can I have the Owl | Asha shows again | Ben shows again")
    game.play("Asha shows Owl; Hen; Cod | Ben shows Emu; Eel; Ant")
    assert game.last("turn")["player"] == "Cara"
    game.play("Ben, can I have the Eel")
    assert game.last("asked")["given"]
