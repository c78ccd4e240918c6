"""Help with aiming the camera, fit to be spoken."""

from collections.abc import Sequence

from companion.sight.frames import Frame, in_grey
from companion.sight.qr import Code


def advice(frame: Frame, codes: Sequence[Code]) -> str:
    grey = in_grey(frame)
    if codes:
        return "I can see the card well."
    if grey is None or grey.mean() < 30:
        return "It is too dark. Switch on a light, and check that nothing covers the lens."
    return "I see no code. Show me the front of a card."
