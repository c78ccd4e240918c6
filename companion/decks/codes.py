"""The QR codes on cards, as those who print them and those who read them must agree."""

from collections.abc import Sequence
from functools import lru_cache

import segno

from companion.decks.model import CODE_PREFIX

LARGE_SIDE, CORNER_SIDE = 35.0, 25.0  # mm
# From the middle of a corner code to where the middle of a large one would be: right, and down.
CORNER_TO_LARGE = complex(-14, -41)
_MASKS = 8


def modules(payload: str, *, in_corner: bool = False) -> Sequence[bytearray]:
    """The rows of a code, with 1 for ink.

    A corner code holds the same text under another of the standard's masks. That tells the camera
    a small code close by from a large one further off.
    """
    mask = _corner_mask(payload) if in_corner else _usual_mask(payload)
    return segno.make_qr(payload, error="q", boost_error=False, mask=mask).matrix


def is_corner_code(payload: str, level: str, mask: int | None) -> bool:
    is_ours = payload.startswith(f"{CODE_PREFIX}:") and level == "Q"
    return is_ours and mask == _corner_mask(payload)


def _corner_mask(payload: str) -> int:
    return (_usual_mask(payload) + _MASKS // 2) % _MASKS


@lru_cache(maxsize=2000)
def _usual_mask(payload: str) -> int:
    """Choosing it is most of the work of making a code."""
    return segno.make_qr(payload, error="q", boost_error=False).mask
