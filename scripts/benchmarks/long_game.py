"""Plays as many honest rounds as it is told, and prints what a round costs early and late."""

import json
import sys
import time
from collections import deque
from contextlib import closing
from pathlib import Path
from statistics import median

from companion.decks.library import find_deck
from companion.decks.model import Card
from companion.games.setup import Setup
from companion.referee.table import Table
from companion.storage.journal import Journal
from scripts.benchmarks import usage

ROUNDS = (50, 5000)
LONG_UNDO = 14_400  # steps: 4,800 whole rounds
_ROUNDS_TIMED = 40


class _Players:
    """They call so that whoever is behind wins, and so the game never ends."""

    def __init__(self, table: Table) -> None:
        self._table, cards = table, table.deck.cards
        self._piles = dict(
            zip(table.setup.players, (deque(cards[::2]), deque(cards[1::2])), strict=True)
        )

    def next_round(self) -> list[str]:
        behind, ahead = sorted(self._piles, key=lambda player: len(self._piles[player]))
        tops = {player: pile.popleft() for player, pile in self._piles.items()}
        margins = {
            c.label: _value(tops[behind], c.label) - _value(tops[ahead], c.label)
            for c in self._table.deck.categories
        }
        label = max((each for each in margins if margins[each]), key=lambda each: margins[each])
        self._piles[behind if margins[label] > 0 else ahead] += tops.values()
        return [label, *(f"{player} shows {card.name}" for player, card in tops.items())]


def _value(card: Card, label: str) -> float:
    return card.values[label] or 0.0


def _timed(table: Table, lines: list[str]) -> float:
    start = time.process_time()
    for line in lines:
        table.type_line(line)
    return (time.process_time() - start) / len(lines)


def play(rounds: int) -> list[dict[str, float]]:
    with closing(Journal()) as journal:
        setup = Setup("classic", ("Asha", "Ben"), "Ben")
        table = Table(journal, journal.begin(find_deck("snakes"), setup))
        table.open()
        players, found, moves, undos = _Players(table), [], [], []
        for number in range(1, rounds + 1):
            lines = players.next_round()
            scores, move = table.game.view().scores, _timed(table, lines)
            assert table.game.view().scores != scores, f"round {number} had no winner"
            if any(0 <= last - number < _ROUNDS_TIMED for last in ROUNDS):
                moves.append(move)
                undos.append(_timed(table, ["undo"]))
                table.type_line(lines[-1])
            if number in ROUNDS:
                memory = usage.megabytes(Path("/proc/self"))
                found.append({"move": median(moves), "undo": median(undos), "megabytes": memory})
                moves, undos = [], []
    return found


if __name__ == "__main__":
    print(json.dumps(play(int(sys.argv[1]))))
