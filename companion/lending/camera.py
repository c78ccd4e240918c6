"""A page's camera: its picture is kept up to date from patches, and only the newest is read."""

import threading
from collections import deque
from collections.abc import Callable

from companion.base.messages import msg
from companion.base.pictures import load_picture
from companion.host.sources import TimedFrame
from companion.lending.patches import Patch, PatchedPicture, Pixels

_MOST_WAITING, _LONGEST_STILL = 6, 4200
_PATIENCE_SECONDS = 0.25
_MOST_EARLY = 3  # patches that have overtaken one before them


class LentCamera:
    def __init__(self, name: str) -> None:
        self.name = name
        self._picture: PatchedPicture | None = None
        self._due = 0  # the number of the next patch
        self._early: dict[int, tuple[Patch, float, bool]] = {}  # as they were given to `take`
        self._newest: TimedFrame | None = None
        self._news = threading.Condition()
        self.takes_stills = False  # as its page says
        self._waiting: deque[Callable[[Pixels], None]] = deque(maxlen=_MOST_WAITING)

    @property
    def wants_still(self) -> bool:
        return bool(self._waiting)

    def ask_for_still(self, then: Callable[[Pixels], None]) -> bool:
        if self.takes_stills:
            self._waiting.append(then)
        return self.takes_stills

    def take_still(self, photo: bytes) -> None:
        """Gives a photo to all who wait for one. An empty one says that none could be taken."""
        with self._news:
            waiting = list(self._waiting)
            self._waiting.clear()
        if waiting and photo:
            picture = load_picture(photo, _LONGEST_STILL, name=msg("That photo"))
            for then in waiting:
                then(picture)

    def take(self, number: int, patch: Patch, at: float, *, moved: bool = False) -> bool:
        """Takes a patch. False if it is of no use until a whole picture has been sent."""
        with self._news:
            if number < self._due:
                return True
            if patch.is_whole:
                self._due = number
                self._early = {n: each for n, each in self._early.items() if n > number}
            elif self._picture is None or len(self._early) >= _MOST_EARLY:
                return False
            self._early[number] = patch, at, moved
            while sent := self._early.pop(self._due, None):
                if not self._apply(*sent):
                    return False
                self._due += 1
            return True

    def read(self) -> TimedFrame | None:
        with self._news:
            self._news.wait_for(lambda: self._newest, _PATIENCE_SECONDS)
            shot, self._newest = self._newest, None
            return shot

    def _apply(self, patch: Patch, at: float, moved: bool) -> bool:
        picture = self._picture
        turned = picture is not None and picture.size != patch.size
        if turned and not patch.is_whole:
            return False
        if patch.is_whole or not picture:
            picture = self._picture = PatchedPicture(patch.size)
        picture.apply(patch)
        moved = moved or turned or bool(self._newest and self._newest.moved)
        self._newest = TimedFrame(picture.grey, picture.colour, at, moved)
        self._news.notify()
        return True
