"""The speed table. Each figure is from one pinned core, beside its baseline."""

import importlib.util
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from companion.base import paths
from companion.voice.synthesisers import Pyttsx3
from scripts.benchmarks import idling, pack_game, usage, vision
from scripts.benchmarks.long_game import LONG_UNDO, ROUNDS
from scripts.benchmarks.recorded_game import RecordedGame, record
from scripts.benchmarks.releases import (
    WHISPER,
    Release,
    Sitting,
    first_release,
    side_by_side,
    this_checkout,
)

ROWS = ("vision", "scenes", "game", "whisper", "piper", "pack", "idle", "start", "long")
_PIPER = "piper-en"
_RUNS = 7
_PLAY = "-m companion play --game classic --deck snakes --players Asha,Ben --json"


def measure(qr_folder: Path | None, keep: Path | None, rows: Sequence[str] = ()) -> None:
    if sys.platform != "linux":
        raise SystemExit("This needs Linux, to pin a core and to read the memory in use.")
    if unknown := set(rows) - set(ROWS):
        raise SystemExit(f"There is no row {min(unknown)}. Choose from: {' '.join(ROWS)}")
    now = this_checkout(paths.home() / "models")
    wanted = _possible(set(rows or ROWS), now)
    hearing = [WHISPER] if now.has(WHISPER) else []
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        game, before = (
            record(folder),
            first_release(folder, hearing + [_PIPER] * ("piper" in wanted)),
        )
        if "vision" in wanted:
            vision.measure_game(game)
        if "scenes" in wanted:
            vision.measure_pictures(game, qr_folder)
        if "game" in wanted:
            _bare_game(game, now)
        if wanted & {"whisper", "piper"}:
            _against_the_first_release(game, now, before, with_piper="piper" in wanted)
        if "pack" in wanted:
            pack = pack_game.recorded(folder, "overhead", by_picture=True)
            result = pack_game.played_live(pack, [WHISPER], now)
            print(f"With Whisper and a learnt pack: {_summary(result, pack, 350)}")
        if "idle" in wanted:
            idling.measure(folder, now, before, hearing)
        if "start" in wanted:
            _start(game, now, before)
        if "long" in wanted:
            with now.at_a_table() as sitting:
                _long_game(sitting)


def _possible(rows: set[str], now: Release) -> set[str]:
    if not now.has(WHISPER) and rows & (needing := {"whisper", "piper", "pack"}):
        print(f"For the figures with Whisper, run: companion models get {WHISPER}")
        return rows - needing
    if "piper" in rows and not (now.has(_PIPER) and importlib.util.find_spec("piper")):
        print(f"For Piper's share, run: COMPANION_PIPER=1 scripts/run models get {_PIPER}")
        return rows - {"piper"}
    return rows


def _summary(result: dict[str, Any], game: RecordedGame, megabytes: int | None = None) -> str:
    target = f" (target {megabytes})" if megabytes else ""
    return (
        f"{result['cpu']:.3f} of a core, {result['megabytes']:.0f} MB at most{target}; "
        f"{game.right(result['verdicts'])} of {len(game.outcomes)} verdicts right"
    )


def _bare_game(game: RecordedGame, now: Release) -> None:
    result = pack_game.played_live(game, [], now)
    print(f"Whole game, with no models: {_summary(result, game, 190)}")
    if game.right(verdicts := result["verdicts"]) == len(game.outcomes):
        in_view = vision.last_cards_in_view(game)
        delays = [v["sounded"] - seen for v, seen in zip(verdicts, in_view, strict=True)]
        afresh = median(_synthesis_seconds([verdict["say"] for verdict in verdicts]))
        print(
            f"  last card in view to first sound: median {median(delays):.3f} s, worst "
            f"{max(delays):.3f} s (target 0.2 + half of pyttsx3's {afresh:.3f} s)"
        )


