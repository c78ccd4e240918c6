"""Slips in Classic and Trump, and how they are mended."""

import random
from collections import deque

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.decks.unlisted import unlisted_deck
from companion.screen.scene import scene
from companion.storage.archive import Archive
from tests.games.test_trumps_properties import random_sitting
from tests.helpers import Sitting, companion, json_lines, named, small_deck
from tests.screen.test_touch import Touched

PACK = unlisted_deck(["Speed", "Price:low"], 30)
THREE = "Asha,Ben,Cara"
FOUR_CARDS = small_deck(Ant=(1, 1), Bee=(2, 2), Cat=(3, 3), Dog=(4, 4))


def button(game, name):
    return next(each for each in game.touch.offered() if each["id"] == name)


def test_a_winner_named_later_settles_a_new_round_and_at_once_corrects_the_last():
    game = Sitting(PACK, players="Mia,Leo")
    game.play("speed|Mia wins" + "|wait 30|Mia wins" * 3)
    assert game.scores == {"Mia": 19, "Leo": 11}
    game.play("wait 300|Leo wins")
    assert game.scores == {"Mia": 18, "Leo": 12}
    assert game.said("wait 9|Mia wins") == (
        "Correction to round 5. Mia wins. Leo, pass those cards to Mia. Mia, your call."
    )
    assert game.scores == {"Mia": 20, "Leo": 10}
    game.play("speed|Leo wins")
    assert game.scores == {"Mia": 19, "Leo": 11}


@pytest.mark.parametrize("by_touch", [True, False])
def test_a_value_corrected_after_the_next_call_changes_the_round_that_it_was_in(by_touch):
    game = Touched(PACK)
    game.play("speed 50|6|price")
    if by_touch:
        prompts = button(game, "Value correction=True")["asks"][1]["prompts"]
        assert str(prompts["Ben"]) == "Round 1: Ben's Speed was 6. What should it be?"
        game.press("Value correction=True", player="Ben", value="60")
    else:
        game.play("Ben had 60")
    assert game.scores == {"Asha": 14, "Ben": 16}
    assert "Round 2 starts again" in game.last("round_won")["say"]
    assert (game.last("turn")["player"], game.table.game.view().category) == ("Ben", None)


def test_a_correction_that_changes_no_winner_leaves_the_next_round_as_it_was():
    game = Sitting(PACK)
    assert "Asha still wins" in game.said("speed 50|6|price 3|Ben had 7")
    game.play("2")
    assert game.last("round_won")["say"] == "Ben wins, with the lowest: two."


@pytest.mark.parametrize("by_touch", [True, False])
def test_naming_the_winner_of_a_drawn_round_plays_no_extra_round(by_touch):
    game = Touched(PACK, players=THREE)
    game.play("speed 50|50|10")
    game.press("Declare round 1", player="Ben") if by_touch else game.play("Ben wins")
    assert game.scores == {"Asha": 9, "Ben": 12, "Cara": 9}


def test_a_correction_can_be_undone_alone_or_with_its_round():
    game = Sitting(PACK)
    game.play("speed 1|2|speed 50|6|Asha had 60|Asha had 70")
    assert "The correction to round 2 is off. Asha wins, with sixty." in game.said("undo")
    game.play("undo round")
    assert (game.scores, game.table.game.view().category) == ({"Asha": 14, "Ben": 16}, None)


def test_a_round_settled_without_values_cannot_be_judged_by_one():
    game = Sitting(PACK)
    assert game.kinds("speed|Asha wins|Ben had 5")[-1] == "refused"


def test_undo_says_which_cards_stay_down():
    game = Sitting(players=THREE)
    game.play("size|Owl|Ant|Bee")
    assert game.said("undo") == (
        "Undone. Cara takes back Bee. Owl and Ant stay down. Cara, your card."
    )


@pytest.mark.parametrize("mending", ["undo|Ben shows Dog", "Ben had the dog", "touch"])
def test_a_slip_on_the_last_card_can_be_mended(mending, tmp_path):
    game = Touched(FOUR_CARDS, path=tmp_path / "journal", seconds=60)
    game.play("size|Asha shows Cat|wait 60|Ben shows Ant")
    assert game.last("game_over")["winners"] == ("Asha",)
    assert "Correct a card" in [str(each["label"]) for each in scene(game.touch)["mendings"]]
    if mending == "touch":
        game.press("Amend card", player="Ben", cards="Dog")
    else:
        game.play(mending)
    archive = Archive(tmp_path / "journal")
    assert archive.summary(1).result["winners"] == ["Ben"]
    assert [each["player"] for each in archive.verdicts(1)] == ["Ben"]


def test_in_a_script_lines_after_the_end_stay_ignored():
    flags = ("--game", "classic", "--deck", "snakes", "--players", "Asha,Ben", "--script", "-")
    events = json_lines(companion("play", *flags, "--json", stdin="Ben leaves\nundo\nscore\n"))
    assert events[-1]["event"] == "game_over"


def test_what_would_end_the_game_is_confirmed():
    game = Touched()
    assert "end the game" in str(button(game, "Leave")["confirm"])
    game.play("recount|9|0")
    assert not game.table.game.result
    game.play("no|recount|9|0|yes")
    assert game.last("game_over")["winners"] == ("Asha",)


def test_the_clock_and_the_turn_stop_for_a_recount_which_a_pause_allows():
    game = Touched(seconds=30, turn_seconds=10)
    game.play("recount|wait 100|4|wait 100|5|pause")
    assert (game.table.clock.played, game.count("turn_passed")) == (0, 0)
    game.press("StartRecount")
    game.play("3|6")
    assert (game.scores, game.table.clock.paused) == ({"Asha": 3, "Ben": 6}, True)


