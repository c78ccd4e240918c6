"""What the devices were doing at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.base.text import listed
from companion.sight.sightings import Sighting

if TYPE_CHECKING:
    from companion.sight.frames import Frame

SENSES = ("camera", "microphone", "speaker")


@dataclass(frozen=True)
class Status:
    working: Mapping[str, bool]  # for each of the senses
    about: Mapping[str, str]  # for each that is wanted: what was opened, or why nothing was
    speaking: bool
    level: float | None  # the microphone's, of 1, for a meter
    loudest: float
    view: tuple["Frame", Sequence[Sighting]] | None  # it may show a secret card

    @property
    def missing(self) -> list[str]:
        """Wanted, but not to be had."""
        return [name for name in SENSES if name in self.about and not self.working[name]]

    @property
    def summary(self) -> str:
        absent = [name for name in SENSES if not self.working[name]]
        return f"No {listed(absent, 'or')}." if absent else "Watching and listening."
