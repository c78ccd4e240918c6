"""Fits the digit reader, and then the judge of figures. It takes about twenty minutes.

It needs torch, and apt-get to fetch typefaces.
"""

import tempfile
from pathlib import Path

from companion.learning.ocr import Ocr
from scripts.benchmarks.samples import FITTED, pack_folders
from scripts.fitting.figures.cases import made_up_pack, real_packs
from scripts.fitting.figures.typefaces import Typefaces

_MADE_UP_PACKS, _FLAWED_FROM = 180, 130
_LARGE_PACKS = 20


def fit(data: Path) -> None:
    from scripts.fitting.figures import digits, judge  # torch is slow to load

    ocr = Ocr()
    with tempfile.TemporaryDirectory() as folder:
        faces = Typefaces(Path(folder))
        digits.fit(faces)
        packs = [
            made_up_pack(faces, seed, flawed=seed >= _FLAWED_FROM) for seed in range(_MADE_UP_PACKS)
        ]
        packs += [made_up_pack(faces, _MADE_UP_PACKS + n, large=True) for n in range(_LARGE_PACKS)]
    for seed, pack in enumerate(pack_folders(data, FITTED)):
        packs += real_packs(pack, seed, ocr)
    judge.fit([case for pack in packs for case in judge.cases_in(pack, ocr)])
