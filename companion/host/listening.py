"""Brings what a microphone or sound file holds to the loop."""

import math
import threading
from collections.abc import Callable
from functools import partial

import numpy as np

from companion.base.errors import DeviceMissing
from companion.hearing.choice import choose_engine
from companion.hearing.echo import EchoGuard, EchoReference
from companion.hearing.engine import Recognition
from companion.hearing.listener import Listener
from companion.hearing.microphones import AudioFile, Microphone
from companion.host.devices import Devices, is_sound_file
from companion.host.loop import Loop
from companion.language.grammar import Grammar
from companion.sound.audio import SPEECH_RATE, Samples
from companion.voice.speakers import Loudspeaker

_METER_DECIBELS = 60
_METER_FALL_A_SECOND = 1.5


class Ears:
    def __init__(
        self,
        devices: Devices,
        loop: Loop,
        tell: Callable[[str], None],
        hear: Callable[[str, bool], None],
        speaker: Loudspeaker | None,
    ) -> None:
        self._devices, self._loop, self._tell, self._hear = devices, loop, tell, hear
        self.live = not is_sound_file(devices.microphone)
        self.grammar: Grammar = ()  # what can be said now
        self.level = 0.0  # for a meter
        self.loudest = 0.0
        self.finished = False
        self.port: Microphone | None = None
        self._file = None if self.live else AudioFile(devices.microphone)
        self._echo: EchoGuard | None = None
        self._listener: Listener | None = None
        self._to_learn: Grammar | None = None
        self._explanation = ""
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None
        self.about = f"Microphone: {devices.microphone}."
        if self.live:
            self._open_microphone(speaker)

    def _open_microphone(self, speaker: Loudspeaker | None) -> None:
        reference = EchoReference(SPEECH_RATE) if speaker else None
        self.port = port = Microphone(self._devices.microphone, reference, connect=False)
        if speaker and reference:
            self._echo = EchoGuard(reference)
            speaker.tap = lambda *played: reference.played(*played) if port.listening else None
        try:
            port.connect()
        except DeviceMissing as missing:
            self.about = str(missing)
        else:
            self.about = f"Microphone: {port.name}."

    @property
    def works(self) -> bool:
        return self.port is None or self.port.alive

    def listen_for(self, everything: Grammar) -> None:
        """With no microphone yet, the models stay on the disk, unless a flag needs checking."""
        self._listener, self._to_learn, self.grammar = None, everything, ()
        if self.works or self._devices.engine == "vosk" or self._devices.vosk_model:
            self._learn()

    def push(self) -> None:
        if listener := self._listener:
            listener.push()

    def start(self) -> None:
        if self.port:
            self._thread = self._loop.spawn("microphone", partial(self._keep_listening, self.port))
        else:
            self._loop.recordings.append(self)

    def close(self) -> None:
        self._closing.set()
        if source := self._file or self.port:
            source.close()
        if self._thread:
            self._thread.join(timeout=3)
        self._listener = self._echo = None

    def play_until(self, t: float) -> None:
        assert self._file
        while self._file.position < t and not self.finished:
            samples = self._file.read()
            self.finished = samples is None
            if samples is not None:
                for sentence in self._sentences(self._listener, samples):
                    self._hear(sentence.text, sentence.sure)

    def _learn(self) -> None:
        if everything := self._to_learn:
            self._to_learn = None
            chosen = choose_engine(everything, self._devices.engine, self._devices.vosk_model)
            self._listener = chosen.listener(self._echo, self._devices.listen)
            if chosen.explanation != self._explanation:
                self._explanation = chosen.explanation
                self._tell(f"Hearing: {chosen.explanation}")

    def _keep_listening(self, microphone: Microphone) -> None:
        while not self._closing.is_set():
            if (samples := microphone.read()) is None:
                continue
            if self._to_learn:
                self._loop.post(self._learn)
            listener = self._listener
            for sentence in self._sentences(listener, samples):
                self._loop.post(partial(self._pass_on, listener, sentence))

    def _sentences(self, listener: Listener | None, samples: Samples) -> list[Recognition]:
        if len(samples):
            peak = float(np.abs(samples).max())
            self.loudest = max(self.loudest, peak)
            loudness = 1 + 20 * math.log10(peak + 1e-9) / _METER_DECIBELS
            fallen = self.level - _METER_FALL_A_SECOND * len(samples) / SPEECH_RATE
            self.level = min(1.0, max(0.0, loudness, fallen))
        if listener and (grammar := self.grammar):
            return listener.feed(samples, grammar)
        if echo := self._echo:
            echo.cleaned(samples)  # or it would fall out of step with the speaker
        return []

    def _pass_on(self, listener: Listener | None, sentence: Recognition) -> None:
        if listener is self._listener:  # otherwise it was said to the game before
            self._hear(sentence.text, sentence.sure)
