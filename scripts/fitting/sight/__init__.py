"""Fits companion/sight's judge on simulated views of scanned packs and of made-up cards."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from scripts.benchmarks.samples import FITTED, pack_folders, scanned
from scripts.fitting.sight import families
from scripts.fitting.sight.pairs import Pair, pairs_of

_ROUNDS, _ROUNDS_LEARNT_WELL = 33, 26


def fit(data: Path) -> None:
    from scripts.fitting.sight.network import fit_judge  # only this needs PyTorch
    from scripts.fitting.sight.twins import fit_twins

    fit_judge(list(gathered(data, range(_ROUNDS))))
    fit_twins()


def gathered(data: Path, rounds: Sequence[int]) -> Iterator[tuple[int, list[Pair]]]:
    """In each round, the pairs of a family from each pack and of some made-up ones.

    Each list comes with the number of its pack. A made-up family is a pack by itself.
    """
    packs = [[each.picture for each in scanned(pack)] for pack in pack_folders(data, FITTED)]
    makers = [families.made_up] * 4 + [families.playing_cards] * 2
    for turn in rounds:
        chance = np.random.default_rng(turn)
        made = [(n, families.of_scans(pack, chance)) for n, pack in enumerate(packs)]
        made += [(len(packs) + turn + n, make(chance)) for n, make in enumerate(makers)]
        for number, family in made:
            others = [packs[n] for n in chance.permutation(len(packs)) if n != number]
            strays = [pack[chance.integers(len(pack))] for pack in others[:4]]
            yield (
                number,
                list(pairs_of(family, strays, chance, learnt_in_glare=turn >= _ROUNDS_LEARNT_WELL)),
            )