@pytest.mark.parametrize(
    ("name", "value", "counts"), [("count", "12", [12, 12, 12]), ("count Ben", "11", [12, 11, 13])]
)
def test_counts_that_do_not_add_up_are_kept_to_be_mended(snakes, name, value, counts):
    game = Touched(snakes, players=THREE)
    game.play("recount|12|12")
    assert game.press("count", value="13") == "refused"
    assert game.press(name, value=value) == "made"
    assert list(game.last("recounted")["counts"].values()) == counts


def test_undo_in_a_recount_takes_back_a_count_and_never_a_verdict():
    game = Sitting()
    game.play("size|Owl|Ant|recount|2|undo|undo|recount|2|undo|5|4")
    assert (game.scores, named(game.events, "undone")) == ({"Asha": 5, "Ben": 4}, [])


def test_a_card_that_is_found_again_does_not_come_out_of_the_centre():
    game = Sitting()
    game.play("size|Cat|Dog|recount Asha 3, Ben 3|recount Asha 4, Ben 3")
    assert [(e["centre"], e["missing"]) for e in named(game.events, "recounted")] == [
        (2, 1),
        (2, 0),
    ]


def test_with_an_equal_deal_the_cards_left_over_go_to_the_first_winner():
    game = Sitting(extras=(("equal_deal", True),))
    assert "1 card to the centre" in game.last("started")["say"]
    assert game.scores == {"Asha": 4, "Ben": 4}
    game.play("size|Ant|Owl")
    assert game.scores == {"Asha": 3, "Ben": 6}


def test_the_referee_says_which_way_a_bought_packs_categories_win():
    assert Sitting(PACK).last("started")["say"].endswith("Lowest wins in Price.")


def standing(game):
    view = game.table.game.view()
    return view.scores, view.centre, view.turn, view.category, view.round, game.table.game.result


@pytest.mark.slow
@settings(max_examples=60)
@given(st.integers(0, 10**9))
def test_a_bought_pack_mended_in_any_order_equals_one_played_with_no_slip(seed):
    chance = random.Random(seed)
    options = {"game": chance.choice(["classic", "trump"]), "players": THREE}
    clean, mended = (Sitting(unlisted_deck(["Speed"], 12), **options) for _ in range(2))
    while not clean.table.game.result and clean.table.game.round < 12:
        view = clean.table.game.view()
        values = {player: chance.randint(1, 4) for player in view.awaiting}
        call = [] if view.category else ["speed"]
        clean.play("|".join([*call, *map(str, values.values())]))
        slips = {player: chance.choice([v, chance.randint(1, 4)]) for player, v in values.items()}
        mended.play("|".join([*call, *map(str, slips.values())]))
        detours = ["speed", "Asha had 9|undo", "Ben won the last round|undo", "wait 60", "score"]
        for player in chance.sample(list(values), len(values)):
            state = mended.table.game
            detour = chance.choice(detours if not state.result else ["score"])
            if named(mended.play(detour.split("|")[0]), "amended"):
                mended.play("undo")
                assert mended.table.game is state
            mended.play(f"{player} had {values[player]}")
            view = mended.table.game.view()
            assert sum(view.scores.values()) + view.centre == 12
        if not clean.table.game.result and not clean.table.game.view().category:
            for each in (clean, mended):
                each.play("speed")
        assert standing(mended) == standing(clean)
    if not mended.table.game.result:
        state = mended.table.game
        mended.resume()
        assert mended.table.game == state


@pytest.mark.slow
@settings(max_examples=60)
@given(st.integers(0, 10**9))
def test_printed_cards_mended_in_any_way_equal_those_played_with_no_slip(seed):
    chance = random.Random(seed)
    clean, mended = (random_sitting(random.Random(seed)) for _ in range(2))
    deck, setup = clean.table.deck, clean.table.setup
    seats, cards = setup.seats_after(setup.dealer), chance.sample(deck.cards, len(deck.cards))
    piles = {player: deque(cards[seat :: len(seats)]) for seat, player in enumerate(seats)}
    centre = []
    while not clean.table.game.result and clean.table.game.round < 15:
        view = clean.table.game.view()
        tops = {player: piles[player].popleft() for player in view.awaiting}
        call = [] if view.category else [chance.choice(["size", "year"])]
        shows = [f"{player} shows {card.name}" for player, card in tops.items()]
        clean.play("|".join([*call, *shows]))
        *_, last = tops
        mended.play("|".join([*call, *shows[:-1]]))
        before = mended.table.game
        mended.play(f"{last} shows {chance.choice(deck.cards).name}")
        ways = [f"undo|{shows[-1]}", "|".join(["undo round", *call, *shows])]
        if mended.table.game is before:  # the slip could not have been on top
            mended.play(shows[-1])
        else:
            mended.play(chance.choice([*ways, f"{last} had {tops[last].name}"]))
        assert standing(mended) == standing(clean)
        assert mended.table.game.piles == clean.table.game.piles
        centre += tops.values()
        if not clean.table.game.piles.centre:
            piles[clean.table.game.caller] += centre
            centre = []


def test_history_keeps_the_last_round_when_a_correction_settles_the_one_under_way(tmp_path):
    game = Sitting(PACK, path=tmp_path / "journal")
    game.play("speed 5|3|speed 4|change round 2 to a draw")
    verdicts = Archive(tmp_path / "journal").verdicts(1)
    assert [each["event"] for each in verdicts] == ["round_won", "round_drawn"]
