"""Plays sound to a listener, with the grammar of the moment, and brings sentences to the loop."""

import math
import time
from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np

from companion.base.messages import Words, msg
from companion.hearing.choice import Choice, choose_engine
from companion.hearing.echo import EchoGuard
from companion.hearing.engine import Recognition
from companion.hearing.listener import Listener
from companion.host.devices import Devices
from companion.host.feed import Feed
from companion.host.loop import Job, Loop
from companion.host.playback import Pairing, Playback
from companion.host.sources import AudioSource, Borrowed, TimedSound
from companion.language.grammar import Grammar
from companion.sound.audio import SPEECH_RATE, Samples

_METER_DECIBELS = 60
_METER_FALL_A_SECOND = 1.5


class MicrophoneFeed(Feed[Samples]):
    noun = "microphone"

    def __init__(
        self,
        source: AudioSource,
        echo: EchoGuard | None,
        devices: Devices,
        loop: Loop,
        tell: Callable[[Words], None],
        hear: Callable[[Recognition], None],
    ) -> None:
        super().__init__(source, loop)
        self._echo, self._devices, self._tell, self._hear = echo, devices, tell, hear
        self.level = self.loudest = 0.0  # for a meter, and for the checks
        self.tap: Callable[[Samples], None] | None = None  # is given the sound, echo and all
        self._listener: Listener | None = None
        # The newest listener and grammar, sent together. Sound is heard by nothing else.
        self._sent: deque[tuple[Listener | None, Grammar]] = deque([(None, ())], maxlen=1)
        self._to_learn: Grammar | None = None
        self._to_add: deque[Grammar] = deque(maxlen=1)
        self._explanation = ""
        self._chosen: Choice | None = None
        self._own_echo = echo
        self._pairing: Pairing | None = None  # while the microphone or the speaker is borrowed

    @property
    def about(self) -> Words:
        opened = msg("Microphone: {name}.", name=(self.borrowed or self.source).name)
        return opened if self.works else self.source.fault or opened

    def pair(self, device: Borrowed[TimedSound] | None, playback: Playback | None) -> None:
        """Hears through `device`, or its own. `playback` is None if both devices are its own."""
        with self._at_work:
            if device is not self.borrowed:
                self.borrow(device)
            self._pairing = None
            if playback and (device or self.live):
                self._pairing = Pairing(playback, borrowed_microphone=bool(device))
            self._echo = self._pairing.guard if self._pairing else self._own_echo
            if self._listener and self._chosen:
                self._listener = self._chosen.listener(self._echo, self._devices.listen)
                self.expect(self._sent[0][1])

    def listen_for(self, everything: Grammar) -> None:
        """Loads the models, though with no microphone yet only if a flag needs checking."""
        self._listener, self._chosen, self._to_learn = None, None, everything
        self.expect(())
        if self.works or self._devices.engine == "vosk" or self._devices.vosk_model:
            self._learn()

    def listen_also_for(self, everything: Grammar) -> None:
        """Has the words of a larger grammar learnt, on the listening thread, before it is used."""
        if self._to_learn:
            self._to_learn = everything
        else:
            self._to_add.append(everything)

    def expect(self, grammar: Grammar) -> None:
        """Sends what can be said from now on, so the listening thread never reads the table."""
        self._sent.append((self._listener, grammar))

    def push(self) -> None:
        if listener := self._listener:
            listener.push()

    def close(self) -> None:
        super().close()
        self._listener = self._chosen = self._echo = self._own_echo = self._pairing = None
        self.expect(())

    def _learn(self) -> None:
        if everything := self._to_learn:
            self._to_learn = None
            chosen = choose_engine(everything, self._devices.engine, self._devices.vosk_model)
            self._chosen = chosen
            self._listener = chosen.listener(self._echo, self._devices.listen)
            if str(chosen.explanation) != self._explanation:
                self._explanation = str(chosen.explanation)
                self._tell(msg("Hearing: {explanation}", explanation=chosen.explanation))

    def _jobs_for_own(self, piece: Samples, t: float) -> list[Job]:
        with self._at_work:
            if self._pairing and self._own_echo:
                self._own_echo.cleaned(piece)  # it stays in step for its return
            if self._pairing and not self.borrowed:
                self._pairing.heard(len(piece), time.monotonic() - len(piece) / SPEECH_RATE)
            return super()._jobs_for_own(piece, t)

    def _jobs_for_borrowed(self, piece: TimedSound) -> list[Job]:
        if self._pairing:
            self._pairing.heard(len(piece.samples), piece.at)
        return self._jobs_for(piece.samples, piece.at)

    def _jobs_for(self, piece: Samples, t: float) -> list[Job]:
        if tap := self.tap:
            tap(piece)
        if len(piece):
            peak = float(np.ptp(piece)) / 2  # whatever offset the microphone adds
            self.loudest = max(self.loudest, peak)
            loudness = 1 + 20 * math.log10(peak + 1e-9) / _METER_DECIBELS
            fallen = self.level - _METER_FALL_A_SECOND * len(piece) / SPEECH_RATE
            self.level = min(1.0, max(0.0, loudness, fallen))
        listener, grammar = self._sent[0]
        if self._to_add and (chosen := self._chosen):
            chosen.learn(self._to_add.pop())
        if listener and grammar:
            heard = listener.feed(piece, grammar)
            return [partial(self._pass_on, listener, each) for each in heard]
        if echo := self._echo:
            echo.cleaned(piece)  # or it would fall out of step with the speaker
        return [self._learn] if self._to_learn else []

    def _pass_on(self, listener: Listener, heard: Recognition) -> None:
        if listener is self._listener:  # otherwise it was said to the game before
            self._hear(heard)
