"""Decides how hard to look at each frame."""

from cv2.typing import MatLike

from companion.sight.qr import Code, read_codes

_THOROUGH_EVERY_SECONDS = 0.7


class Eye:
    def __init__(self) -> None:
        self._next_thorough = 0.0

    def look(self, frame: MatLike, t: float) -> list[Code]:
        thorough = t >= self._next_thorough
        if thorough:
            self._next_thorough = t + _THOROUGH_EVERY_SECONDS
        return read_codes(frame, thorough=thorough)
