"""Fits the digit reader. It takes about forty minutes."""

from pathlib import Path

from companion.learning.ocr import Ocr
from scripts.fitting.figures import network
from scripts.fitting.figures.designs import artwork
from scripts.fitting.figures.typefaces import Typefaces


def fit(data: Path) -> None:
    network.fit(Typefaces(Ocr(), unseen=False), artwork(data))
