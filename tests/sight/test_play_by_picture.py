"""Video of cards with no codes, through the real recogniser to the real table."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.decks.model import CardSet
from companion.demo.made_up_packs import made_up_pack
from companion.demo.video import FRAMES_A_SECOND, Appearance, fanned, held, laid
from companion.host.watching import CardWatcher
from companion.sight.choice import recogniser_for
from companion.sight.sightings import UNKNOWN
from scripts.benchmarks.footage import HD, as_learnt, footage, write_footage
from scripts.benchmarks.pack_designs import DESIGNS
from scripts.benchmarks.pack_views import deck_of, save_deck
from tests.helpers import Sitting, companion, json_lines, named

PACK = made_up_pack(DESIGNS["quartet"], 13)
NAMES, CARDS = [card.name for card in PACK.cards], [card.picture for card in PACK.cards]
STRANGER = CARDS[12]
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def learnt(tmp_path_factory):
    """Twelve cards in three sets, and their folder."""
    folder, deck = tmp_path_factory.mktemp("learnt") / "racers", deck_of(PACK)
    sets = tuple(CardSet(name, 10) for name in ("Reds", "Greens", "Blues"))
    cards = tuple(replace(card, set=sets[n // 4].name) for n, card in enumerate(deck.cards[:12]))
    deck = replace(deck, cards=cards, sets=sets, clues=("Power", "Year"))
    return save_deck(folder, deck, as_learnt(CARDS[:12])), folder


@pytest.fixture
def film(learnt):
    def play(appearances, lines, players="Asha,Ben", **setup):
        game, lines = Sitting(learnt[0], players=players, **setup), dict(lines)
        recogniser, watcher = recogniser_for(*learnt), CardWatcher(game.table, "auto", lambda: None)
        seconds = max([*(each.end for each in appearances if each.end < 99), *lines]) + 0.2
        game.seen = set()
        for number, shot in enumerate(footage(appearances, seconds, HD)):
            t = number / FRAMES_A_SECOND
            for due in [due for due in lines if due <= t]:
                game.play(lines.pop(due))
            watcher.see(seen := recogniser.look(shot.picture, t), t)
            game.seen |= {each.payload for each in seen}
        ended = [event for event in game.events if "plays" in event]
        game.rounds = [{p["player"]: p["card"] for p in event["plays"]} for event in ended]
        game.refusals = named(game.events, "refused")
        return game

    return play


def fastest(*cards):
    return max(cards, key=lambda card: PACK.cards[card].values["Top speed"])


def test_a_game_is_played_from_a_video_of_held_cards(learnt, tmp_path):
    write_footage(tmp_path / "game.avi", [held(CARDS[3], 1), held(CARDS[8], 2.3, degrees=175)], 3.6)
    (tmp_path / "calls.txt").write_text("top speed\nwait 4\n")
    events = json_lines(
        companion(
            *("play", "--game", "classic", "--deck", learnt[1], "--players", "Asha,Ben", "--json"),
            *(
                "--dealer",
                "Ben",
                "--camera",
                tmp_path / "game.avi",
                "--script",
                tmp_path / "calls.txt",
            ),
        )
    )
    (won,) = named(events, "round_won")
    assert [play["card"] for play in won["plays"]] == [NAMES[3], NAMES[8]]
    assert won["player"] == {3: "Asha", 8: "Ben"}[fastest(3, 8)]


def test_seats_are_learnt_overhead_and_then_any_order_will_do(film):
    first = [laid(CARDS[seat], 0.5 + 0.5 * seat, 2.8, seat, 3) for seat in range(3)]
    second = [laid(CARDS[3 + s], start, 5.2, s, 3) for s, start in enumerate([4.2, 3.6, 3.6])]
    game = film([*first, *second], {0: "top speed", 3.2: "power"}, "Asha,Ben,Cara")
    players = ("Asha", "Ben", "Cara")
    assert game.rounds == [dict(zip(players, NAMES[n : n + 3], strict=True)) for n in (0, 3)]
    assert (game.refusals, UNKNOWN in game.seen) == ([], False)


def test_a_card_laid_exactly_on_another_is_a_new_card(film):
    pile = [laid(CARDS[0], 0.5, 99, 0, 2), laid(CARDS[1], 1.5, 2.6, 0, 2)]
    assert film(pile, {0: "top speed"}).rounds == [{"Asha": NAMES[0], "Ben": NAMES[1]}]


def test_a_card_out_of_pile_order_is_refused(film):
    order = {0.5: 0, 1.7: 1, 4: fastest(0, 1)}
    cards = [held(CARDS[card], start, 1.1) for start, card in order.items()]
    game = film(cards, {0: "top speed", 3.3: "power"})
    assert (len(game.rounds), len(game.refusals)) == (1, 1)


def test_a_secret_card_is_read_for_guess_and_never_spoken(film):
    game = film([held(CARDS[5], 0.5)], {2: NAMES[5]}, game="guess")
    before = game.events[: game.events.index(named(game.events, "guessed")[0])]
    assert named(before, "clue") and NAMES[5] not in str(before)
    assert max(game.scores.values()) > 0


def test_a_hand_of_hissteria_is_read_three_cards_at_once(film):
    hands = [*fanned(CARDS[:3], 0.5, 1.3), *fanned(CARDS[3:6], 2.2, 1.3)]
    teams = ("Asha+Cara", "Ben+Dev")
    game = film(hands, {0: "score"}, "Asha,Ben,Cara,Dev", game="hissteria", teams=teams)
    shown = [event["player"] for event in named(game.events, "cards_shown")]
    assert (shown, game.refusals) == (["Asha"] * 3 + ["Ben"] * 3, [])


def test_a_card_that_was_never_learnt_is_unknown_and_a_code_is_still_read(film, pictures):
    game = film([held(STRANGER, 0.5, 1.6), held(pictures["King Cobra"], 2.3, 0.9)], {0: "power"})
    assert game.seen == {UNKNOWN, "TC1:SNAKE:3"}


def spoilt(how):
    card = CARDS[2].copy()
    if how == "blurred":
        return cv2.GaussianBlur(card, (0, 0), 11)
    if how == "glaring":
        glare = cv2.circle(np.zeros_like(card), (310, 380), 300, (255,) * 3, -1)
        return cv2.add(card, cv2.blur(glare, (99, 99)))
    card[:520] = PACK.title_card[380:900] if how == "under a card" else (110, 140, 190)
    return card


@pytest.mark.parametrize("how", ["blurred", "glaring", "under a card", "under a hand"])
def test_a_learnt_card_that_is_hard_to_see_is_never_unknown(film, learnt, how):
    game = film([Appearance(spoilt(how), -1, 1.5, height=0.6)], {0: "power"})
    assert game.seen <= {learnt[0].payload(learnt[0].cards[2])}
