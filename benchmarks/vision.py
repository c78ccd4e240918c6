"""The rows of the speed table that concern sight."""

from pathlib import Path

from benchmarks import photos
from benchmarks.recorded_game import RecordedGame


def measure(qr_folder: Path | None, game: RecordedGame) -> None:
    if qr_folder:
        photos.measure(qr_folder)
