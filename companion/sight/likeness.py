"""Whether two straightened pictures show the same card."""

from cv2.typing import MatLike

from companion.sight.comparing import evidence
from companion.sight.faces import Face
from companion.sight.fitting import laid_over
from companion.sight.judge import SURE, Identity, chances

_WIDTH = 240
_WORTH_COMPARING = 0.4  # the product of their rough sketches


def face_of(picture: MatLike) -> Face:
    """A picture's face, which is worth keeping for a card that will be compared with many."""
    return Face.of(picture, _WIDTH)


def same_card(one: MatLike | Face, other: MatLike | Face) -> bool:
    """Whether they show one card, either way up. Cards that differ only in their text do not."""
    first, second = (each if isinstance(each, Face) else face_of(each) for each in (one, other))
    own, others = first.rough_sketch, second.rough_sketch
    if max(own @ others, own @ others[::-1]) < _WORTH_COMPARING:
        return False
    fit = laid_over(first, second)
    return bool(fit and chances(evidence(fit, []))[Identity.SAME] >= SURE)
