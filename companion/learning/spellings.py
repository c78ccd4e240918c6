"""The texts that a reader's steps may spell, with the chance of each."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from typing import Any

import numpy as np
from numpy.typing import NDArray

Spellings = tuple[tuple[str, float], ...]  # the likeliest first

SLIGHTEST = 1e-4  # a chance below this is not followed
_MOST = 24


def spellings(steps: NDArray[Any], alphabet: Sequence[str]) -> Spellings:
    """A beam search. A character that lasts several steps is one, and the first is none."""
    paths = {("", 0): 1.0}  # by the text so far, and what its last step showed
    for step in steps:
        signs = [(int(sign), float(step[sign])) for sign in np.flatnonzero(step > SLIGHTEST)]
        longer: dict[tuple[str, int], float] = defaultdict(float)
        for (text, last), chance in paths.items():
            for sign, part in signs:
                if chance * part > SLIGHTEST / 10:
                    longer[text if sign == last else text + alphabet[sign], sign] += chance * part
        paths = dict(nlargest(2 * _MOST, longer.items(), key=lambda path: path[1]))
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in paths.items():
        texts[text.strip()] += chance
    likeliest = nlargest(_MOST, texts.items(), key=lambda each: each[1])
    return tuple((text, round(chance, 5)) for text, chance in likeliest if chance > SLIGHTEST)
