"""First games with packs that were never seen, through `companion play --deck new` and pictures."""

import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from companion.demo.photos import Shot
from scripts.benchmarks import pack_views
from scripts.benchmarks.footage import FULL_HD, HD
from scripts.benchmarks.samples import Sample, scanned

WAYS = "held up to a phone", "laid under a phone", "held up to a 720p webcam"
_STILL = 3200, 1800  # the part of a photo that has the shape of the video
_PLAYERS = "Asha", "Ben"
_FIRST_ROUNDS, _ROUNDS = 6, 12
_MOST_QUESTIONS = 8  # in a round, after which it is given up

Event = dict[str, Any]


@dataclass
class Result:
    counts: Counter[str] = field(default_factory=Counter)
    mistakes: list[str] = field(default_factory=list)


class _Referee:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def say(self, line: str) -> list[Event]:
        """The line's events. The answer to "time" marks their end."""
        assert self._process.stdin
        assert self._process.stdout
        print(line, "time", sep="\n", file=self._process.stdin, flush=True)
        events = []
        for event in map(json.loads, iter(self._process.stdout.readline, "")):
            events.append(event)
            if event["event"] in ("time", "game_over"):
                return events
        raise RuntimeError(f"The referee stopped at: {line}")


@contextmanager
def _referee(home: str) -> Iterator[_Referee]:
    command = [sys.executable, "-m", "companion", "play", "--game", "trump", "--deck", "new"]
    command += ["--players", ",".join(_PLAYERS), "--script", "-", "--json"]
    apart, pipe = os.environ | {"COMPANION_HOME": home}, subprocess.PIPE
    streams: dict[str, Any] = {"stdin": pipe, "stdout": pipe, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=apart, text=True, **streams) as process:
        yield _Referee(process)
        process.kill()


def played(pack: Path, way: str, deal: int = 0) -> Result:
    """A game with the pack's labelled cards, whose number the referee is not told."""
    seed = zlib.crc32(f"{pack.name} {way} {deal}".encode()) % 10_000
    with tempfile.TemporaryDirectory() as home, _referee(home) as referee:
        return _Game(referee, [c for c in scanned(pack) if c.name], way, seed, Path(home)).play()


