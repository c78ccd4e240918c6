"""The demo, for scripts/check-pi. It prints one line on how it went, and fails unless all is right.

    python -m scripts.benchmarks.checked_demo FOLDER [--pack]

Filming is too slow to emulate, so the first run leaves its video in FOLDER for an emulated one.
"""

import io
import json
import platform
import shutil
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

from companion.cli.main import main as companion
from companion.demo.video import write_video
from companion.hearing.whisper.opinion import Whisper

_TWO_ROUNDS = 24  # seconds of a game with a new pack, as reading is slow under emulation


def main(kept: Path, options: list[str]) -> int:
    film, opinions = kept / "camera.avi", []
    first_run = not film.exists()

    def filmed(path: Path, *scene: Any) -> None:
        if first_run:
            write_video(film, *scene)
        shutil.copy(film, path)

    def asked(*question: Any, ask: Any = Whisper.sentences, **more: Any) -> Any:
        opinions.append(opinion := ask(*question, **more))
        return opinion

    kept.mkdir(parents=True, exist_ok=True)
    with (
        redirect_stdout(printed := io.StringIO()),
        patch.multiple("companion.cli.demo", write_video=filmed, _PACK_SECONDS=_TWO_ROUNDS),
        patch.object(Whisper, "sentences", asked),
    ):
        failed = companion(["demo", "--json", *options])  # 1 on a wrong or missing verdict
    events = [json.loads(line)["event"] for line in printed.getvalue().splitlines()]
    verdicts = events.count("round_won") + events.count("round_drawn")
    known, seconds = sum(map(bool, opinions)), time.process_time()
    if failed:
        print(printed.getvalue(), file=sys.stderr)
    print(
        f"{verdicts} verdicts, {'not ' * bool(failed)}all right; "
        + f"Whisper knew {known} of {len(opinions)} calls put to it; "
        + f"{seconds:.0f} CPU s on {platform.machine()}."
    )
    return 1 if failed or not known else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
