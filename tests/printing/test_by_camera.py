"""Cards with a corner code are played beside those with a large one, and never mistaken."""

import pytest

from companion.demo.video import FRAMES_A_SECOND, Appearance, frames, held, laid
from companion.host.watching import CardWatcher
from companion.sight.choice import recogniser_for
from companion.sight.code_recogniser import CodeRecogniser
from companion.sight.codebook import LEAST_LIKENESS, Codebook, patterns_of
from scripts.benchmarks import faces, scenes
from tests.helpers import Sitting, named


@pytest.fixture(scope="module")
def cards():
    return {style: faces.printed(style, 4) for style in ("large-code", "picture")}


def rounds(deck, appearances, calls, players):
    game, eye = Sitting(deck, players=players), recogniser_for(deck)
    watcher = CardWatcher(game.table, "auto", lambda: None)
    for number, frame in enumerate(frames(appearances, appearances[-1].end)):
        if (t := number / FRAMES_A_SECOND) in calls:
            game.play("length")
        watcher.see(eye.look(frame, t), t)
    assert named(game.events, "refused") == []
    return [
        {play["player"]: deck.card(play["card"]).id for play in event["plays"]}
        for event in game.events
        if "plays" in event
    ]


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [0, 100, 200])
def test_both_kinds_are_seen_at_one_place_and_size(cards, degrees):
    old, new = (
        CodeRecogniser().look(
            next(frames([Appearance(each["TC1:SNAKE:3"], -1, 9, degrees=degrees)], 1)), 0
        )[0]
        for each in cards.values()
    )
    assert new.size == pytest.approx(old.size, rel=0.04)
    assert abs(new.centre - old.centre) < 0.1 * old.size


def test_a_new_card_held_further_off_than_an_old_one_is_not_background(cards, snakes):
    old, new = cards["large-code"]["TC1:SNAKE:3"], cards["picture"]["TC1:SNAKE:4"]
    shown = [held(old, 0.3, 1), Appearance(new, 1.5, 2.5, height=0.4, in_hand=True)]
    assert rounds(snakes, shown, [0], "Asha,Ben") == [{"Asha": "3", "Ben": "4"}]


def test_seats_are_learnt_from_a_mixed_round_and_hold_for_the_other_kind(cards, snakes):
    old, new = ([each[f"TC1:SNAKE:{n}"] for n in range(1, 7)] for each in cards.values())
    first = [
        laid(card, 0.3 + 0.4 * n, 2.2, n, 3) for n, card in enumerate([old[0], new[1], old[2]])
    ]
    second = [laid(new[5], 3.4, 5, 2, 3), laid(old[4], 3.8, 5, 1, 3), laid(new[3], 4.1, 5, 0, 3)]
    assert rounds(snakes, [*first, *second], [0, 3], "Asha,Ben,Cara") == [
        {"Asha": "1", "Ben": "2", "Cara": "3"},
        {"Asha": "4", "Ben": "5", "Cara": "6"},
    ]


@pytest.mark.slow
def test_blurred_codes_are_known_among_the_decks_own_and_never_taken_for_their_neighbours(cards):
    ours, neighbours = list(cards["picture"]), [f"TC1:SNAKE:{n}" for n in range(37, 77)]
    matched = unaided = 0
    for frame, there in scenes.scenes(cards["picture"], scenes.HARSH, 3):
        found, others = (
            {code.payload for code in CodeRecogniser(expected).look(frame, 0)}
            for expected in (ours, neighbours)
        )
        assert found | others <= there
        matched, unaided = matched + len(found), unaided + len(others)
    assert matched >= 15 > unaided


@pytest.mark.slow
def test_neither_another_decks_codes_nor_sham_ones_come_near_a_match(cards):
    ours = cards["picture"]
    real, sham = faces.guesses(ours, 1), faces.guesses(faces.with_sham_codes(ours), 1)
    assert faces.likest(real, list(ours)) > LEAST_LIKENESS
    assert faces.likest(real, faces.ANOTHER_DECK[:60]) < LEAST_LIKENESS - 0.05
    assert faces.likest(sham, list(ours)) < LEAST_LIKENESS - 0.05


def test_a_large_deck_matches_nothing_until_it_is_all_known():
    payloads = faces.NEIGHBOURS[:60]
    codebook, (pattern, _) = Codebook(payloads), patterns_of(payloads[0])
    assert codebook.match(pattern) is None
    assert (codebook.match(pattern) == pattern).all()
