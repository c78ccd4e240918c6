"""One whole game, recorded twice: with a made-up pack's own cards, and with printed codes."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from companion.demo.made_up_packs import made_up_pack
from companion.sight.choice import recogniser_for
from scripts.benchmarks import usage, vision
from scripts.benchmarks.footage import as_learnt
from scripts.benchmarks.pack_views import deck_of, save_deck
from scripts.benchmarks.qr_baselines import with_zxing
from scripts.benchmarks.recorded_game import RecordedGame, record
from scripts.benchmarks.releases import WHISPER, Release, as_set_up


def recorded(folder: Path, layout: str, *, by_picture: bool) -> RecordedGame:
    pack, folder = made_up_pack(), folder / ("pictures" if by_picture else "codes")
    deck, pictures = save_deck(folder, deck_of(pack)), {c.name: c.picture for c in pack.cards}
    if not by_picture:
        return record(folder, layout, deck)
    learnt = save_deck(folder, deck, as_learnt(list(pictures.values())))
    return record(folder, layout, learnt, pictures)


def played_live(game: RecordedGame, models: Sequence[str], release: Release) -> dict[str, Any]:
    """What `live_game` reports. Release 0.1.0 has one of its own, which knows only the snakes."""
    recording = [str(game.video), str(game.sound), game.seconds, game.setup.players]
    recording += [] if game.deck_choice == "snakes" else [game.deck_choice]
    with release.at_a_table(*models) as sitting:
        return dict(sitting.output_of("scripts.benchmarks.live_game", json.dumps(recording)))


def measure(folder: Path, layout: str) -> None:
    games = {
        name: recorded(folder, layout, by_picture=name == "pictures")
        for name in ("codes", "pictures")
    }
    # A card is in view from the moment when its code could first have been read.
    _, _, readable = vision.every_frame(games["codes"].video, with_zxing, 1)
    in_view = [vision.first_seen(readable, showing) for showing in games["codes"].showings]
    print(f"A whole game, {layout}, 1080p at 30 frames a second:")
    codes, by_picture = (_watch(name, game, in_view) for name, game in games.items())
    print(f"  sight alone costs {by_picture / codes:.2f} times as much")
    codes, by_picture = (_from_files(name, game, in_view) for name, game in games.items())
    print(f"  from files, the whole game costs {by_picture / codes:.2f} times as much (target 1.3)")
    if sys.platform != "linux" or not shutil.which("pulseaudio"):
        print("  playing it with every device needs Linux and PulseAudio")
        return
    codes, by_picture = (_play(name, game, in_view) for name, game in games.items())
    print(f"  in real time, it costs {by_picture / codes:.2f} times as much (target 1.3)")


def _watch(name: str, game: RecordedGame, in_view: Sequence[float]) -> float:
    """CPU seconds a frame, loading the pictures included."""
    start = time.process_time()
    frames, reported = vision.watch(game, recogniser_for(game.deck, game.video.parent))
    cost = (time.process_time() - start) / frames
    times = [vision.first_seen(reported, showing) for showing in game.showings]
    lags = [at - seen for at, seen in zip(times, in_view, strict=True)]
    print(
        f"  {name}: {1000 * cost:.2f} ms a frame; {len(reported)} reports of {len(lags)} cards, "
        f"a median of {median(lags):.2f} s after each is in view, and at worst {max(lags):.2f} s"
    )
    return cost


def _from_files(name: str, game: RecordedGame, in_view: Sequence[float]) -> float:
    """CPU seconds, start-up included. A busy machine cannot spoil this, as it can real time."""
    store = as_set_up().store
    players, start = game.setup.players, usage.cpu_seconds()
    command = [sys.executable, "-m", "companion", "play", "--game", "classic", "--json"]
    command += ["--players", ",".join(players), "--dealer", players[-1], "--speaker", "none"]
    command += [
        "--deck",
        str(game.video.parent),
        "--camera",
        str(game.video),
        "--mic",
        str(game.sound),
    ]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "models").symlink_to(store.resolve())
        apart = os.environ | {"COMPANION_HOME": home}
        done = subprocess.run(command, input=b"", capture_output=True, check=True, env=apart)
    cpu = usage.cpu_seconds() - start
    verdicts = [event for event in map(json.loads, done.stdout.splitlines()) if "plays" in event]
    right = sum(v.get("player") == due for v, due in zip(verdicts, game.outcomes, strict=False))
    print(f"  {name}, from files: {cpu:.1f} CPU s; {right} of {len(game.outcomes)} verdicts right")
    if right == len(game.outcomes):
        _report_delays("in the recording's time", [v["t"] for v in verdicts], game, in_view)
    return cpu


def _report_delays(
    how: str, times: Sequence[float], game: RecordedGame, in_view: Sequence[float]
) -> None:
    seats = len(game.setup.players)
    delays = [at - seen for at, seen in zip(times, in_view[seats - 1 :: seats], strict=True)]
    print(
        f"    last card in view to verdict, {how}: median {median(delays):.2f} s, "
        f"worst {max(delays):.2f} s (target 0.4)"
    )


def _play(name: str, game: RecordedGame, in_view: Sequence[float]) -> float:
    """The share of a core."""
    result = played_live(game, [WHISPER], as_set_up())
    right = game.right(verdicts := result["verdicts"])
    print(
        f"  {name}, with every device: {result['cpu']:.3f} of a core, "
        f"{result['megabytes']:.0f} MB; {right} of {len(game.outcomes)} verdicts right"
    )
    if right == len(game.outcomes):
        _report_delays("to its first sound", [v["sounded"] for v in verdicts], game, in_view)
    return float(result["cpu"])


if __name__ == "__main__":
    for layout in ("overhead", "held"):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), layout)
