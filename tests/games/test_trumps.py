import pytest

from companion.base.messages import Wording
from companion.language.numbers import spoken_value
from tests.helpers import Sitting, named, small_deck

THREE = "Asha,Ben,Cara"
ASHA_WINS = "Asha: size | Asha shows Owl | Ben shows Ant"
DRAW = "Asha: size | Asha shows Cat | Ben shows Dog"
FOUR_CARDS = small_deck(Ant=(1, 1), Bee=(2, 2), Cat=(3, 3), Dog=(3, 4))


@pytest.mark.parametrize(
    ("dealer", "first", "counts"),
    [("Dev", "Asha", [3, 2, 2, 2]), ("Ben", "Cara", [2, 2, 3, 2])],
)
def test_the_deal_and_first_call_start_on_the_dealers_left(dealer, first, counts):
    game = Sitting(players="Asha,Ben,Cara,Dev", dealer=dealer)
    assert game.last("turn")["player"] == first
    assert list(game.scores.values()) == counts


def test_the_best_value_wins_and_calls_next():
    game = Sitting()
    assert game.kinds("Asha: size | Ben shows Owl | Asha shows Ant") == [
        "called",
        "round_won",
        "turn",
    ]
    assert game.last("round_won")["counts"] == {"Asha": 4, "Ben": 5}
    assert game.last("turn")["player"] == "Ben"


def test_lowest_wins_where_the_deck_says_so():
    said = Sitting().said("Asha: year | Asha shows Owl | Ben shows Cat")
    assert said == "Year. Ben wins, with Cat: the earliest, nineteen oh three."


def test_a_classic_draw_carries_the_category_with_no_new_call():
    game = Sitting()
    assert game.kinds(DRAW) == ["called", "round_drawn"]
    assert game.kinds("Asha: year") == ["refused"]
    assert game.kinds("Asha shows Ant | Ben shows Owl") == ["round_won", "turn"]
    assert game.scores == {"Asha": 3, "Ben": 6}


def test_after_a_trump_draw_the_same_caller_chooses_again():
    game = Sitting(game="trump")
    assert game.kinds(DRAW) == ["called", "round_drawn", "turn"]
    game.play("Asha: year | Asha shows Ant | Ben shows Owl")
    assert game.scores == {"Asha": 7, "Ben": 2}


def test_a_tie_lower_down_is_no_draw():
    game = Sitting(players=THREE)
    game.play(f"{DRAW} | Cara shows Owl")
    assert game.last("round_won")["player"] == "Cara"


def test_no_value_loses_and_no_values_draw():
    assert "round_drawn" in Sitting().kinds("size | Asha shows Gnu | Ben shows Hen")
    assert "Ben wins" in Sitting().said("size | Asha shows Gnu | Ben shows Ant")


def test_a_draw_that_leaves_one_player_gives_them_the_centre_even_after_time():
    game = Sitting(FOUR_CARDS, players=THREE, seconds=10)
    kinds = game.kinds("size | wait 11 | Asha shows Ant | Ben shows Cat | Cara shows Dog")
    assert kinds == ["called", "round_drawn", "game_over"]
    assert game.last("round_drawn")["counts"] == {"Asha": 1, "Ben": 0, "Cara": 0}
    assert game.last("game_over")["scores"] == {"Asha": 4, "Ben": 0, "Cara": 0}


def test_a_draw_that_leaves_nobody_is_shared_by_those_who_tied():
    game = Sitting(FOUR_CARDS, players="Asha,Ben,Cara,Dev")
    game.play("size | Asha shows Ant | Ben shows Cat | Cara shows Bee | Dev shows Dog")
    assert game.last("game_over")["winners"] == ("Ben", "Dev")


def test_the_call_passes_left_when_a_draw_puts_the_caller_out():
    game = Sitting(game="trump", players=THREE)
    game.play(f"recount Asha 1, Ben 4, Cara 4 | {DRAW} | Cara shows Ant")
    assert game.last("player_out")["player"] == "Asha"
    assert game.last("turn")["player"] == "Ben"
    assert game.kinds("Asha shows Owl") == ["refused"]


def test_only_the_open_stage_names_a_card_shown_early():
    assert (
        Sitting(open_stage=True).said("Asha shows Owl") == "Asha has Owl. Ben, declare your card."
    )
    events = Sitting().play("Asha shows Owl | Asha shows Ant | Ben shows Owl | undo | help | score")
    assert "Owl" not in str(events)
    assert "Ant" not in str(events)


def test_misread_values_are_corrected_and_the_card_counts():
    game = Sitting()
    events = game.play("Asha: size 10 | Ben: size 4 | Asha shows Ant | Ben shows Bee")
    assert [(e["player"], e["value"]) for e in named(events, "corrected")] == [
        ("Asha", 1),
        ("Ben", 2),
    ]
    assert game.last("round_won")["player"] == "Ben"


def test_reading_out_a_value_is_no_call_no_refusal_and_no_step():
    game = Sitting()
    game.play("Asha: size 9 | Asha shows Owl")
    assert game.play("Ben: size 1 | Ben: 1 | Ben: one metre") == []
    game.play("undo")
    assert game.table.game.view().shown == ()


