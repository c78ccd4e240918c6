"""Whole random games, played with real piles that the referee never sees."""

import random
from collections import deque

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import Sitting, named, small_deck

NAMES = ("Asha", "Ben", "Cara", "Dev", "Esha", "Finn")
seeds = st.integers(0, 10**9)
pytestmark = pytest.mark.slow


def random_sitting(chance, **options):
    players = NAMES[: chance.randint(2, 6)]
    values = [None, 1, 2, 3, 4]
    cards = {f"Card {n}": chance.choices(values, k=2) for n in range(chance.randint(6, 16))}
    game = chance.choice(["classic", "trump"])
    dealer = chance.choice(players)
    return Sitting(small_deck(**cards), game, ",".join(players), dealer=dealer, **options)


def random_line(chance, sitting):
    """Mostly sense, with every kind of slip and intervention mixed in."""
    game = sitting.table.game
    player, card = chance.choice(game.setup.players), chance.choice(game.deck.cards).name
    view = game.view()
    if chance.random() < 0.6:
        if view.awaiting and (view.category or chance.random() < 0.3):
            player = chance.choice(view.awaiting)
            return f"{player} shows {chance.choice(game.piles.held[player][0])}"
        return f"{view.turn}: {chance.choice(['size', 'year'])} {chance.choice(['', '3'])}"
    lines = {
        f"{player} shows {card}": 6, f"{player} shows {card} | allow it": 6, f"{player}: 2": 2,
        f"that was {player}'s": 3, "skip": 2, f"{player} leaves": 0.5, "undo": 3, "undo 3": 1,
        "undo round": 1, f"recount {player} {chance.randint(0, 3)}": 1, "wait 7": 2, card: 2,
    }  # fmt: skip
    return chance.choices(list(lines), list(lines.values()))[0]


@settings(max_examples=150)
@given(seeds)
def test_honest_games_get_the_verdicts_that_the_real_piles_give(seed):
    chance = random.Random(seed)
    sitting = random_sitting(chance)
    deck, setup = sitting.table.deck, sitting.table.setup
    seats = setup.seats_after(setup.dealer)
    shuffled = chance.sample(deck.cards, len(deck.cards))
    piles = {p: deque(shuffled[seat :: len(seats)]) for seat, p in enumerate(seats)}
    caller, carried, centre = seats[0], None, []
    for _ in range(60):
        label = carried or chance.choice(["Size", "Year"])
        tops = {player: pile.popleft() for player, pile in piles.items() if pile}
        lines = [f"{player} shows {card.name}" for player, card in tops.items()]
        lines += [] if carried else [f"{caller}: {label}"]
        chance.shuffle(lines)
        if skipped := chance.random() < 0.15:
            lines[-1] = "skip"
        events = sitting.play(" | ".join(lines))
        assert not named(events, "refused")

        values = {p: card.values[label] for p, card in tops.items()}
        known = [value for value in values.values() if value is not None]
        best = (max if label == "Size" else min)(known, default=None)
        leaders = [p for p in tops if skipped or values[p] == best]
        centre += tops.values()
        if len(leaders) == 1:
            caller, carried = leaders[0], None
            piles[caller] += chance.sample(centre, len(centre))
            centre = []
            assert named(events, "round_won")[0]["player"] == caller
        else:
            carried = label if setup.game == "classic" and not skipped else None
            assert named(events, "round_skipped" if skipped else "round_drawn")[0]["centre"] == len(
                centre
            )
        holders = [p for p in setup.seats_from(caller) if piles[p]]
        if len(holders) < 2:
            assert set(sitting.last("game_over")["winners"]) == set(holders or leaders)
            return
        caller = holders[0]
        assert sitting.scores == {player: len(pile) for player, pile in piles.items()}
        assert [e["player"] for e in named(events, "turn")] == ([] if carried else [caller])


@settings(max_examples=120)
@given(seeds)
def test_cards_are_conserved_and_undo_is_exact(seed):
    chance = random.Random(seed)
    sitting = random_sitting(chance)
    table = sitting.table
    for _ in range(70):
        line, before = random_line(chance, sitting), table.game
        events = sitting.play(line)
        piles = table.game.piles
        held = [card for pile in piles.held.values() for batch in pile for card in batch]
        assert sorted([*held, *piles.centre, *piles.aside]) == sorted(
            c.name for c in table.deck.cards
        )
        if table.game.result:
            return
        if (
            events
            and table.game is not before
            and not line.startswith("undo")
            and not any(mark in line for mark in ":|")
        ):
            after = table.game
            sitting.play("undo")
            assert table.game is before
            sitting.play(line)
            assert table.game == after or "that was" in line


@settings(max_examples=60)
@given(seeds)
def test_replay_equals_play(seed):
    chance = random.Random(seed)
    sitting = random_sitting(chance, seconds=chance.choice([None, 40]), turn_seconds=10)
    for _ in range(50):
        sitting.play(random_line(chance, sitting))
        if sitting.table.game.result:
            return
        if chance.random() < 0.2:
            game, clock, announced = sitting.table.game, sitting.table.clock, len(sitting.events)
            sitting.resume()
            assert (sitting.table.game, sitting.table.clock) == (game, clock)
            assert {e["event"] for e in sitting.events[announced:]} <= {
                "started",
                "turn",
                "waiting",
            }
