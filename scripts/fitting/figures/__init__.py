"""Fits the judge of a figure's readings. It takes about ten minutes."""

from pathlib import Path

from companion.learning.ocr import Ocr
from scripts.benchmarks.samples import FITTED, pack_folders
from scripts.fitting.figures.cases import made_up_pack, real_packs
from scripts.fitting.figures.designs import artwork
from scripts.fitting.figures.typefaces import Typefaces

_MADE_UP_PACKS, _FLAWED_FROM = 260, 210
_LARGE_PACKS = 20


def fit(data: Path) -> None:
    from scripts.fitting.figures import judge  # torch is slow to load

    ocr, art = Ocr(), artwork(data)
    faces = Typefaces(ocr, unseen=True)
    packs = [made_up_pack(faces, art, n, flawed=n >= _FLAWED_FROM) for n in range(_MADE_UP_PACKS)]
    packs += [made_up_pack(faces, art, _MADE_UP_PACKS + n, large=True) for n in range(_LARGE_PACKS)]
    for seed, pack in enumerate(pack_folders(data, FITTED)):
        packs += real_packs(pack, seed, ocr)
    judge.fit([case for pack in packs for case in judge.cases_in(pack, ocr)])
