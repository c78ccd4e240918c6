"""Asks every recogniser about every utterance. This is the slow part, so its results are kept."""

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from companion.hearing.choice import choose_engine
from companion.hearing.engine import Recognition, Transcript
from companion.hearing.evidence import Weigher
from companion.hearing.features import Evidence
from scripts.fitting.hearing.lines import Moment
from scripts.fitting.hearing.scenes import Heard, Scene, heard_in
from scripts.fitting.hearing.stage import Stage

_T = TypeVar("_T")
_Opinion = tuple[dict[str, float], Transcript | None]


@dataclass(frozen=True)
class Gathered:
    """The evidence that each of the judge's models would see."""

    heard: Heard
    engine: Evidence
    whisper: Evidence
    both: Evidence


class Gathering:
    """The evidence from one moment of a game."""

    def __init__(self, moment: Moment, scenes: Sequence[Scene], stage: Stage, kept: Path) -> None:
        self._moment, self._kept = moment, kept
        self._seed = zlib.crc32(repr(moment).encode())
        self._grammar = moment.grammar()
        chance = np.random.default_rng(self._seed)
        own = [scene for scene in scenes if scene.line.moment == moment]
        self._heard = self._kept_or(
            "heard", lambda: [h for s in own for h in heard_in(s, stage, chance)]
        )

    def evidence(self) -> Iterator[Gathered]:
        parts = zip(self._heard, self.engine(), self.whisper(), self.again(), strict=True)
        for heard, first, before, after in parts:
            yield Gathered(
                heard,
                engine=self._evidence(heard, first),
                whisper=self._evidence(heard, None, before),
                both=self._evidence(heard, first, after or before),
            )

    def engine(self) -> list[Recognition | None]:
        def ask(weigher: Weigher, evidence: Evidence) -> Recognition | None:
            weigher.ask_engine(evidence)
            return evidence.first

        return self._once("engine", ask, lambda: map(self._evidence, self._heard))

    def whisper(self) -> list[_Opinion]:
        def ask(weigher: Weigher, evidence: Evidence) -> _Opinion:
            weigher.ask_whisper(evidence)
            return _opinion(evidence)

        return self._once("whisper", ask, lambda: map(self._evidence, self._heard))

    def again(self) -> list[_Opinion | None]:
        def ask(weigher: Weigher, evidence: Evidence) -> _Opinion | None:
            before = evidence.opinions
            weigher.ask_whisper_again(evidence)
            return None if evidence.opinions is before else _opinion(evidence)

        so_far = self._heard, self.engine(), self.whisper()
        return self._once("again", ask, lambda: map(self._evidence, *so_far))

    def _evidence(
        self, heard: Heard, first: Recognition | None = None, opinion: _Opinion = ({}, None)
    ) -> Evidence:
        return Evidence(heard.utterance, self._grammar, heard.quiet_before, first, *opinion)

    def _once(
        self,
        part: str,
        ask: Callable[[Weigher, Evidence], _T],
        so_far: Callable[[], Iterable[Evidence]],
    ) -> list[_T]:
        def answers() -> list[_T]:
            choice = choose_engine(self._grammar, "sphinx")
            weigher = Weigher(choice.engine, choice.second)
            return [ask(weigher, evidence) for evidence in so_far()]

        return self._kept_or(part, answers)

    def _kept_or(self, part: str, make: Callable[[], list[_T]]) -> list[_T]:
        path = self._kept / f"{part}-{self._moment.due.value}-{self._seed}.pickle"
        if not path.exists():
            path.write_bytes(pickle.dumps(make()))
        return list(pickle.loads(path.read_bytes()))


def _opinion(evidence: Evidence) -> _Opinion:
    return dict(evidence.opinions), evidence.transcript
