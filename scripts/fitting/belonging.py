"""Fits the judges of whether a card that is shown in play is a playing card, and of that pack."""

import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np

from companion.learning.in_play.belonging import beside, of_itself
from companion.learning.in_play.catching import straightened
from companion.learning.ocr import Ocr
from companion.learning.pack import read_pack
from companion.learning.views import CardView, decoded, view_of
from scripts.benchmarks import pack_views
from scripts.benchmarks.samples import FITTED, pack_folders, scanned
from scripts.fitting.judges import keep
from scripts.fitting.names.choices import Choice
from scripts.fitting.names.judges import fit_yes_or_no

# Model-labelled: the title cards, backs and advertisements among each pack's files.
_NO_PLAYING_CARDS = {
    "baby-animals": (),
    "bratz": (),
    "fighters": (32,),
    "iron-man-2": (0, 1, 32),
    "ultimate-marvel-heroes": (30,),
}
_USUALLY = (0,)
_CARDS, _SIGHTS = 10, 4  # of each pack; and of each picture that is no playing card
_SLIPS = 0.005, 0.015, 0.035  # of a card's height, by which its corners are missed
_KNOWN = 1, 1, 2, 3, 6
_TRUE_CARDS_FIRST = 3.0  # a game stops for one that is turned away

Sights = tuple[list[CardView], list[CardView]]  # of playing cards, and of the rest


def fit(data: Path) -> None:
    ocr = Ocr()
    fit_on({folder.name: sights_of(folder, ocr) for folder in pack_folders(data, FITTED)}, ocr)


def fit_on(packs: Mapping[str, Sights], ocr: Ocr) -> None:
    fit_yes_or_no(
        "same pack",
        [(n, e) for n in packs for e in _beside(n, packs, Random(zlib.crc32(n.encode())))],
        0.3,
    )
    first = [
        (name, Choice(of_itself(view) | {"rows": math.log1p(_rows(view, ocr))}, view in cards, 1.0))
        for name, (cards, rest) in packs.items()
        for view in (*cards, *rest)
    ]
    fit_yes_or_no("first card", first, 0.3)
    keep("same pack")
    keep("first card")


def sights_of(folder: Path, ocr: Ocr) -> Sights:
    """Most are held up to a poor webcam, and the rest are as they were scanned."""
    every, seed = scanned(folder), zlib.crc32(folder.name.encode()) % 1000
    cards = [card for card in every if card.name][:_CARDS]
    rest = [every[n] for n in _NO_PLAYING_CARDS.get(folder.name, _USUALLY)] * _SIGHTS
    views = []
    for number, card in enumerate((*cards, *rest)):
        shot = pack_views.held_up([card.picture], seed + number)
        slip = _SLIPS[number % len(_SLIPS)] * math.dist(*shot.corners[0][[0, 3]])
        astray = np.random.default_rng(seed + number).normal(0, slip, (4, 2))
        held = straightened(
            decoded(shot.jpeg(80)), np.asarray(shot.corners[0] + astray, np.float32)
        )
        views.append(view_of(card.picture if number % 4 == 3 else held, ocr))
    return views[: len(cards)], views[len(cards) :]


def _beside(name: str, packs: Mapping[str, Sights], chance: Random) -> Iterator[Choice]:
    cards, rest = packs[name]
    foreign: Sequence[CardView] = [v for n, (own, _) in packs.items() if n != name for v in own]
    for count in _KNOWN:
        known = chance.sample(cards, count)
        for view in (each for each in cards if each not in known):
            yield Choice(beside(view, known), True, _TRUE_CARDS_FIRST)
        for view in (*rest[:_SIGHTS], *chance.sample(foreign, _CARDS)):
            yield Choice(beside(view, known), False, 1.0)


def _rows(view: CardView, ocr: Ocr) -> int:
    return len(read_pack([view], ocr, [view]).rows)
