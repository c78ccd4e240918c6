"""The rig, from when it opened its own devices and anybody could reach them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from companion.doctor.devices import advice_on_aim, findings_in
from companion.doctor.finding import Finding
from companion.host import rig as today
from companion.host.devices import Devices
from companion.host.loop import Loop
from companion.host.sources import open_sources
from companion.language.grammar import Grammar
from companion.sight.sightings import Sighting

if TYPE_CHECKING:
    from companion.sight.preview import Preview


class Sense(Protocol):
    about: str
    live: bool

    @property
    def works(self) -> bool: ...

    def close(self) -> None: ...


class Rig(today.Rig):
    eyes = property(lambda self: self.camera)
    ears = property(lambda self: self.microphone)
    mouth = property(lambda self: self.speaker)
    missing = property(lambda self: self.status.missing)
    summary = property(lambda self: self.status.summary)

    def __init__(
        self,
        devices: Devices,
        loop: Loop,
        tell: Callable[[str], None],
        *,
        see: Callable[[Sequence[Sighting], float], None],
        hear: Callable[[str, bool], None],
        say: Callable[[str], None],
    ) -> None:
        sources = open_sources(devices)
        super().__init__(
            sources, devices, loop, tell, see=see, hear=lambda it: hear(it.text, it.sure), say=say
        )
        as_released(self)

    def expect(self, grammar: Callable[[], Grammar]) -> None:
        if self.microphone:
            self.microphone.expect(grammar())


def as_released(rig: today.Rig) -> Rig:
    """The adapters hold no state of their own, so an open rig and its feeds can become them."""
    for feed, name in ((rig.camera, "Eyes"), (rig.microphone, "Ears"), (rig.speaker, "Mouth")):
        if feed:
            feed.__class__ = getattr(import_module(f"{__package__}.{name.lower()}"), name)
    rig.__class__ = Rig
    return cast(Rig, rig)


class Monitor:
    def __init__(self, rig: Rig) -> None:
        self._rig, self.private = rig, False

    @property
    def devices(self) -> dict[str, bool]:
        return dict(self._rig.status.working)

    @property
    def level(self) -> float | None:
        return self._rig.status.level

    def preview(self) -> "Preview | None":
        if not (view := self._rig.status.view) or self.private:
            return None
        from companion.sight.preview import preview

        return preview(*view)


def device_findings(rig: Rig, loudest: float) -> Iterator[Finding]:
    return findings_in(replace(rig.status, loudest=loudest))


def aiming_advice(rig: Rig) -> str:
    return advice_on_aim(rig.status)