def _against_the_first_release(
    game: RecordedGame, now: Release, before: Release, *, with_piper: bool
) -> None:
    def play(name: str, models: list[str], megabytes: int | None) -> tuple[float, float]:
        ours, baseline = side_by_side(partial(pack_game.played_live, game, models), now, before)
        print(f"Whole game, with {name}: {_summary(ours, game, megabytes)}")
        print(f"  release 0.1.0: {_summary(baseline, game)}")
        return ours["cpu"], baseline["cpu"]

    ours, baseline = play("Whisper", [WHISPER], 280)
    print(f"  so {ours / baseline:.2f} of its CPU (target 0.5)")
    if with_piper:
        both = play("Whisper and Piper", [WHISPER, _PIPER], None)
        ours, baseline = both[0] - ours, both[1] - baseline
        print(
            f"  Piper's share: {ours:.3f} of a core, against {baseline:.3f}, "
            f"so {ours / baseline:.2f} (target 0.5)"
        )


def _synthesis_seconds(sentences: list[str]) -> Iterator[float]:
    with closing(Pyttsx3()) as voice:
        voice.synthesise("Warming up.")
        for sentence in sentences:
            start = time.perf_counter()
            voice.synthesise(sentence)
            yield time.perf_counter() - start


def _start(game: RecordedGame, now: Release, before: Release) -> None:
    with now.at_a_table() as new, before.at_a_table() as old:
        for name, flag, value in (("every", "--camera", game.video), ("no", "--script", "-")):
            ours, baseline = _seconds_to_ready([*_PLAY.split(), flag, str(value)], new, old)
            print(
                f"Start to ready, with {name} device: {ours:.2f} s, against {baseline:.2f} s "
                f"for 0.1.0, so {ours / baseline:.2f} times (target 1)"
            )


def _long_game(sitting: Sitting) -> None:
    resuming = ["-m", "companion", "resume", "--json", "--script", "-"]
    sitting.output_of("scripts.benchmarks.long_game", "500")
    (resume,) = _seconds_to_ready(resuming, sitting)
    print(f"Resuming 500 rounds, with no devices: {resume:.2f} s (target 1)")
    early, late = sitting.output_of("scripts.benchmarks.long_game", str(ROUNDS[-1]))
    for name, unit, scale in (("move", "ms", 1000), ("undo", "ms", 1000), ("megabytes", "MB", 1)):
        print(
            f"Round {ROUNDS[1]:,} against round {ROUNDS[0]}, {name}: {scale * late[name]:.2f} "
            f"against {scale * early[name]:.2f} {unit}, {late[name] / early[name] - 1:+.0%} "
            "(target 20%)"
        )
    (resume,) = _seconds_to_ready(resuming, sitting)
    with sitting.python(*resuming, stdin=subprocess.PIPE) as undoing:
        said = b"".join(undoing.communicate(f"undo {LONG_UNDO}\n".encode())).decode()
    if '"undone"' not in said:
        raise SystemExit(said)
    (after_undo,) = _seconds_to_ready(resuming, sitting)
    (start,) = _seconds_to_ready([*_PLAY.split(), "--script", "-"], sitting)  # it begins a game
    for what, seconds in (("it", resume), (f"it after undo {LONG_UNDO}", after_undo)):
        print(
            f"Resuming {what}, with no devices: {seconds:.2f} s, against {start:.2f} s to start, "
            f"so {seconds / start:.2f} times (target 2)"
        )


def _seconds_to_ready(arguments: list[str], *sittings: Sitting) -> list[float]:
    """The median CPU time for each. They take turns, so that a busy spell falls on all alike."""

    def once(sitting: Sitting) -> float:
        with sitting.python(*arguments, stdin=subprocess.PIPE) as process:
            next(line for line in process.stdout or () if json.loads(line)["event"] == "turn")
            seconds = usage.running_seconds(process.pid, helpers=False)
            process.terminate()
        return seconds

    runs = [[once(sitting) for sitting in sittings] for _ in range(_RUNS)]
    return [median(times) for times in zip(*runs, strict=True)]
