"""The host, from when it was a loop, and showed its parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol

from companion.compat.rig import Monitor, as_released
from companion.host import host, loop
from companion.host.controls import Control
from companion.host.devices import Devices
from companion.host.modes import Mode
from companion.language.grammar import Grammar
from companion.sight.sightings import Sighting
from companion.storage.journal import Journal

if TYPE_CHECKING:
    from companion.hearing.engine import Recognition


class Usher(Protocol):
    @property
    def grammar(self) -> Grammar: ...

    def prepare(self) -> Grammar: ...

    def greet(self) -> None: ...

    def hear(self, text: str, sure: bool = True) -> None: ...

    def type_line(self, line: str) -> None: ...

    def see(self, codes: Sequence[Sighting], control: Control | None) -> None: ...


class Loop(loop.Loop, ABC):
    def __init__(self, *, scripted: bool) -> None:
        super().__init__(scripted=scripted, time_is_over=lambda: self._time_is_over)

    def run(self) -> None:
        self.run_until(lambda: self._finished, lambda: self._may_hurry, self._do)

    @abstractmethod
    def _do(self, job: loop.Job) -> None: ...

    @property
    @abstractmethod
    def _finished(self) -> bool: ...

    @property
    @abstractmethod
    def _time_is_over(self) -> bool: ...

    @property
    @abstractmethod
    def _may_hurry(self) -> bool: ...


def _kept_by(part: str, name: str) -> Any:
    def put(self: object, value: object) -> None:
        setattr(getattr(self, part), name, value)

    return property(attrgetter(f"{part}.{name}"), put)


@Loop.register
class Host(host.Host):
    scripted, stopped, now = (_kept_by("_loop", name) for name in ("scripted", "stopped", "now"))
    recordings, tickers = _kept_by("_loop", "recordings"), _kept_by("_loop", "tickers")
    after_each_step = _kept_by("_loop", "after_each_step")

    def __init__(
        self,
        journal: Journal,
        devices: Devices,
        tell: Callable[[str], None] = lambda _: None,
        *,
        scripted: bool = False,
        attended: bool = False,
        stays: bool = True,
    ) -> None:
        mode = Mode.of(script=scripted, keyboard=attended, stays=stays)
        super().__init__(journal, devices, tell, mode)
        self.journal, self.rig = journal, as_released(self._rig)
        self.monitor = Monitor(self.rig)

    def pass_time(self, seconds: float) -> None:
        self._loop.pass_time(seconds)

    def disconnect(self) -> None:
        self._loop.disconnect()

    def _attend(self) -> None:
        super()._attend()
        self.monitor.private = self.private

    def _hear(self, heard: "Recognition") -> None:
        """An usher written for it knows only text."""
        if listener := self.playing or self.usher:
            self._do(partial(listener.hear, heard.text, heard.sure))
