"""A first game in real time on one core, with a live camera, Whisper and a voice: its delays."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import numpy as np

from companion.base.heap import share_one_heap
from companion.decks.updates import new_pack
from companion.games import events as ev
from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.host.sources import Sources, open_speaker
from companion.learning.in_play.hosting import learner_for
from companion.referee.announcements import Announcement
from companion.sight.frames import Jpeg
from companion.sight.live import LiveCamera
from companion.sound.audio import SPEECH_RATE, Samples
from companion.storage.journal import Journal
from scripts.benchmarks import usage

if TYPE_CHECKING:
    from scripts.benchmarks.samples import Sample

_PLAYERS, _ROUNDS = ("Asha", "Ben"), 6
_FRAME_SECONDS, _BLOCK = 1 / 15, 1600
_ARRIVING, _STEADY = 4, 14  # frames: a card slides in, and then trembles through one cycle
_REACTION, _BETWEEN_ROUNDS, _PATIENCE = 0.5, 3.0, 8.0  # seconds


@dataclass
class _Card:
    frames: list[bytes]
    values: dict[str, float]


def measure(pack: Path, models: Path) -> dict[str, Any]:
    """Films the cards here, and plays in another process, whose memory is the referee's alone."""
    from companion.demo.voices import spoken
    from scripts.benchmarks.samples import scanned

    cards = [each for each in scanned(pack) if each.name]
    labels = [n for n in cards[0].values if all(c.values.get(n) is not None for c in cards)]
    calls = {label: spoken(label.partition("(")[0].lower(), "slt") for label in labels}
    with tempfile.TemporaryDirectory() as home:
        Path(home, "models").symlink_to(models.resolve())
        filmed = _filmed(cards, zlib.crc32(pack.name.encode()) % 1000)
        (stage := Path(home, "stage")).write_bytes(pickle.dumps((*filmed, calls)))
        command = [sys.executable, "-m", __name__, str(stage)]
        said = subprocess.check_output(command, env=os.environ | {"COMPANION_HOME": home})
    return dict(json.loads(said))


def _filmed(cards: Sequence["Sample"], seed: int) -> tuple[bytes, list[Any]]:
    """The empty room, and each card as it is held up there."""
    from companion.demo.video import held
    from scripts.benchmarks.footage import FULL_HD, footage

    each = (_ARRIVING + _STEADY + 4) * _FRAME_SECONDS
    hands = [held(c.picture, (n + 1e-6) * each + 0.1, each + 1, 6 - n) for n, c in enumerate(cards)]
    hands = [replace(hand, end=hand.start + each - 0.05) for hand in hands]
    shots = [s.jpeg(85) for s in footage(hands, each * len(cards) + 0.2, FULL_HD, seed)]
    starts = (int(np.ceil(hand.start / _FRAME_SECONDS)) for hand in hands)
    clips = (shots[start : start + _ARRIVING + _STEADY] for start in starts)
    return shots[0], [(clip, dict(card.values)) for clip, card in zip(clips, cards, strict=True)]


