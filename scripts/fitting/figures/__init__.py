"""Fits the judge of a figure's readings."""

from pathlib import Path

from companion.learning.ocr import Ocr


def fit(data: Path) -> None:
    from scripts.fitting.figures import cases, judge  # torch is slow to load

    ocr = Ocr()
    judge.fit([case for pack in cases.every_pack(data, ocr) for case in judge.cases_in(pack, ocr)])
