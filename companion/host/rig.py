"""Connects the sources to the loop, and says when a device comes or goes.

A missing device is named with its cure, and play goes on without it until it is found.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.base import paths
from companion.base.errors import CompanionError
from companion.base.text import listed
from companion.decks.model import Deck
from companion.host.devices import Devices
from companion.host.loop import Loop
from companion.host.sources import Sources
from companion.host.status import SENSES, Status
from companion.language.grammar import Grammar
from companion.language.remarks import Notice
from companion.referee.table import Table
from companion.sight.sightings import Sighting, recogniser_for
from companion.storage.locks import Locks

if TYPE_CHECKING:
    from companion.hearing.engine import Recognition
    from companion.host.camera_feed import CameraFeed
    from companion.host.microphone_feed import MicrophoneFeed
    from companion.host.sound_test import SoundTest
    from companion.host.speaker_feed import SpeakerFeed
    from companion.host.watching import CardWatcher

_MEANWHILE = {
    "camera": "Name each card instead, or type show and its name.",
    "microphone": "Type or tap what you would say.",
    "speaker": "Verdicts are still shown.",
}
_TEND_EVERY_SECONDS = 0.25


class Rig:
    camera: "CameraFeed | None" = None
    microphone: "MicrophoneFeed | None" = None
    speaker: "SpeakerFeed | None" = None

    def __init__(
        self,
        sources: Sources,
        devices: Devices,
        loop: Loop,
        tell: Callable[[str], None],
        *,
        see: Callable[[Sequence[Sighting], float], None],
        hear: Callable[["Recognition"], None],
        say: Callable[[str], None],
    ) -> None:
        self._sources, self._layout, self._loop, self._say = sources, devices.layout, loop, say
        self._closing = threading.Event()
        self._room: Locks | None = None
        with ExitStack() as self._stack:
            if sources.camera:
                from companion.host.camera_feed import CameraFeed

                self.camera = CameraFeed(sources.camera, loop, recogniser_for(), see)
                self._stack.callback(self.camera.close)
            if source := sources.microphone:
                from companion.host.microphone_feed import MicrophoneFeed

                self.microphone = MicrophoneFeed(source, sources.echo, devices, loop, tell, hear)
                self._stack.callback(self.microphone.close)
            if sources.speaker:
                from companion.host.speaker_feed import SpeakerFeed

                self.speaker = SpeakerFeed(sources.speaker, devices, loop, say)
                self._stack.callback(self.speaker.close)
            feeds = (self.camera, self.speaker, self.microphone)
            self._feeds = {feed.noun: feed for feed in feeds if feed}
            self._working = {name: feed.works for name, feed in self._feeds.items()}
            self._ever_worked = set(filter(self.works, SENSES))
            for name, feed in self._feeds.items():
                tell(feed.about if self.works(name) else f"{feed.about} {_MEANWHILE[name]}")
            if any(self._feeds[name].live for name in self._ever_worked):
                self.claim_the_room()
            self._stack = self._stack.pop_all()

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
        for feed in (self.camera, self.microphone):
            if feed:
                feed.start()
        if any(feed.live for feed in self._feeds.values()):
            self._stack.callback(self._loop.spawn("devices", self._tend).join, 5)

    def finish(self) -> None:
        if self.speaker:
            self.speaker.voice.finish()

    def close(self) -> None:
        self._closing.set()
        self._stack.close()
        self.camera = self.microphone = self.speaker = None
        self._sources, self._feeds = Sources(), {}

    def works(self, name: str) -> bool:
        return self._working.get(name, False)

    @property
    def status(self) -> Status:
        camera, microphone = self.camera, self.microphone
        return Status(
            working={name: self.works(name) for name in SENSES},
            about={name: feed.about for name, feed in self._feeds.items()},
            speaking=self.speaking,
            level=microphone.level if microphone and self.works("microphone") else None,
            loudest=microphone.loudest if microphone else 0.0,
            view=camera.latest if camera else None,
        )

    @property
    def has_live_input(self) -> bool:
        """One that has stopped counts, since it may be plugged in again."""
        return any(self._feeds[name].live for name in self._ever_worked - {"speaker"})

    @property
    def has_loudspeaker(self) -> bool:
        return self.works("speaker") and self._feeds["speaker"].live

    @property
    def speaking(self) -> bool:
        return bool(self.speaker and self.speaker.voice.mixer.busy)

    def seat(self, table: Table) -> "CardWatcher | None":
        if self.speaker:
            self.speaker.seat(table)
            if missing := [name for name in self.status.missing if name != "speaker"]:
                self.say(f"I have no {listed(missing, 'or')}.")
        if not self.camera:
            return None
        from companion.host.watching import CardWatcher

        # The games with secrets ask for each card.
        if self.camera.live and self.works("camera") and not table.game.has_secrets:
            table.announce(Notice("Show me the cards one at a time, the caller's first."))
        return CardWatcher(table, self._layout, self.beep)

    def look_for(self, deck: Deck | None = None, folder: Path | None = None) -> None:
        if self.camera:
            self.camera.recogniser = recogniser_for(deck, folder)

    def listen_for(self, everything: Grammar) -> None:
        if self.microphone:
            self.microphone.listen_for(everything)

    def push_to_talk(self) -> None:
        if self.microphone:
            self.microphone.push()

    def forget_loudest(self) -> None:
        if self.microphone:
            self.microphone.loudest = 0.0

    def test_sound(self) -> "SoundTest | None":
        """None unless there is a real speaker, and a real microphone to hear it."""
        speaker, microphone = self.speaker, self.microphone
        if not (speaker and microphone and all(f.live and f.works for f in (speaker, microphone))):
            return None
        from companion.host.sound_test import SoundTest

        return SoundTest(speaker, microphone)

    def say(self, text: str) -> None:
        if self.speaker:
            self.speaker.say(text)

    def hush(self) -> None:
        if self.speaker:
            self.speaker.voice.mixer.cut_off_stale()

    def beep(self) -> None:
        if self.speaker and self.speaker.works:
            self.speaker.voice.mixer.beep()

    def _tend(self) -> None:
        feeds, known, keeper = self._feeds, dict(self._working), None
        if sound := [each for each in (self._sources.speaker, self._sources.microphone) if each]:
            from companion.sound.ports import Port, PortKeeper

            ports = [each for each in sound if isinstance(each, Port)]
            keeper = PortKeeper(ports, lambda: self.speaking)
        while not self._closing.wait(_TEND_EVERY_SECONDS):
            for name, feed in feeds.items():
                if (works := feed.works) != known[name]:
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