class _Stage:
    """What is before the camera and the microphone."""

    name, fault, alive = "stage", "", True

    def __init__(self, empty: bytes) -> None:
        self._empty, self._clip = empty, list[bytes]()
        self._since, self._due = 0.0, time.monotonic()
        self._sound: deque[Samples] = deque()
        self._hiss = np.random.default_rng(0)

    def hold_up(self, clip: list[bytes]) -> float:
        """Gives the moment at which the card will have arrived."""
        self._since, self._clip = time.monotonic(), clip
        return self._since + _ARRIVING * _FRAME_SECONDS

    def frames(self) -> Generator[Jpeg, None, None]:
        while True:
            time.sleep(_FRAME_SECONDS - time.monotonic() % _FRAME_SECONDS)
            at, clip = int((time.monotonic() - self._since) / _FRAME_SECONDS), self._clip
            at = at if at < _ARRIVING else _ARRIVING + (at - _ARRIVING) % _STEADY
            yield Jpeg(clip[at] if clip else self._empty)

    def say(self, samples: Samples) -> None:
        self._sound += np.split(
            np.pad(samples, (0, -len(samples) % _BLOCK)), -(-len(samples) // _BLOCK)
        )

    def read(self) -> Samples:
        self._due = max(self._due + _BLOCK / SPEECH_RATE, time.monotonic() - 1)
        time.sleep(max(0, self._due - time.monotonic()))
        voice = self._sound.popleft() if self._sound else 0
        return np.asarray(0.7 * voice + self._hiss.normal(0, 0.002, _BLOCK), np.float32)

    def close(self) -> None:
        pass


class _Camera(LiveCamera):
    fault, alive = "", True


class _Players:
    """They hold each card up until its beep, call aloud, and type what is not heard or is asked."""

    def __init__(self, host: Host, stage: _Stage, cards: list[_Card], calls: dict[str, Samples]):
        self._host, self._stage, self._calls, self._cards = host, stage, calls, iter(cards)
        self._events: list[tuple[float, ev.Event]] = []
        self._beeps: list[float] = []
        self._due: dict[str, float] = {}
        self._began = time.monotonic()
        self.found: dict[str, Any] = {"beeps": [], "verdicts": [], "heard": 0, "calls": 0}
        self.found["not taken"] = 0
        vars(host.rig)["beep"] = lambda: self._beeps.append(time.monotonic())
        host.on_game.append(lambda table: table.audiences.append(self._follow))

    def _follow(self, batch: Sequence[Announcement]) -> None:
        self._events += ((time.monotonic(), each.event) for each in batch)
        for due in (each.event for each in batch if isinstance(each.event, ev.ValueDue)):
            self._host.type_line(f"{due.player}: {self._due[due.player]:.12g}")

    def play(self) -> None:
        caller, labels = _PLAYERS[0], list(self._calls)
        self._wait(lambda: not self._host.rig.speaking)
        for number in range(_ROUNDS):
            order, label = sorted(_PLAYERS, key=lambda p: p != caller), labels[number % len(labels)]
            cards = {player: next(self._cards) for player in order}
            self._due, self._events = {p: card.values[label] for p, card in cards.items()}, []
            if not number:
                self._show(first := cards.pop(caller))
                self._until(ev.Shown, {caller: first})
            time.sleep(_REACTION)
            self._wait(lambda: not self._host.rig.speaking)
            self._call(caller, label)
            in_view = [self._show(card) for card in cards.values()][-1]
            if not (ended := self._until(ev.RoundEnded, cards)):
                self.found["stuck in round"] = number + 1
                break
            self.found["verdicts"].append(ended[0] - in_view)
            self.found.setdefault("first verdict", ended[0] - self._began)
            caller = getattr(ended[1], "player", caller)
            time.sleep(_BETWEEN_ROUNDS)
        self.found["megabytes"] = sum(usage.megabytes(each, "VmHWM") for each in usage.family())
        self._host.loop.stop()

    def _until(
        self, kind: type[ev.Event], cards: dict[str, _Card]
    ) -> tuple[float, ev.Event] | None:
        """Waits for the event. A card not taken is shown again, and then called unknown."""
        for is_again in (True, False):
            if found := self._when(kind):
                return found
            down = (e.player for _, e in self._events if isinstance(e, ev.Shown | ev.UnknownCard))
            for player in sorted(cards.keys() - set(down), key=list(cards).index):
                self.found["not taken"] += 1
                if is_again:
                    self._show(cards[player])
                else:
                    self._host.type_line(f"{player}: unknown card")
        return self._when(kind)

    def _call(self, caller: str, label: str) -> None:
        self._stage.say(self._calls[label])
        heard = self._when(ev.Called, 3 + len(self._calls[label]) / SPEECH_RATE)
        self.found["calls"] += 1
        self.found["heard"] += bool(heard)
        if not heard:
            self._host.type_line(f"{caller}: {label}")

    def _show(self, card: _Card) -> float:
        before, in_view = len(self._beeps), self._stage.hold_up(card.frames)
        self._wait(lambda: len(self._beeps) > before)
        self.found["beeps"].append((self._beeps[before:] or [time.monotonic()])[0] - in_view)
        time.sleep(_REACTION)
        self._stage.hold_up([])
        time.sleep(_REACTION)
        return in_view

    def _when(
        self, kind: type[ev.Event], seconds: float = _PATIENCE
    ) -> tuple[float, ev.Event] | None:
        def found() -> tuple[float, ev.Event] | None:
            return next((each for each in self._events if isinstance(each[1], kind)), None)

        self._wait(lambda: bool(found()), seconds)
        return found()

    def _wait(self, is_done: Callable[[], bool], seconds: float = _PATIENCE) -> None:
        until = time.monotonic() + seconds
        while not is_done() and time.monotonic() < until:
            time.sleep(0.02)


def _play(staged: Path) -> dict[str, Any]:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    share_one_heap()
    empty, cards, calls = pickle.loads(staged.read_bytes())
    film = sum(len(frame) for clip, _ in cards for frame in clip) / 1e6
    stage, devices = _Stage(empty), Devices(speaker=str(staged.with_suffix(".wav")))
    sources = Sources(_Camera("stage", stage.frames()), stage, open_speaker(devices))
    with (
        closing(Journal()) as journal,
        Host(
            journal, devices, mode=Mode.ATTENDED, sources=sources, learner_for=learner_for
        ) as host,
    ):
        players = _Players(host, stage, [_Card(*each) for each in cards], calls)
        host.start(new_pack(), Setup("trump", _PLAYERS, _PLAYERS[-1]))
        threading.Thread(target=players.play, daemon=True).start()
        host.run()
    return players.found | {"megabytes": players.found["megabytes"] - film}


def report(games: Sequence[dict[str, Any]]) -> Iterator[str]:
    def spread(name: str) -> str:
        each = [seconds for game in games for seconds in game[name]]
        middle, most = median(each), np.percentile(each, 90)
        return f"median {middle:.2f} s, nine in ten within {most:.2f} s, of {len(each)}"

    def total(name: str) -> int:
        return sum(game[name] for game in games)

    yield f"A new card in view to its beep: {spread('beeps')}"
    yield f"The last new card in view to the verdict: {spread('verdicts')}"
    yield (
        f"Start to first verdict: {max(game.get('first verdict', np.inf) for game in games):.0f} s "
        f"at worst; spoken calls heard {total('heard')} of {total('calls')}; games that stuck "
        f"{sum('stuck in round' in game for game in games)} of {len(games)}"
    )
    yield f"Showings that were not taken: {total('not taken')}"
    yield f"Peak memory, with Whisper and the reader: {max(g['megabytes'] for g in games):.0f} MB"


if __name__ == "__main__":
    print(json.dumps(_play(Path(sys.argv[1]))))
