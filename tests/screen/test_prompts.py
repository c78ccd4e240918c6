"""What the page offers and asks for fits the game, the moment and the devices."""

import random
import re

import pytest

from companion.games.page import Buzz
from companion.screen.captions import Captions
from companion.screen.panel import Panel
from tests.helpers import ANIMALS, FAMILIES, Sitting, companion
from tests.screen.test_touch import FOUR, HANDS, PACK, TEAMS, Touched

NEEDS_A_DEVICE = re.compile(r"(?i)\bsay\b|\bshow (me|your)\b|\bcamera\b")
REASSIGN = "That was someone else's card"
BOUGHT = {"deck": None, "categories": ["snakes-of-india"], "cards": 8}


@pytest.mark.parametrize(
    ("game", "options", "lines"),
    [
        ("classic", {}, "whose turn|size|pause|size|resume|undo"),
        ("trump", BOUGHT, "whose turn|length"),
        ("guess", {}, "whose turn|show Owl|next"),
        ("guess", BOUGHT, "whose turn|next"),
        ("hissteria", {}, "Asha shows Owl|whose turn"),
        ("hissteria", {"honour": True}, "whose turn|Ben: drop Fish|next"),
    ],
)
def test_with_no_camera_or_microphone_prompts_say_what_to_tap(screen, game, options, lines):
    screen.start(game, FOUR, **options)
    for line in lines.split("|"):
        screen.type(line)
        state = screen.messages()["state"]
        prompt = f"{state['game']['prompt']} {state['game']['hint']}"
        assert "tap" in prompt.lower()
        for text in (prompt, *(each["text"] for each in state["captions"])):
            assert not NEEDS_A_DEVICE.search(text)


def test_each_device_is_asked_for_while_it_works():
    table = Sitting(FAMILIES, "guess", FOUR).table
    table.narrator.taps_words = True
    assert "show your top card" in str(table.waiting_for)
    table.narrator.taps_cards, table.narrator.taps_words = True, False
    assert "tap your secret card" in str(table.waiting_for)
    table.type_line("pause")
    assert "Say resume" in str(table.waiting_for)


def test_a_refusal_or_a_nudge_is_resolved_by_a_move_made_in_silence():
    table, captions = Sitting(ANIMALS, "classic", "Asha,Ben,Cara").table, Captions()
    captions.follow(table)
    first, second = (card.name for card in ANIMALS.cards[:2])
    table.type_line("size")
    for passing, move in (("resume", f"show {first}"), ("whose turn", f"show {second}")):
        table.type_line(passing)
        assert not captions.lines[-1].get("resolved")
        table.type_line(move)
        assert captions.lines[-1]["resolved"]


def test_moves_are_offered_only_where_they_are_moves():
    assert "Recount" not in Touched(FAMILIES, "guess", "Asha", shuffle=1).labels("more")
    assert "Recount" in Touched(FAMILIES, "guess", FOUR).labels("more")
    game = Touched(ANIMALS)
    assert not {REASSIGN, "Undo the round"} & set(game.labels("more"))
    game.table.type_line(f"show {ANIMALS.cards[0].name}")
    assert {REASSIGN, "Undo the round"} <= set(game.labels("more"))
    assert "Skip" not in Touched(FAMILIES, "hissteria", **TEAMS).labels("more")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "game", "options", "opening"),
    [
        (ANIMALS, "classic", {}, "score"),
        (PACK, "trump", {}, "score"),
        (FAMILIES, "guess", {"players": FOUR}, "score"),
        (FAMILIES, "guess", {"players": "Asha", "shuffle": 1}, "score"),
        (FAMILIES, "hissteria", TEAMS, "score"),
        (FAMILIES, "hissteria", TEAMS, HANDS),
        (FAMILIES, "hissteria", {**TEAMS, "honour": True}, "Ben: drop Fish"),
    ],
)
def test_no_button_that_asks_nothing_is_refused(deck, game, options, opening):
    chance, sitting = random.Random(1), Touched(deck, game, **options)
    for line in opening.split("|"):
        sitting.table.type_line(line)
    for _ in range(80):
        plain = [
            button.id
            for button in Panel(sitting.table, sitting.touch.buzzers).buttons()
            if not button.asks
            and button.id not in ("undo", "EndGame")  # Undo keeps its place in the bar
            and not isinstance(button.act(), Buzz)
        ]
        if not plain:
            break
        assert sitting.press(pressed := chance.choice(plain)) == "made", pressed


@pytest.mark.slow
def test_the_terminal_lets_the_referee_draw_for_somebody_alone(home):
    done = companion("play", stdin="ours\nguess\nsnakes\n\nAsha\n\n\nquit\n")
    assert "I draw the cards" in done.stdout, done.stdout + done.stderr
