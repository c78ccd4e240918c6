"""Where the cards are in a photo or a scan."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.learning.advice import Fault
from companion.learning.candidates import Outliner
from companion.learning.choosing import COPY, judged
from companion.learning.ocr import Corners, Image, clockwise, rectangle
from companion.learning.perspective import Floats, agreement, areas, shared_area, within

_SURE = 0.75
_LIKELY = 0.4  # a false outline is set aside when it is read, but a card is lost
_POSSIBLE = 0.25  # is enough where the owner says that there is a card
_MOST_SHARED = 0.3  # of a card, with another that is outlined
_FILLING = 0.88  # of a scan, that its card covers
SHAPES = 1.22, 1.95  # of a card: long side over short
_CAMERA_SHAPES = 4 / 3, 16 / 9, 297 / 210, 11 / 8.5  # and a scanner's glass


@dataclass(frozen=True)
class Found:
    cards: list[Corners]
    left_out: list[Fault] = field(default_factory=list)  # why other cards have no outline
    is_scan: bool = False
    is_grid: bool = False  # printed side by side, so none lies over another


def find_cards(picture: Image) -> Found:
    outliner, size = Outliner(picture), picture.shape[1::-1]
    scan = Found([rectangle(0, 0, *size)], is_scan=True)
    filling = outliner.filling()
    fills = filling.fits * (agreement(filling.corners, scan.cards[0]) > _FILLING)
    if fills > _LIKELY and _is_cut_to_a_card(size):
        return scan
    candidates = outliner.candidates()
    outlines = np.reshape([each.corners for each in candidates], (-1, 4, 2))
    chances, exactness = judged(candidates, size)
    whole, cut_off, covered, _ = chances.T
    cards = chosen(outlines, whole, exactness, _LIKELY)
    may_be_scan = fills > _LIKELY or _is_cut_to_a_card(size)
    if may_be_scan and not any(whole > (_SURE if fills else _LIKELY)):
        return scan
    if cards and agreement(cards[0], scan.cards[0]) > _FILLING:
        return scan
    others = [not any(_is_same(each, card) for card in cards) for each in outlines]
    causes: dict[Fault, Floats] = {"cut off": cut_off, "covered": covered}
    return Found(
        in_rows(cards), [kind for kind, odds in causes.items() if any(odds * others > _SURE)]
    )


def chosen(outlines: Floats, whole: Floats, exactness: Floats, least: float) -> list[Corners]:
    """Those with at least that chance of being a `whole` card, each once."""
    cards: list[Corners] = []
    for index in np.argsort(-whole * areas(outlines)):  # a card before its own panel
        if whole[index] > least and is_clear(outlines[index], cards):
            cards.append(_best_copy(outlines, index, whole, exactness))
    return cards


def card_at(
    picture: Image, point: tuple[float, float], others: Sequence[Corners]
) -> Corners | None:
    """The outline of the card under a tap, even if it is partly covered. It is none of `others`."""
    candidates = Outliner(picture).candidates(point, finer=1)
    chances, exactness = judged(candidates, picture.shape[1::-1])
    outlines = np.reshape([each.corners for each in candidates], (-1, 4, 2))
    odds = (1 - chances[:, -1]) * within(outlines, np.array(point))
    if not any(odds > _POSSIBLE):
        return None
    corners = _best_copy(outlines, int(odds.argmax()), odds, exactness)
    return None if any(_is_same(corners, other) for other in others) else corners


def _best_copy(outlines: Floats, index: int, chances: Floats, exactness: Floats) -> Corners:
    copies = [n for n, each in enumerate(outlines) if _is_same(each, outlines[index])]
    return clockwise(outlines[max(copies, key=lambda n: exactness[n] + np.log(chances[n] + 1e-9))])


def _is_cut_to_a_card(size: tuple[int, ...]) -> bool:
    shape = max(size) / min(size)
    return SHAPES[0] < shape < SHAPES[1] and not np.isclose(shape, _CAMERA_SHAPES, 0.004).any()


def _is_same(one: Floats, other: Floats) -> bool:
    return agreement(one, other) > COPY


def is_clear(corners: Floats, cards: Sequence[Corners]) -> bool:
    return all(
        shared_area(corners, card) < _MOST_SHARED * areas(np.array([corners, card])).min()
        for card in cards
    )


def in_rows(cards: list[Corners]) -> list[Corners]:
    """The cards in the order in which one would read them."""
    rows: list[list[Corners]] = []
    for card in sorted(cards, key=lambda each: each[:, 1].mean()):
        if not rows or card[:, 1].mean() > rows[-1][0][:, 1].max():
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda each: each[:, 0].mean())]
