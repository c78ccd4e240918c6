"""What the rig needs of a device that is lent for a while, in place of its own.

What such a device sends comes late and unevenly, so each piece says when it was taken, by
`time.monotonic`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from companion.sight.frames import Frame
    from companion.sound.audio import Samples
    from companion.voice.mixer import Mixer

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class TimedFrame:
    grey: "Frame"
    colour: "Frame"  # for a preview, or to learn a card from. Later shots may paint over it.
    at: float
    moved: bool = False  # the camera itself has, since the shot before


@dataclass(frozen=True)
class TimedSound:
    samples: "Samples"  # at SPEECH_RATE
    at: float  # of the first


class Borrowed(Protocol[T_co]):
    name: str

    def read(self) -> T_co | None:
        """Waits for what comes next. None if nothing comes within a moment."""


class BorrowedSpeaker(Protocol):
    name: str
    fault: str
    mixer: "Mixer"  # the rig puts its own here
    # Is given every block played, at SPEECH_RATE, with its sentence and the time when it is due.
    tap: Callable[["Samples", str, float], None] | None

    @property
    def alive(self) -> bool: ...

    def close(self) -> None: ...
