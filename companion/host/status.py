"""What the devices were doing at one moment."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.base.language import ListStyle
from companion.base.messages import Words, listed, msg
from companion.sight.sightings import Sighting

if TYPE_CHECKING:
    from companion.sight.frames import Frame

SENSES = {"camera": msg("camera"), "microphone": msg("microphone"), "speaker": msg("speaker")}


def named(senses: Iterable[str], style: ListStyle = "standard") -> Words:
    return listed((SENSES[each] for each in senses), style)


@dataclass(frozen=True)
class Status:
    working: Mapping[str, bool]  # for each of the senses
    about: Mapping[str, Words]  # for each that is wanted: what was opened, or why nothing was
    speaking: bool
    level: float | None  # the microphone's, of 1, for a meter
    loudest: float
    view: tuple["Frame", Sequence[Sighting]] | None  # it may show a secret card

    @property
    def missing(self) -> list[str]:
        """The senses that are wanted, but not to be had."""
        return [name for name in SENSES if name in self.about and not self.working[name]]

    @property
    def summary(self) -> Words:
        if absent := [name for name in SENSES if not self.working[name]]:
            return msg("No {devices}.", devices=named(absent, "or"))
        return msg("Watching and listening.")
