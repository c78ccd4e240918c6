"""One picture's cards, read, with what to do if it is not good enough."""

from collections.abc import Callable

import numpy as np

from companion.learning.finding import Found, find_cards
from companion.learning.ocr import Corners, Image, Ocr, cut_out, extent
from companion.learning.review import Advice
from companion.learning.views import CARD_SIZE, View, view_of

Progress = Callable[[int, int], None]  # so many done, of so many

_SMALLEST = 300  # pixels along a card
_BLURRED = 0.16


def read_photo(
    picture: Image, ocr: Ocr, progress: Progress
) -> tuple[list[Corners], list[View], list[Advice]]:
    found = find_cards(picture, ocr)
    views = []
    for number, corners in enumerate(found.cards):
        progress(number, len(found.cards))
        views.append(view_of(picture if found.is_scan else _straightened(picture, corners), ocr))
    progress(len(views), len(views))
    return found.cards, views, _advice(found, views)


def _straightened(picture: Image, corners: Corners) -> Image:
    size = np.array(extent(corners))
    size *= min(1, 2 * CARD_SIZE / size.max())
    return cut_out(picture, corners, (size[0], size[1]))


def _advice(found: Found, views: list[View]) -> list[Advice]:
    if not views:
        text = (
            "No card was found. Lay the cards face up and a finger apart, on a plain surface of "
            "another colour, and keep all their edges in the photo."
        )
        return [Advice("no cards", text)]
    return []
