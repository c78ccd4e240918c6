"""Whether a misread figure ever decides a round unheard, in whole games with learnt packs.

Players answer truly, and object when they hear their own figure said wrongly. They read nothing out
unasked. Every game begins with the pack as it was learnt, and ends once it has gone round twice.
"""

import itertools
import math
import random
import re
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.decks.model import Category, Deck, Rival
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.setup import Setup
from companion.language.numbers import spoken_value
from companion.referee.phrasebook import Phrasebook
from companion.referee.table import Outcome, Table
from companion.storage.journal import Journal

Truth = Mapping[str, Mapping[str, float | None]]  # by card and category. None is a card's blank.
Record = dict[str, Any]

_PLAYERS = ("Asha", "Ben", "Cara", "Dev")


@dataclass
class VerdictCounts:
    rounds: int = 0
    unchecked: int = 0  # rounds whose verdict rested on an unchecked figure
    wrong: int = 0  # as first announced
    silent: int = 0  # of those: a misread figure was neither said nor asked about
    left_wrong: int = 0  # after the players' objections
    doubts: int = 0  # questions about figures that had been read
    unread: int = 0  # and about those that had not

    @property
    def questions_a_round(self) -> float:
        return (self.doubts + self.unread) / self.rounds


def count_verdicts(
    packs: Sequence[tuple[Deck, Truth]], rounds: int = 5000, planted: float = 0.0, seed: int = 0
) -> VerdictCounts:
    """Plays until that many rounds are judged. Cards and figures with no truth are not.

    A `planted` share of the figures is misread anew for each game, with no rival to warn of it.
    """
    chance, counts = random.Random(seed), VerdictCounts()
    labelled = [(_labelled(deck, truth), truth) for deck, truth in packs]
    playable = [(deck, truth) for deck, truth in labelled if deck.cards[1:] and deck.categories]
    if not playable:
        raise ValueError("No pack has two cards with a true figure in the same category.")
    phrasebooks: dict[tuple[int, Setup], Phrasebook] = {}
    with closing(Journal(Path(":memory:"))) as journal:
        for number, (deck, truth) in itertools.cycle(enumerate(playable)):
            if counts.rounds >= rounds:
                break
            players = _PLAYERS[: chance.randint(2, min(len(_PLAYERS), len(deck.cards)))]
            setup = Setup(chance.choice(["classic", "trump"]), players, players[-1])
            saved = journal.begin(_misread(deck, planted, chance), setup)
            table = Table(journal, saved, phrasebooks.get((number, setup)))
            phrasebooks[number, setup] = table.phrasebook
            _Players(table, truth, chance).play(counts, rounds)
    return counts


def _labelled(deck: Deck, truth: Truth) -> Deck:
    """The deck's labelled cards, in the categories in which at least two can be compared."""
    cards = tuple(card for card in deck.cards if card.name in truth)
    known = (c for c in deck.categories if sum(c.label in truth[each.name] for each in cards) > 1)
    return replace(deck, cards=cards, categories=tuple(known))


def _misread(deck: Deck, share: float, chance: random.Random) -> Deck:
    """The deck with digits lost or gained. A figure that passed for checked still does."""
    cards = []
    for card in deck.cards:
        values, unchecked = dict(card.values), dict(card.unchecked)
        for label, value in card.values.items():
            if value and value > 0 and chance.random() < share:
                first = 10 ** math.floor(math.log10(value))
                slips = value % first, value + 10 * first, 10 * value + 1
                values[label] = slip = round(chance.choice(slips), 6)
                unchecked |= {label: (Rival(slip, 1.0),)} if label in unchecked else {}
        cards.append(replace(card, values=values, unchecked=unchecked))
    return replace(deck, cards=tuple(cards))