def test_a_value_read_out_just_after_the_verdict_is_let_be():
    game = Sitting()
    game.play("Asha shows Ant | Ben shows Owl | Asha: size 1")
    game.table.hear("size nine")
    assert game.play("Asha: size 1") == []
    assert len(named(game.events, "called")) == 1
    game.play("wait 4")
    game.table.hear("size nine")
    assert game.last("called")["player"] == "Ben"


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("score", "Ben: size"),
        ("Asha: size", "Asha: year"),
        ("Asha shows Owl", "Asha shows Ant"),
        ("Asha shows Owl", "Ben shows Owl"),
        ("score", "Asha shows Owl; Ant"),
        (ASHA_WINS, "Asha shows Owl"),
        (ASHA_WINS, "Ben shows Ant"),
        (DRAW, "Asha shows Cat"),
        ("pause", "Asha: size"),
        ("pause", "Asha shows Owl"),
        ("pause", "pause"),
        ("score", "resume"),
        ("score", "undo"),
        ("Asha: size", "undo 2"),
        ("Asha: size", "undo 0"),
        ("score", "allow it"),
        ("score", "that was Ben's"),
        ("score", "recount Asha 9, Ben 9"),
        ("score", "recount Asha 0, Ben 0"),
        ("score", "Zed: size"),
        ("score", "Asha shows Unicorn"),
        ("score", "fiddlesticks"),
    ],
)
def test_a_refused_move_changes_nothing(before, line):
    game = Sitting()
    game.play(before)
    state = game.table.game
    assert [event["event"] for event in game.play(line)] == ["refused"]
    assert game.table.game is state


def test_the_same_card_shown_twice_counts_once():
    game = Sitting()
    game.play("Asha shows Owl")
    assert game.play("Asha shows Owl") == []


def test_allow_it_swaps_the_card_and_changes_no_count():
    game = Sitting()
    game.play(f"{ASHA_WINS} | Asha: size | Ben shows Owl | Asha shows Bee | allow it")
    assert game.scores == {"Asha": 5, "Ben": 4}
    assert game.kinds("Asha shows Owl") == ["refused"]


def test_after_allow_it_either_card_that_could_have_been_on_top_still_can():
    for card in ("Ant", "Cat"):
        game = Sitting(FOUR_CARDS)
        game.play("size | Asha shows Cat | Ben shows Ant")
        game.play("recount Asha 1, Ben 3 | size | Asha shows Cat | Ben shows Ant")
        game.play("size | Ben shows Bee | Asha shows Dog | allow it")
        assert game.scores == {"Asha": 3, "Ben": 1}
        assert game.kinds(f"Asha shows {card}") == []


def test_a_won_batch_comes_up_in_any_order():
    for card in ("Cat", "Ant"):
        game = Sitting(FOUR_CARDS)
        game.play("size | Asha shows Cat | Ben shows Ant | size | Asha shows Bee | Ben shows Dog")
        assert game.kinds(f"Asha shows {card}") == []


def test_that_was_bens_mends_a_mix_up_before_or_after_the_verdict():
    early = Sitting()
    early.play("size | Owl | that was Ben's | Ant")
    assert early.scores == {"Asha": 4, "Ben": 5}
    late = Sitting()
    late.play("size | Owl | Ant | that was Asha's")
    assert late.scores == {"Asha": 4, "Ben": 5}
    assert "Asha wins" in late.said("undo")
    assert late.scores == {"Asha": 6, "Ben": 3}


def test_that_was_bens_can_mean_a_card_just_refused():
    game = Sitting()
    game.play("Asha shows Owl | Asha shows Ant | that was Ben's | size")
    assert game.last("round_won")["player"] == "Asha"


def test_skip_sends_every_top_card_to_the_centre_seen_or_not():
    game = Sitting()
    assert game.kinds("size | Asha shows Owl | skip") == ["called", "turn"]
    assert game.kinds("Ben shows Owl") == ["refused"]
    game.play("year | Asha shows Ant | Ben shows Bee")
    assert game.scores == {"Asha": 7, "Ben": 2}


def test_a_player_who_leaves_takes_their_cards_and_holds_nobody_up():
    game = Sitting(players=THREE)
    assert game.kinds("Asha leaves") == ["turn"]
    assert game.kinds("Cara leaves") == ["game_over"]
    assert game.last("game_over")["scores"] == {"Asha": 0, "Ben": 3, "Cara": 0}
    assert Sitting(players=THREE).kinds(f"{ASHA_WINS} | Cara leaves") == [
        "called",
        "round_won",
        "turn",
    ]


def test_a_recount_asks_each_player_and_forgets_the_order():
    game = Sitting()
    game.play(ASHA_WINS)
    assert game.said("recount") == "Asha, how many cards have you got?"
    assert "1 card missing" in game.said("four | 4")
    assert game.scores == {"Asha": 4, "Ben": 4}
    assert game.kinds("Ben shows Owl") == []


def test_undo_says_which_cards_go_back():
    game = Sitting()
    game.play(f"{DRAW} | Asha shows Owl | Ben shows Ant")
    assert game.said("undo") == (
        "Undone. Ben takes back Ant. Owl stays down. 2 cards back to the centre. Ben, your card."
    )
    game.play("undo round | undo round")
    assert game.scores == {"Asha": 5, "Ben": 4}
    assert game.events[-1]["event"] == "turn"


def test_end_game_shares_equal_scores():
    game = Sitting(FOUR_CARDS)
    game.play("end game")
    assert game.last("game_over")["winners"] == ("Asha", "Ben")
    assert game.play("size") == []


@pytest.mark.slow
def test_a_verdict_is_shortened_by_its_length_in_the_language_that_it_is_worded_in(pseudo):
    deck = small_deck(Ant=(1, 1), Bee=(2, 2), Cat=(3, 3), Anaconda=(777, 4))
    game = Sitting(deck)
    assert "Anaconda: seven hundred and seventy seven." in game.said("size|Anaconda|Ant")
    words = game.table.narrator.say(next(game.table.happened())[1], ())
    with_unit = spoken_value(deck.categories[0], 777)
    assert Wording(pseudo)(with_unit) in Wording(pseudo)(words)
