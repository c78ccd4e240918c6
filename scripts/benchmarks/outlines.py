"""How many of the whole cards in real photos are outlined, and how many outlines are of no card."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from cv2.typing import MatLike

from companion.base.pictures import load_picture
from companion.learning.finding import find_cards
from companion.learning.perspective import agreement
from scripts.benchmarks.samples import PhotographedCard, RealPhoto

_RIGHT = 0.85  # of their area, that an outline and its card share


def outlined(photos: Iterable[RealPhoto]) -> Counter[str]:
    """The counts of `whole` cards, of those `outlined`, and of `false` outlines."""
    counts: Counter[str] = Counter()
    for photo in photos:
        counts.update(scored(find_cards(load_picture(photo.path)).cards, photo.cards))
    return counts


def scored(outlines: Sequence[MatLike], cards: Sequence[PhotographedCard]) -> Counter[str]:
    """A covered card may be outlined, unless it is so hidden that its corners are not labelled."""
    right = np.array(
        [
            [card.corners is not None and agreement(each, card.corners) >= _RIGHT for card in cards]
            for each in outlines
        ],
        bool,
    ).reshape(len(outlines), len(cards))
    whole = [card.is_whole for card in cards]
    return Counter(
        whole=sum(whole),
        outlined=int(right[:, whole].any(axis=0).sum()),
        false=int((~right.any(axis=1)).sum()),
    )
