"""Remarks are true, do not repeat, and survive undo, corrections and resuming."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from companion.decks.unlisted import unlisted_deck
from companion.games import moves as mv
from tests.helpers import ANIMALS, FAMILIES, Sitting, named, small_deck

LADDER = small_deck(**{f"C{n}": (10 * n, 1900 + 10 * n) for n in range(1, 21)}, Near=(199, 1))
WITH_FACTS = replace(
    ANIMALS, cards=tuple(replace(c, facts=(f"It is number {c.id}.",)) for c in ANIMALS.cards)
)


def rounds(*pairs):
    return " | ".join(f"size | Asha shows {a} | Ben shows {b}" for a, b in pairs)


def remarks(events):
    return [(each["kind"], each["say"]) for each in named(events, "remark")]


@pytest.mark.parametrize(
    ("pairs", "kind", "words"),
    [
        ([("C20", "C5")], "best_card", "best in the whole pack"),
        ([("C19", "Near")], "upset", "Few cards can beat C19"),
        ([("C2", "C1")], "upset", "surprise win for C2"),
        ([("Near", "C19")], None, None),
        ([("C9", "C1"), ("C10", "C2"), ("C11", "C3")], "streak", "3 in a row for Asha"),
        ([("C9", "C1"), ("C2", "C10"), ("C3", "C11")], "new_leader", "Ben takes the lead"),
    ],
)
def test_each_remark_comes_when_it_is_true(pairs, kind, words):
    found = remarks(Sitting(LADDER).play(rounds(*pairs)))
    assert [each[0] for each in found] == [kind] * bool(kind)
    assert not kind or words in found[0][1]


def test_a_close_call_a_big_centre_and_a_last_card():
    pack = unlisted_deck(["Size"], 8)
    assert remarks(Sitting(pack).play("size|100|99")) == [
        ("close_call", "Only just! So close, Ben.")
    ]
    found = remarks(Sitting(pack).play("size|1|1|2|2|3|3|1|5"))
    assert [kind for kind, _ in found] == ["big_centre", "last_card"]
    assert "4 cards" in found[0][1]


def played_out(deck, seed, *, level="lively", troubled=False):
    """With `troubled`, moves are also undone, and the game is resumed."""
    chance, trouble, game = (
        random.Random(seed),
        random.Random(seed),
        Sitting(deck, "trump", "A,B,C"),
    )
    while not game.table.game.result and len(game.events) < 500:
        game.table.commentator.level = level
        view = game.table.game.view()
        moves = [mv.Show((card.name,), view.awaiting[0]) for card in deck.cards]
        moves = moves if view.category else [mv.Call(each.label) for each in deck.categories]
        chance.shuffle(moves)
        game.table.request(move := next(filter(game.table.game.accepts, moves)))
        if troubled and not game.table.game.result and trouble.random() < 0.1:
            heard = len(game.events)
            game.play("undo")
            game.resume()
            game.table.request(move)
            del game.events[heard:]
    return game.events


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_remarks_vary_follow_verdicts_and_are_the_same_on_replay(snakes, seed):
    events = played_out(snakes, seed)
    found, verdicts = remarks(events), named(events, "round_won") + named(events, "round_drawn")
    assert len(verdicts) / 10 < len(found) < len(verdicts) * 0.6
    assert all(one[0] != following[0] for one, following in pairwise(found))
    assert events == played_out(snakes, seed, troubled=True)
    unremarked = [each for each in events if each["event"] != "remark"]
    assert unremarked[1:] == played_out(snakes, seed, level="quiet")[1 : len(unremarked)]
    labels = [name.lower() for each in snakes.categories for name in each.names]
    assert not any(label in words.lower() for _, words in found for label in labels)


def test_a_corrected_round_counts_once_and_for_its_true_winner():
    game = Sitting(unlisted_deck(["Size"], 30))
    game.play("size|9|1|size|9|1|size|1|9|Asha had 20")
    assert "Asha's 3 wins in a row" in game.said("end game")


def test_a_round_that_is_undone_and_played_again_does_not_repeat_its_remark():
    game = Sitting(LADDER)
    assert len(remarks(game.play(rounds(("C20", "C5")) + "|undo|Ben shows C6"))) == 1


def test_teach_gives_one_fact_the_first_time_that_a_card_wins():
    game = Sitting(WITH_FACTS)
    game.play("teach mode | recount Asha 2, Ben 7")
    game.play(rounds(("Owl", "Ant"), ("Eel", "Bee")))
    game.resume()
    game.play("teach | " + rounds(("Owl", "Cat")))
    facts = [words for kind, words in remarks(game.events) if kind == "fact"]
    assert facts == ["Owl is number 9.", "Eel is number 5."]
    assert len(named(game.events, "round_won")) == 3


def test_a_game_ends_with_every_score_and_a_highlight():
    game = Sitting(LADDER, players="Asha,Ben,Cara")
    game.play("size | Asha shows C20 | Ben shows C5 | Cara shows C6")
    assert game.said("end game") == (
        "Game over. Asha wins the game, with 9 cards. Ben has 6 and Cara has 6. "
        "The highlight: Asha's unbeatable C20."
    )


def test_guess_and_hissteria_have_remarks_of_their_own(snakes):
    events = Sitting(snakes, "guess").play("show King Cobra | king cobra")
    assert remarks(events) == [("early_guess", "From just 1 clue!")]
    game = Sitting(FAMILIES, "hissteria", "A,B,C,D", teams=("A+C", "B+D"))
    game.play("A shows Owl;Cod;Ant|B shows Hen;Eel;Bee|C shows Emu;Ray;Fly|D shows Jay;Koi;Tick")
    events = game.play("A can I have the Owl|C can I have the Emu|C can I have the Ray")
    assert remarks(events) == [("streak", "That is 3 in a row for D!")]


def test_the_open_stage_asks_each_player_in_turn():
    game = Sitting(players="Asha,Ben,Cara", open_stage=True)
    assert game.events[-1]["say"] == "Asha, declare your card."
    assert game.said("show Owl | show Ant | show Bee") == (
        "Asha has Owl. Ben, declare your card. Ben has Ant. Cara, declare your card. "
        "Cara has Bee. Asha, your call."
    )
    game = Sitting(unlisted_deck(["Size"], 30), open_stage=True)
    assert game.said("size|1|9").endswith("Declare your cards: Ben, then Asha. Then Ben calls.")


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ("2 m|150 cm", "Asha wins, with two metres against one hundred and fifty centimetres."),
        ("2 m|1 m", "Asha wins, with two."),
        ("7|7", "A draw, at seven."),
    ],
)
def test_the_values_that_decide_a_bought_packs_round_are_heard(values, said):
    assert said in Sitting(unlisted_deck(["Size"], 30)).said(f"size|{values}")
