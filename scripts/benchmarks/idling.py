"""What the referee costs while nothing happens: a still table, and a room's hiss."""

import subprocess
import time
from functools import partial
from pathlib import Path

from scripts.benchmarks import usage
from scripts.benchmarks.recorded_game import record_stillness
from scripts.benchmarks.releases import Release, side_by_side

_SETTLING_SECONDS, _SECONDS = 22, 18  # between the referee's two prompts for a call
_COMMANDS = {
    "A quiet, still table": "play --game classic --deck snakes --players Asha,Ben",
    "The appliance between games": "appliance",
}


def measure(folder: Path, now: Release, before: Release, models: list[str]) -> None:
    recording = record_stillness(folder.resolve(), _SETTLING_SECONDS + _SECONDS + 5)
    for name, command in _COMMANDS.items():
        ours, baseline = side_by_side(partial(_share, command, *recording, models), now, before)
        print(
            f"{name}: {ours:.3f} of a core, against {baseline:.3f} for 0.1.0, "
            f"so {ours / baseline:.2f} (target 0.33)"
        )


def _share(command: str, video: Path, sound: Path, models: list[str], release: Release) -> float:
    devices = "--camera", str(video), "--mic", "auto", "--speaker", "auto", "--json"
    with (
        release.at_a_table(*models) as sitting,
        sitting.python("-m", "companion", *command.split(), *devices) as referee,
    ):
        assert referee.stdout and referee.stderr
        referee.stdout.readline()  # it is ready
        with subprocess.Popen(["paplay", sound], env=sitting.environment) as hiss:
            time.sleep(_SETTLING_SECONDS)
            if referee.poll() is not None:
                raise SystemExit(referee.stderr.read().decode())
            began, cpu = time.monotonic(), usage.running_seconds(referee.pid)
            time.sleep(_SECONDS)
            share = (usage.running_seconds(referee.pid) - cpu) / (time.monotonic() - began)
            hiss.kill()
        referee.terminate()
    return share
