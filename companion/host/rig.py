"""Connects the sources to the loop, and says when a device comes or goes.

A missing device is named with its cure, and play goes on without it until it is found.
A borrowed device takes the place of the machine's own, and has a feed even where there is none.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.base.messages import Words, msg, sentences
from companion.decks.model import Deck
from companion.games.remarks import Notice
from companion.host.devices import Devices
from companion.host.learners import Learner
from companion.host.loop import Loop
from companion.host.sources import Absent, AudioSource, FrameSource, Sources
from companion.host.status import SENSES, Status, named
from companion.host.watching import CardWatcher
from companion.language.grammar import Grammar
from companion.referee.table import Table
from companion.sight.choice import recogniser_for
from companion.sight.sightings import CardRecogniser, Sighting

if TYPE_CHECKING:
    from companion.hearing.engine import Recognition
    from companion.host.camera_feed import CameraFeed
    from companion.host.microphone_feed import MicrophoneFeed
    from companion.host.playback import Playback
    from companion.host.speaker_feed import SpeakerFeed
    from companion.voice.speakers import Speaker

_MEANWHILE = {
    "camera": msg("Name each card instead, or type show and its name."),
    "microphone": msg("Type or tap what you would say."),
    "speaker": msg("Verdicts are still shown."),
}
_NEWS = {  # it has been found, it is back, and it has gone
    "camera": (
        msg("The camera is working."),
        msg("The camera is working again."),
        msg("The camera has stopped. Check its plug."),
    ),
    "microphone": (
        msg("The microphone is working."),
        msg("The microphone is working again."),
        msg("The microphone has stopped. Check its plug."),
    ),
    "speaker": (
        msg("The speaker is working."),
        msg("The speaker is working again."),
        msg("The speaker has stopped. Check its plug."),
    ),
}
_TEND_EVERY_SECONDS = 0.25


class Rig:
    """One table's camera, microphone and speaker, whether its own or borrowed."""

    camera: "CameraFeed | None" = None
    microphone: "MicrophoneFeed | None" = None
    speaker: "SpeakerFeed | None" = None

    def __init__(
        self,
        sources: Sources,
        devices: Devices,
        loop: Loop,
        tell: Callable[[Words], None],
        *,
        see: Callable[[Sequence[Sighting], float], None],
        hear: Callable[["Recognition"], None],
        say: Callable[[Words], None],
    ) -> None:
        self._sources, self._devices, self._loop, self._say = sources, devices, loop, say
        self._tell, self._see, self._hear = tell, see, hear
        self._borrowed: dict[str, Any] = {}
        self._playback: Playback | None = None
        # For a feed that is opened in the middle of a game:
        self._table: Table | None = None
        self.watcher: CardWatcher | None = None
        self._recogniser: Callable[[], CardRecogniser] = recogniser_for
        self._listening_for: Grammar = ()
        self._closing = threading.Event()
        with ExitStack() as self._stack:
            if sources.reservation:
                self._stack.callback(sources.reservation.close)
            if sources.camera:
                self._open_camera(sources.camera)
            if sources.microphone:
                self._open_microphone(sources.microphone)
            if sources.speaker:
                self._open_speaker(sources.speaker)
            feeds = (self.camera, self.speaker, self.microphone)
            self._feeds = {feed.noun: feed for feed in feeds if feed}
            self._working = {name: feed.works for name, feed in self._feeds.items()}
            self._ever_worked = set(filter(self.works, SENSES))
            for name, feed in self._feeds.items():
                tell(feed.about if self.works(name) else sentences(feed.about, _MEANWHILE[name]))
            self._stack = self._stack.pop_all()

    def start(self) -> None:
        for feed in (self.camera, self.microphone):
            if feed:
                feed.start()
        if any(feed.live for feed in self._feeds.values()):
            self._stack.callback(self._loop.spawn("devices", self._tend).join, 5)

    def finish_speaking(self) -> None:
        if self.speaker:
            self.speaker.voice.finish()

    def close(self) -> None:
        self._closing.set()
        self._stack.close()
        self.camera = self.microphone = self.speaker = None
        self._sources, self._feeds, self._borrowed = Sources(), {}, {}
        self._table = self.watcher = None

    def works(self, name: str) -> bool:
        return name in self._borrowed or self.has_own(name)

    def has_own(self, name: str) -> bool:
        return self._working.get(name, False)

    def prepare_to_borrow(self, name: str) -> None:
        if name == "camera" and not self.camera:
            self._open_camera(Absent())
        elif name == "microphone" and not self.microphone:
            self._open_microphone(Absent()).listen_for(self._listening_for)
        elif name == "speaker" and not self.speaker:
            from companion.host.speaker_feed import NoSpeaker

            speaker = self._open_speaker(NoSpeaker())
            if self._table:
                speaker.seat(self._table)

    def borrow(self, name: str, device: Any) -> None:
        """Uses a lent device or, given None, the machine's own again."""
        self.prepare_to_borrow(name)
        others = {each: lent for each, lent in self._borrowed.items() if each != name}
        self._borrowed = others | ({name: device} if device else {})
        if name == "camera" and self.camera:
            self.camera.borrow(device)
            if self.watcher:
                self.watcher.camera_changed()
            return
        if name == "speaker" and self.speaker:
            self.speaker.borrow(device)
        self._pair_for_echo()

    @property
    def status(self) -> Status:
        """The state of the devices. Any thread may ask."""
        camera, microphone = self.camera, self.microphone
        lent = {it.noun: it for it in (camera, self.speaker, microphone) if it and it.borrowed}
        return Status(
            working={name: self.works(name) for name in SENSES},
            about={name: feed.about for name, feed in (self._feeds | lent).items()},
            speaking=self.speaking,
            level=microphone.level if microphone and self.works("microphone") else None,
            loudest=microphone.loudest if microphone else 0.0,
            view=camera.latest if camera else None,
        )

    @property
    def has_live_input(self) -> bool:
        """Whether it has a real camera or microphone, even one that may be plugged in again."""
        own = (self._feeds[name].live for name in self._ever_worked - {"speaker"})
        return any(own) or bool(self._borrowed.keys() - {"speaker"})

    @property
    def has_loudspeaker(self) -> bool:
        own = self.has_own("speaker") and self._feeds["speaker"].live
        return own or "speaker" in self._borrowed

    @property
    def speaking(self) -> bool:
        return bool(self.speaker and self.speaker.voice.mixer.busy)

    def seat(self, table: Table, learner: Learner | None = None) -> None:
        self._table = table
        if self.speaker:
            self.speaker.seat(table)
            if missing := [name for name in self.status.missing if name != "speaker"]:
                self.say(table.word(msg("I have no {devices}.", devices=named(missing, "or"))))
        live = self.camera and (self.camera.live or self.camera.borrowed)
        # The games with secrets ask for each card.
        if live and self.works("camera") and table.deck.cards and not table.game.has_secrets:
            table.announce(Notice(msg("Show me the cards one at a time, the caller's first.")))
        watcher = learner.watcher if learner else partial(CardWatcher, table)
        self.watcher = watcher(self._devices.layout, self.beep)

    def unseat(self) -> None:
        self._table = self.watcher = None

    def look_for(self, deck: Deck | None = None, folder: Path | None = None) -> None:
        self.look_with(partial(recogniser_for, deck, folder))

    def look_with(self, recogniser: Callable[[], CardRecogniser]) -> None:
        self._recogniser = recogniser
        if self.camera:
            self.camera.recogniser = recogniser()

    def listen_for(self, everything: Grammar) -> None:
        self._listening_for = everything
        if self.microphone:
            self.microphone.listen_for(everything)

    def listen_also_for(self, everything: Grammar) -> None:
        self._listening_for = everything
        if self.microphone:
            self.microphone.listen_also_for(everything)

    def push_to_talk(self) -> None:
        if self.microphone:
            self.microphone.push()

    def say(self, text: str) -> None:
        if self.speaker:
            self.speaker.say(text)

    def hush(self) -> None:
        if self.speaker:
            self.speaker.voice.mixer.cut_off_stale()

    def beep(self) -> None:
        if self.speaker and self.speaker.works:
            self.speaker.voice.mixer.beep()

    def _open_camera(self, source: FrameSource) -> None:
        from companion.host.camera_feed import CameraFeed

        feed = CameraFeed(source, self._loop, self._recogniser(), self._see)
        feed.on_moved = lambda: self.watcher.camera_moved() if self.watcher else None
        feed.on_thawed = lambda: self.watcher.missed_a_moment() if self.watcher else None
        self.camera = self._stack.enter_context(closing(feed))

    def _open_microphone(self, source: AudioSource) -> "MicrophoneFeed":
        from companion.host.microphone_feed import MicrophoneFeed

        echo = self._sources.echo
        feed = MicrophoneFeed(source, echo, self._devices, self._loop, self._tell, self._hear)
        self.microphone = self._stack.enter_context(closing(feed))
        return feed

    def _open_speaker(self, speaker: "Speaker") -> "SpeakerFeed":
        from companion.host.speaker_feed import SpeakerFeed

        feed = SpeakerFeed(speaker, self._devices, self._loop, self._say)
        self.speaker = self._stack.enter_context(closing(feed))
        return feed

    def _pair_for_echo(self) -> None:
        from companion.host.playback import Playback

        apart = self._borrowed.keys() - {"camera"}
        self._playback = (self._playback or Playback()) if apart else None
        if self.speaker:
            self.speaker.tell_of_sound(self._playback)
        if self.microphone:
            self.microphone.pair(self._borrowed.get("microphone"), self._playback)

    def _tend(self) -> None:
        feeds, known, keeper = self._feeds, dict(self._working), None
        if sound := [each for each in (self._sources.speaker, self._sources.microphone) if each]:
            from companion.sound.ports import Port, PortKeeper

            ports = [each for each in sound if isinstance(each, Port)]
            keeper = PortKeeper(ports, lambda: self.speaking)
        while not self._closing.wait(_TEND_EVERY_SECONDS):
            for name, feed in feeds.items():
                if (works := feed.source.alive) != known[name]:
                    known[name] = works
                    self._loop.post(partial(self._changed, name, works))
            if keeper:
                keeper.tend()

    def _changed(self, name: str, works: bool) -> None:
        found, back, gone = _NEWS[name]
        working = back if name in self._ever_worked else found
        self._working[name] = works
        self._ever_worked.add(name)
        if name not in self._borrowed:
            self._say(working if works else sentences(gone, _MEANWHILE[name]))
