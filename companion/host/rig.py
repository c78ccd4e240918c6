"""Opens the devices, and says when one comes or goes.

A missing device is named with its cure, and play goes on without it until it is found. A file that
cannot be used is an error. Each sense's libraries load only if that sense is wanted.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING, Protocol

from companion.base import paths
from companion.base.errors import CompanionError
from companion.base.text import listed
from companion.host.devices import Devices
from companion.host.loop import Loop
from companion.language.grammar import Grammar
from companion.language.remarks import Notice
from companion.referee.table import Table
from companion.storage.locks import Locks

if TYPE_CHECKING:
    from companion.host.listening import Ears
    from companion.host.looking import Eyes
    from companion.host.speaking import Mouth
    from companion.host.watching import CardWatcher
    from companion.sight.qr import Code

SENSES = ("camera", "microphone", "speaker")
_MEANWHILE = {
    "camera": "Name each card instead, or type show and its name.",
    "microphone": "Type or tap what you would say.",
    "speaker": "Verdicts are still shown.",
}
_TEND_EVERY_SECONDS = 0.25


class Sense(Protocol):
    about: str  # what was opened, or why nothing was
    live: bool  # a device, not a file

    @property
    def works(self) -> bool: ...

    def close(self) -> None: ...


class Rig:
    def __init__(
        self,
        devices: Devices,
        loop: Loop,
        tell: Callable[[str], None],
        *,
        see: Callable[[Sequence["Code"], float], None],
        hear: Callable[[str, bool], None],
        say: Callable[[str], None],
    ) -> None:
        self._devices, self._loop, self._tell, self._say = devices, loop, tell, say
        self.eyes: Eyes | None = None
        self.ears: Ears | None = None
        self.mouth: Mouth | None = None
        self._senses: dict[str, Sense] = {}
        self._working: dict[str, bool] = {}
        self._ever_worked: set[str] = set()
        self._closing = threading.Event()
        self._room: Locks | None = None
        with ExitStack() as self._stack:
            self._open(see, hear)
            self._stack = self._stack.pop_all()

    def _open(
        self, see: Callable[[Sequence["Code"], float], None], hear: Callable[[str, bool], None]
    ) -> None:
        devices, loop = self._devices, self._loop
        if devices.camera.lower() != "none":
            from companion.host.looking import Eyes

            self.eyes = Eyes(devices.camera, loop, see)
            self._add("camera", self.eyes)
        if devices.speaker.lower() != "none":
            from companion.host.speaking import Mouth

            self.mouth = Mouth(devices, loop, self._say)
            self._add("speaker", self.mouth)
        if devices.microphone.lower() != "none":
            from companion.host.listening import Ears

            speaker = self.mouth.port if self.mouth else None
            self.ears = Ears(devices, loop, self._tell, hear, speaker)
            self._add("microphone", self.ears)
        if any(self._senses[name].live for name in self._ever_worked):
            self.claim_the_room()

    def _add(self, name: str, sense: Sense) -> None:
        self._stack.callback(sense.close)
        self._senses[name], self._working[name] = sense, sense.works
        self._ever_worked |= {name} if sense.works else set()
        self._tell(sense.about if sense.works else f"{sense.about} {_MEANWHILE[name]}")

    def claim_the_room(self) -> None:
        """Two referees would both answer every call, and then each other."""
        if self._room is None:
            self._room = self._stack.enter_context(closing(Locks(paths.home() / "devices.lock")))
        if not self._room.take(0):
            raise CompanionError(
                "Another Companion is already using the camera, microphone or speaker. Close it "
                "first. On a Raspberry Pi appliance: sudo systemctl stop companion"
            )

    def start(self) -> None:
        for sense in (self.eyes, self.ears):
            if sense:
                sense.start()
        if any(sense.live for sense in self._senses.values()):
            thread = self._loop.spawn("devices", self._tend)
            self._stack.callback(thread.join, 5)

    def finish(self) -> None:
        if self.mouth:
            self.mouth.voice.finish()

    def close(self) -> None:
        self._closing.set()
        self._stack.close()
        self.eyes = self.ears = self.mouth = None
        self._senses.clear()

    def works(self, name: str) -> bool:
        return self._working.get(name, False)

    @property
    def missing(self) -> list[str]:
        """Wanted, but not to be had."""
        return [name for name in SENSES if self._working.get(name) is False]

    @property
    def summary(self) -> str:
        absent = [name for name in SENSES if not self.works(name)]
        return f"No {listed(absent, 'or')}." if absent else "Watching and listening."

    @property
    def has_live_input(self) -> bool:
        """One that has stopped counts, since it may be plugged in again."""
        return any(self._senses[name].live for name in self._ever_worked - {"speaker"})

    @property
    def has_loudspeaker(self) -> bool:
        return self.works("speaker") and self._senses["speaker"].live

    @property
    def speaking(self) -> bool:
        return bool(self.mouth and self.mouth.voice.mixer.busy)

    def seat(self, table: Table) -> "CardWatcher | None":
        if self.mouth:
            self.mouth.seat(table)
            if missing := [name for name in self.missing if name != "speaker"]:
                self.say(f"I have no {listed(missing, 'or')}.")
        if not self.eyes:
            return None
        from companion.host.watching import CardWatcher

        # The games with secrets ask for each card.
        if self.eyes.live and self.works("camera") and not table.game.has_secrets:
            table.announce(Notice("Show me the cards one at a time, the caller's first."))
        return CardWatcher(table, self._devices.layout, self.beep)

    def say(self, text: str) -> None:
        if self.mouth:
            self.mouth.say(text)

    def hush(self) -> None:
        if self.mouth:
            self.mouth.voice.mixer.cut_off_stale()

    def beep(self) -> None:
        if self.mouth and self.mouth.works:
            self.mouth.voice.mixer.beep()

    def listen_for(self, everything: Grammar) -> None:
        if self.ears:
            self.ears.listen_for(everything)

    def expect(self, grammar: Callable[[], Grammar]) -> None:
        """Copied on the loop's thread, so that the listening thread never reads the table."""
        if self.ears:
            self.ears.grammar = grammar()

    def push_to_talk(self) -> None:
        if self.ears:
            self.ears.push()

    def _tend(self) -> None:
        senses, known, keeper = dict(self._senses), dict(self._working), None
        if ports := [sense.port for sense in (self.mouth, self.ears) if sense and sense.port]:
            from companion.sound.ports import PortKeeper

            keeper = PortKeeper(ports, lambda: self.speaking)
        while not self._closing.wait(_TEND_EVERY_SECONDS):
            for name, sense in senses.items():
                if (works := sense.works) != known[name]:
                    known[name] = works
                    self._loop.post(partial(self._changed, name, works))
            if keeper:
                keeper.tend()

    def _changed(self, name: str, works: bool) -> None:
        again = " again" * (name in self._ever_worked)
        self._working[name] = works
        self._ever_worked.add(name)
        stopped = f"The {name} has stopped. Check its plug. {_MEANWHILE[name]}"
        self._say(f"The {name} is working{again}." if works else stopped)
