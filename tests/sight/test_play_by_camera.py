"""Frames made from the printed cards, through the real decoder to the real table."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import segno

from companion.demo.video import FRAMES_A_SECOND, Appearance, fanned, frames, held, laid
from companion.host.watching import CardWatcher
from companion.sight.choice import recogniser_for
from tests.helpers import Sitting, named

KING, KRAIT, BOA, RACER = "King Cobra", "Common Krait", "Red Sand Boa", "Banded Racer"
SIX = "Asha,Ben,Cara,Dev,Esha,Finn"


@pytest.fixture
def film(snakes):
    def play(appearances, lines, players="Asha,Ben", layout="auto", size=(1280, 720), **setup):
        game, eye, lines = (
            Sitting(snakes, players=players, **setup),
            recogniser_for(snakes),
            dict(lines),
        )
        game.beeps = []
        watcher = CardWatcher(game.table, layout, lambda: game.beeps.append(1))
        seconds = max([*(each.end for each in appearances if each.end < 99), *lines]) + 0.2
        for number, frame in enumerate(frames(appearances, seconds, size)):
            t = number / FRAMES_A_SECOND
            for due in [due for due in lines if due <= t]:
                game.play(lines.pop(due))
            watcher.see(eye.look(frame, t), t)
        ended = [event for event in game.events if "plays" in event]
        game.rounds = [{p["player"]: p["card"] for p in event["plays"]} for event in ended]
        game.refusals = named(game.events, "refused")
        return game

    return play


def code_picture(text):
    modules = np.array(list(segno.make_qr(text).matrix_iter(scale=8, border=4)), np.uint8)
    return cv2.cvtColor(255 - 255 * modules, cv2.COLOR_GRAY2BGR)


@pytest.mark.slow
def test_held_cards_go_in_seat_order_from_the_caller_with_a_beep_each(film, pictures):
    order = [KRAIT, KING, BOA, RACER]
    cards = [held(pictures[name], 0.5 + 1.3 * n) for n, name in enumerate(order)]
    game = film(cards, {0: "length", 2.9: "length"})
    assert game.rounds == [{"Asha": KRAIT, "Ben": KING}, {"Ben": BOA, "Asha": RACER}]
    assert len(game.beeps) == 4


def test_cards_in_the_background_are_not_played(film, pictures):
    from_the_start = Appearance(pictures[BOA], -1, 99, -0.6 + 0.2j, 0.3)
    spare_print = Appearance(pictures[KING], -1, 99, -0.6 - 0.25j, 0.25)
    put_down_later = Appearance(pictures[RACER], 1.5, 99, 0.7 + 0.2j, 0.25)
    cards = [held(pictures[KRAIT], 1), held(pictures[KING], 4)]
    game = film([from_the_start, spare_print, put_down_later, *cards], {0: "length"})
    assert game.rounds == [{"Asha": KRAIT, "Ben": KING}]
    assert len(game.beeps) == 2


@pytest.mark.slow
def test_a_card_left_in_view_counts_once_even_if_a_hand_hides_it_for_a_while(film, pictures):
    hand = np.full_like(pictures[KING], 120)
    cards = [held(pictures[KRAIT], 0.5), held(pictures[KING], 2, 6)]
    covers = [replace(held(hand, at, long), height=0.9) for at, long in ((3, 0.6), (4.5, 2))]
    game = film([*cards, *covers], {0: "length"})
    assert (len(game.rounds), len(game.beeps), game.refusals) == (1, 2, [])


@pytest.mark.slow
def test_the_same_card_can_come_up_again_next_round(film, pictures):
    order = {0.5: KING, 1.8: KRAIT, 4: KING, 5.3: BOA}
    cards = [held(pictures[name], start) for start, name in order.items()]
    game = film(cards, {0: "recount Asha 1, Ben 35 | length", 3.2: "length"})
    assert game.rounds == [{"Asha": KING, "Ben": KRAIT}, {"Asha": KING, "Ben": BOA}]


@pytest.mark.slow
def test_a_card_out_of_order_is_refused_until_allowed(film, pictures):
    order = {0.5: KING, 1.8: KRAIT, 4: KING, 5.5: BOA}
    cards = [held(pictures[name], start) for start, name in order.items()]
    game = film(cards, {0: "length", 3.2: "length", 5.3: "allow it"})
    assert (len(game.refusals), len(game.rounds)) == (1, 2)


def test_a_foreign_code_gets_one_remark_and_changes_nothing(film, pictures):
    menu, other = code_picture("https://example.org/menu"), code_picture("TC1:FOOT:3")
    game = film([held(menu, 0.5), held(other, 2), held(menu, 3.5)], {0: "length"})
    assert [event["other_deck"] for event in named(game.events, "foreign_code")] == [False, True]
    assert (game.table.game.view().shown, game.refusals, game.beeps) == ((), [], [])


@pytest.mark.slow
def test_six_seats_are_learnt_overhead_and_then_any_order_will_do(film, pictures, snakes):
    names, players = [card.name for card in snakes.cards], SIX.split(",")
    first = [laid(pictures[names[seat]], 0.5 + 0.5 * seat, 4.2, seat, 6) for seat in range(6)]
    starts = [6.5, 5.5, 5.5, 6, 5.5, 6.2]
    second = [laid(pictures[names[6 + s]], starts[s], 7.5, s, 6) for s in range(6)]
    in_the_middle = Appearance(pictures[names[20]], 5, 99, 0j, 0.24)
    game = film(
        [*first, *second, in_the_middle], {0: "length", 5: "length"}, SIX, size=(1920, 1080)
    )
    assert game.rounds == [dict(zip(players, names[n : n + 6], strict=True)) for n in (0, 6)]
    assert game.refusals == []


def test_cards_laid_at_one_instant_go_clockwise_from_the_near_edge(film, pictures):
    cards = [laid(pictures[name], 0.5, 2, seat, 3) for seat, name in enumerate([KING, KRAIT, BOA])]
    game = film(cards, {0: "length"}, "Asha,Ben,Cara")
    assert game.rounds == [{"Asha": KING, "Ben": KRAIT, "Cara": BOA}]


def test_a_first_card_laid_before_the_camera_started_still_counts(film, pictures):
    cards = [laid(pictures[KING], -1, 2.5, 0, 2), laid(pictures[KRAIT], 1, 2.5, 1, 2)]
    assert film(cards, {0: "length"}).rounds == [{"Asha": KING, "Ben": KRAIT}]


def test_mending_a_mix_up_mends_the_seats(film, pictures):
    first = [laid(pictures[KRAIT], 0.5, 2.5, 1, 2), laid(pictures[KING], 1.2, 2.5, 0, 2)]
    second = [laid(pictures[BOA], 4, 5.5, 1, 2), laid(pictures[RACER], 4.5, 5.5, 0, 2)]
    game = film([*first, *second], {0: "length", 3.8: "that was Asha's | length"})
    assert game.rounds[1:] == [{"Asha": KING, "Ben": KRAIT}, {"Asha": RACER, "Ben": BOA}]


@pytest.mark.slow
def test_two_cards_held_side_by_side_are_not_taken_for_seats(film, pictures):
    together = [
        replace(held(pictures[KRAIT], 0.5, 2), place=-0.4),
        replace(held(pictures[KING], 1.3), place=0.4),
    ]
    later = [replace(held(pictures[BOA], 3.5), place=-0.4), held(pictures[RACER], 5)]
    game = film([*together, *later], {0: "length", 3: "length"})
    assert game.rounds[1] == {"Ben": BOA, "Asha": RACER}


def test_cards_tidied_during_a_pause_are_ignored(film, pictures):
    game = film([held(pictures[KING], 0.5)], {0: "pause", 2: "resume"})
    assert (game.table.game.view().shown, game.refusals) == ((), [])


def test_a_guessed_card_can_be_shown_to_all_before_the_next_is_read(film, pictures):
    cards = [held(pictures[KING], 0.5), held(pictures[KING], 3), held(pictures[BOA], 4.5)]
    game = film(cards, {2: KING, 6: BOA}, game="guess")
    assert (game.scores, game.refusals) == ({"Asha": 10, "Ben": 10}, [])


HISSTERIA = {"game": "hissteria", "players": "Asha,Ben,Cara,Dev", "teams": ("Asha+Cara", "Ben+Dev")}


@pytest.mark.slow
def test_a_hand_with_a_card_too_many_is_noticed_and_not_passed_on(film, pictures, snakes):
    hand = [pictures[card.name] for card in snakes.cards[:10]]
    game = film(
        [held(hand[0], 0.5), *fanned(hand[1:5], 2), *fanned(hand[5:], 4)], {0: "score"}, **HISSTERIA
    )
    assert {event["player"] for event in named(game.events, "cards_shown")} == {"Asha"}
    assert ["should have 9 cards" in refusal["reason"] for refusal in game.refusals] == [True]


def test_a_hand_can_be_shown_again(film, pictures):
    hand = [pictures[KING], pictures[BOA]]
    game = film([*fanned(hand, 0.3), *fanned(hand, 3)], {2.2: "Asha shows again"}, **HISSTERIA)
    assert game.table.game.view("Asha").hand == (KING, BOA)
    assert (len(game.beeps), game.refusals) == (4, [])


def test_an_honour_drop_is_judged_by_the_cards_that_each_player_shows(film, pictures, snakes):
    pythons = [pictures[name] for name in snakes.cards_of("Pythons")]
    cards = [*fanned(pythons[:2], 0.5), held(pythons[2], 3.5)]
    game = film(cards, {0: "Asha: drop pythons", 2.5: "next | next"}, honour=True, **HISSTERIA)
    assert game.scores == {"Asha+Cara": 0, "Ben+Dev": 15}
    assert game.table.game.view().held == {"Asha": 7, "Ben": 8, "Cara": 9, "Dev": 9}


def test_codes_as_small_as_stickers_can_be_held_up(film, pictures):
    cards = [
        replace(held(pictures[name], 0.5 + 1.5 * n), height=0.25)
        for n, name in enumerate([KING, BOA])
    ]
    assert film(cards, {0: "length"}).rounds == [{"Asha": KING, "Ben": BOA}]
