"""The demo, for scripts/check-pi. It prints one line on how it went, and fails unless all is right.

    python -m scripts.benchmarks.checked_demo FOLDER [--pack]

Filming and reading a whole pack are too slow to emulate. So the first run leaves its video and its
learnt pack in FOLDER, and an emulated run takes those, and learns two cards to show that it can.
"""

import io
import json
import platform
import shutil
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2

from companion.cli.main import main as companion
from companion.decks.folder import load_folder
from companion.decks.model import Deck
from companion.demo.learning_a_pack import learn, photograph
from companion.demo.made_up_packs import MadeUpPack, made_up_pack
from companion.demo.video import write_video
from companion.hearing.whisper.opinion import Whisper


def main(kept: Path, options: list[str]) -> int:
    film, pack, opinions = kept / "camera.avi", kept / "pack", []
    first_run = not film.exists()

    def filmed(path: Path, *scene: Any) -> None:
        if first_run:
            write_video(film, *scene)
        shutil.copy(film, path)

    def photographed(cards: MadeUpPack, folder: Path) -> list[Path]:
        return photograph(cards, folder) if first_run else []

    def learnt(photos: list[Path], title: str, folder: Path) -> Deck:
        if first_run:
            learn(photos, title, pack)
        return load_folder(shutil.copytree(pack, folder))

    def asked(*question: Any, ask: Any = Whisper.sentences, **more: Any) -> Any:
        opinions.append(opinion := ask(*question, **more))
        return opinion

    kept.mkdir(parents=True, exist_ok=True)
    with (
        redirect_stdout(printed := io.StringIO()),
        patch.multiple(
            "companion.cli.demo", write_video=filmed, photograph=photographed, learn=learnt
        ),
        patch.object(Whisper, "sentences", asked),
    ):
        failed = companion(["demo", "--json", *options])  # 1 on a wrong or missing verdict
    events = [json.loads(line)["event"] for line in printed.getvalue().splitlines()]
    verdicts = events.count("round_won") + events.count("round_drawn")
    known, seconds = sum(map(bool, opinions)), time.process_time()
    if failed:
        print(printed.getvalue(), file=sys.stderr)
    right, figures = _two_cards_learnt() if "--pack" in options else (0, 0)
    print(
        f"{verdicts} verdicts, {'not ' * bool(failed)}all right; "
        + f"Whisper knew {known} of {len(opinions)} calls put to it; "
        + f"{right} of {figures} figures read from two cards; " * bool(figures)
        + f"{seconds:.0f} CPU s on {platform.machine()}."
    )
    return 1 if failed or not known or right < figures else 0


def _two_cards_learnt() -> tuple[int, int]:
    """How many of their figures are read rightly, and how many they have."""
    cards = made_up_pack(count=2).cards
    with tempfile.TemporaryDirectory() as scratch:
        scans = [Path(scratch, f"{number}.png") for number in range(len(cards))]
        for scan, card in zip(scans, cards, strict=True):
            cv2.imwrite(str(scan), card.picture)
        deck = learn(scans, "Two cards", Path(scratch, "pack"))
    printed, read = (
        {(card.name, *figure) for card in each for figure in card.values.items()}
        for each in (cards, deck.cards)
    )
    return len(printed & read), len(printed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