class _Players:
    """People with real piles, who know the referee only by what it announces."""

    def __init__(self, table: Table, truth: Truth, chance: random.Random) -> None:
        self._table, self._truth, self._chance = table, truth, chance
        self._heard: list[Record] = []
        table.audiences.append(lambda batch: self._heard.extend(a.record() for a in batch))
        table.open()
        pack = iter(chance.sample([card.name for card in table.deck.cards], len(table.deck.cards)))
        dealt = table.setup.dealt(len(table.deck.cards))
        self._piles = {player: deque(itertools.islice(pack, n)) for player, n in dealt.items()}
        self._centre: list[str] = []

    def play(self, counts: VerdictCounts, most: int) -> None:
        table = self._table
        for _ in range(2 * len(table.deck.cards) // len(self._piles)):
            if table.game.result or counts.rounds >= most:
                return
            self._heard.clear()
            if not (label := table.game.view().category):
                table.request(mv.Call(label := self._chance.choice(table.deck.categories).label))
            cards = {player: pile.popleft() for player, pile in self._piles.items() if pile}
            verdict = self._round(table.deck.category(label), cards, counts)
            self._centre += cards.values()
            if winner := verdict.get("player"):
                self._piles[winner] += self._centre
                self._centre = []

    def _round(self, category: Category, cards: dict[str, str], counts: VerdictCounts) -> Record:
        table, label = self._table, category.label
        true = {
            player: self._truth[card].get(label, table.deck.card(card).values[label])
            for player, card in cards.items()
        }
        for player, card in cards.items():
            table.request(mv.Show((card,), player))
            self._answer(true)
        first, questions = self._verdict, [e for e in self._heard if e["event"] == "value_due"]
        asked = {player for player in cards for each in questions if player in each["say"]}
        misread = {
            play["player"]: _is_said(first["say"], play["player"], category, play["value"])
            for play in first["plays"]
            if not _same(play["value"], true[play["player"]])
        }
        for player in filter(misread.get, misread):
            table.request(mv.Value(true[player], player))
            self._answer(true)
        if all(label in self._truth[card] for card in cards.values()):
            best = category.best(true.values())
            leaders = [player for player, value in true.items() if _same(value, best)]
            winner = None if leaders[1:] else leaders[0]
            is_wrong = first.get("player") != winner
            counts.rounds += 1
            counts.unchecked += any(play["unchecked"] for play in first["plays"])
            counts.wrong += is_wrong
            counts.silent += is_wrong and not all(said or p in asked for p, said in misread.items())
            counts.left_wrong += self._verdict.get("player") != winner
            counts.unread += (unread := sum(each["why"] == "unread" for each in questions))
            counts.doubts += len(questions) - unread
        return self._verdict

    def _answer(self, true: Mapping[str, float | None]) -> None:
        """Answers until nothing is asked. Having told the truth, they say yes to "really?"."""
        table = self._table
        while table.question or table.game.view().pending:
            asking = next(
                e for e in reversed(self._heard) if e["event"] in ("value_due", "question")
            )
            player = asking.get("player")
            answer = mv.Value(true[player], player) if player else rq.Answer(True)
            if table.request(answer) is Outcome.REFUSED and not table.question:
                raise RuntimeError(f"A true answer was refused: {self._heard[-2:]}")

    @property
    def _verdict(self) -> Record:
        return [each for each in self._heard if each["event"] in ("round_won", "round_drawn")][-1]


def _is_said(words: str, player: str, category: Category, value: float | None) -> bool:
    """Whether a verdict's words give this figure whole, as that player's or as the one drawn on."""
    ways = ["nothing"]
    if value is not None:
        ways = [str(spoken_value(category, value, with_unit=unit)) for unit in (True, False)]
    lead = rf"{player}( had)?|{player} wins, .*:( ranked| rated| the \w+,)?|A draw, at"
    return bool(re.search(rf"({lead}) ({'|'.join(map(re.escape, ways))})[,.]", words))


def _same(value: float | None, other: float | None) -> bool:
    return value == other if value is None or other is None else math.isclose(value, other)