class _Game:
    """Players who call by the printed label, read nothing out unasked, and obey each verdict."""

    def __init__(
        self, referee: _Referee, cards: Sequence[Sample], way: str, seed: int, folder: Path
    ) -> None:
        self._referee, self._way, self._folder = referee, way, folder
        self._chance, self._result = np.random.default_rng(seed), Result()
        order = [cards[n] for n in self._chance.permutation(len(cards))]
        self._piles = {p: deque(order[n :: len(_PLAYERS)]) for n, p in enumerate(_PLAYERS)}
        self._met: set[Sample] = set()

    def play(self) -> Result:
        caller, centre, counts = _PLAYERS[0], list[Sample](), self._result.counts
        for number in range(_ROUNDS):
            order = sorted(_PLAYERS, key=lambda player: player != caller)
            cards = {player: self._piles[player].popleft() for player in order}
            labels = [n for n in cards[caller].values if all(_has(c, n) for c in cards.values())]
            if not labels:
                break
            label = labels[self._chance.integers(len(labels))]
            events = self._round(cards, label)
            part = "first" if number < _FIRST_ROUNDS else "later"
            asked = [each for each in events if each["event"] == "value_due"]
            counts.update({"rounds": 1, f"{part} rounds": 1, f"{part} asked": len(asked)})
            if not (verdict := self._judge(events, cards, label)):
                break
            centre += cards.values()
            if winner := verdict.get("player"):
                self._piles[winner] += centre
                caller, centre = winner, []
            if events[-1]["event"] == "game_over" or not all(self._piles.values()):
                break
        held = {player: len(pile) for player, pile in self._piles.items()}
        if counts["later rounds"] > 1 and verdict:
            counts.update({"games past the deal": 1, "counted rightly": verdict["counts"] == held})
        return self._result

    def _round(self, cards: dict[str, Sample], label: str) -> list[Event]:
        caller, *others = cards
        events = self._show(caller, cards[caller]) + self._referee.say(f"{caller}: {label}")
        answered = 0
        for player in (*others, *[None] * _MOST_QUESTIONS):
            due = [each for each in events if each["event"] == "value_due"][answered:]
            for each in due[-1:]:
                answered += len(due)
                value = cards[each["player"]].values[label]
                events += self._referee.say(f"{each['player']}: {value:.12g}")
            if player:
                events += self._show(player, cards[player])
            elif not due or events[-1]["event"] == "game_over":
                break
        if any(each["event"] == "question" for each in events[-3:]):  # does it really say so?
            events += self._referee.say("yes")
        return events

    def _show(self, player: str, card: Sample) -> list[Event]:
        events: list[Event] = []
        for _ in range(2):
            (path := self._folder / "shown.jpg").write_bytes(self._picture_of(card).jpeg(80))
            events += self._referee.say(f"{player} shows @{path}")
            if "pile" in events[-2].get("reason", ""):
                self._result.mistakes.append(f"out of order: {card.name}")
                self._result.counts["allowed"] += 1
                events += self._referee.say("allow it")
            if any(each["event"] in ("shown", "unknown_card") for each in events):
                break
            self._result.counts["turned away"] += 1
            self._result.mistakes.append(f"{card.name}: {events[-2].get('reason')}")
        else:
            events += self._referee.say(f"{player}: unknown card")
        self._result.counts["cards shown"] += 1
        self._met.add(card)
        return events

    def _picture_of(self, card: Sample) -> Shot:
        seed = int(self._chance.integers(10**6))
        is_new = card not in self._met  # a phone takes a still of such a card
        if self._way == WAYS[1]:
            return pack_views.under_a_phone(card.picture, seed, still=is_new)
        size = HD if self._way == WAYS[2] else _STILL if is_new else FULL_HD
        return pack_views.held_up([card.picture], seed, size)

    def _judge(self, events: list[Event], cards: dict[str, Sample], label: str) -> Event | None:
        counts, names = self._result.counts, " v ".join(card.name for card in cards.values())
        ends = (each for each in events if each["event"] in ("round_won", "round_drawn"))
        if not (verdict := next(ends, None)):
            self._result.mistakes.append(f"unsettled: {names}, {label}: {events[-4:]}")
            return None
        true = {player: card.values[label] or 0 for player, card in cards.items()}
        plays = {play["player"]: play for play in verdict["plays"]}
        # The data does not say which way a category is won, so the referee's way is taken.
        read = [play["value"] for play in plays.values() if play["value"] is not None]
        is_low = len(set(read)) > 1 and verdict["value"] == min(read)
        best = (min if is_low else max)(true.values())
        leaders = [player for player in true if true[player] == best]
        if verdict.get("player") == (leaders[0] if len(leaders) == 1 else None):
            counts["right"] += 1
        else:
            misread = [play for player, play in plays.items() if play["value"] != true[player]]
            counts.update({"wrong": 1, "silent": not all(play["unchecked"] for play in misread)})
            self._result.mistakes.append(f"WRONG: {names}, {label} {true}: {verdict['say']}")
        return verdict


def _has(card: Sample, label: str) -> bool:
    return card.values.get(label) is not None


def report(packs: Sequence[Path], games: Sequence[Result], *, in_full: bool) -> Iterator[str]:
    """`games` are those of every pack in the first way, then in the second, and so on."""
    for at, way in enumerate(WAYS):
        own = games[at * len(packs) : (at + 1) * len(packs)]
        yield f"First games, {way}:"
        for pack, game in zip(packs, own, strict=True) if in_full else ():
            yield from (f"  {pack.name}: {mistake}" for mistake in game.mistakes)
        yield from _totals(sum((game.counts for game in own), Counter()))


def _totals(counts: Counter[str]) -> Iterator[str]:
    def part(top: str, bottom: str) -> str:
        return f"{counts[top]} of {counts[bottom]} ({counts[top] / max(1, counts[bottom]):.1%})"

    def rate(when: str) -> str:
        asked, rounds = counts[f"{when} asked"], counts[f"{when} rounds"]
        return f"{asked} in {rounds} {when} rounds ({asked / max(1, rounds):.2f})"

    yield (
        f"  rounds settled rightly {part('right', 'rounds')}; wrongly {counts['wrong']}, "
        f"{counts['silent']} of them with the figure not said"
    )
    yield f"  figures asked for: {rate('first')}; {rate('later')}"
    yield (
        f"  pictures turned away {part('turned away', 'cards shown')}; cards that had to be "
        f"allowed {counts['allowed']}; piles right at the end "
        f"{part('counted rightly', 'games past the deal')}"
    )
