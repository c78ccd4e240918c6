"""How many codes are read in real photos, through the code of live play."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.base.pictures import load_picture
from companion.sight.code_recogniser import CodeRecogniser
from companion.sight.frames import Frame, in_grey
from scripts.benchmarks.qr_baselines import with_pyzbar, with_zxing


@dataclass
class Score:
    there: int = 0
    read: int = 0
    wrong: int = 0
    baseline: int = 0
    expected: Sequence[str] = ()  # the codes of the deck in play

    def add(self, frame: Frame, truth: Sequence[str]) -> None:
        grey = in_grey(frame)
        assert grey is not None
        found = {code.payload for code in CodeRecogniser(self.expected).look(frame, 0)}
        baseline = with_zxing(grey) | with_pyzbar(grey)
        self.there += len(truth)
        self.read += sum(payload in found for payload in truth)
        self.wrong += len(found - set(truth))
        self.baseline += sum(payload in baseline for payload in truth)

    def __str__(self) -> str:
        return (
            f"{self.read} of {self.there} read ({self.read / self.there:.1%}), {self.wrong} wrong; "
            f"zxing-cpp and pyzbar together read {self.baseline} ({self.baseline / self.there:.1%})"
        )


def measure(folder: Path) -> None:
    score = Score()
    with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
        for row in csv.DictReader(manifest):
            score.add(load_picture(folder / row["file"], grey=True), json.loads(row["payloads"]))
    print(f"Codes in real photos: {score}")
