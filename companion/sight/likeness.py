"""Whether two straightened pictures show the same card."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.sight.faces import Face
from companion.sight.fitting import fitted
from companion.sight.gallery import LEAST_AGREEING

_WIDTH = 240
_WORTH_COMPARING = 0.4  # the product of their rough sketches
_MOST_AGAINST = 45  # in pixels of a comparison's maps; one changed figure is about twice that


def face_of(picture: MatLike) -> Face:
    """A picture's face, which is worth keeping for a card that will be compared with many."""
    return Face.of(picture, _WIDTH)


def same_card(one: MatLike | Face, other: MatLike | Face) -> bool:
    """Whether they show one card, either way up. Cards that differ only in their text do not."""
    first, second = (each if isinstance(each, Face) else face_of(each) for each in (one, other))
    if first.rough_sketch @ second.rough_sketch[::-1] > first.rough_sketch @ second.rough_sketch:
        second = Face(cv2.rotate(second.grey, cv2.ROTATE_180))
    if first.rough_sketch @ second.rough_sketch < _WORTH_COMPARING:
        return False
    # The sharper of the two can be blurred to match the other, but not the other way round.
    for face, view in ((first, second), (second, first)):
        fit = fitted(face, view.grey, np.eye(3), view)
        if (
            not fit
            or fit.comparison.agreeing.sum() < LEAST_AGREEING
            or fit.against > 10 * _MOST_AGAINST
        ):
            return False
        if fit.against < _MOST_AGAINST and fit.comparison.covered.mean() < 0.1:
            return True
    return False
