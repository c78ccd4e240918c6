"""The referee's voice. Saying something never makes the caller wait."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np

from companion.base.errors import DeviceMissing
from companion.base.messages import Words
from companion.sound.audio import resampled, silence
from companion.voice.mixer import QueuedSentence
from companion.voice.speakers import Speaker, WavSpeaker
from companion.voice.speech import Speech
from companion.voice.synthesisers import Clip

_GAP_SECONDS = 0.15
_IDLE_SECONDS = 5.0


class Voice:
    def __init__(self, speech: Speech, speaker: Speaker) -> None:
        self.speech, self.speaker, self.mixer = speech, speaker, speaker.mixer
        self.on_trouble: Callable[[Words], None] = lambda _: None
        self._openings: dict[str, Clip | None] = {}
        self._work = threading.Event()
        self._closed = False
        self._synthesising = threading.Lock()
        self._thread = threading.Thread(target=self._keep_synthesising, name="voice", daemon=True)
        self.speak_through(speaker)

    def speak_through(self, speaker: Speaker) -> None:
        """Changes to another speaker, which must read from this voice's mixer."""
        self.speaker = speaker
        if not isinstance(speaker, WavSpeaker) and not self._thread.ident:
            self._thread.start()
        self._work.set()

    def prepare(self, openings: Iterable[str]) -> None:
        """Synthesises openings ahead, so that a sentence that starts with one sounds at once."""
        self._openings = {opening: self._openings.get(opening) for opening in openings}
        self._work.set()

    def say(self, text: str, *, lasting: bool = False, aside: bool = False) -> None:
        if not self.speaker.alive:
            return
        fitting = (each for each in self._openings if f"{text} ".startswith(f"{each} "))
        opening = max(fitting, key=len, default="")
        for part in filter(None, (opening, text[len(opening) :].strip())):
            line = QueuedSentence(text, lasting, part=part, aside=aside)
            if clip := self._openings.get(part):
                self._fill(line, clip)
            self.mixer.add(line)
        if isinstance(self.speaker, WavSpeaker):
            self._synthesise_waiting()  # a file keeps the game's time, so it can wait for the sound
        else:
            self._work.set()

    def finish(self) -> None:
        """Let the last words be heard."""
        if isinstance(self.speaker, WavSpeaker):
            self.speaker.play_out()
            return
        while self.mixer.busy and self.speaker.alive:
            time.sleep(0.05)

    def close(self) -> None:
        self._closed = True
        self._work.set()
        self.speaker.close()
        with self._synthesising:
            pass  # waits for the sentence in hand, so that the synthesisers can then be closed

    def _keep_synthesising(self) -> None:
        while not self._closed:
            idle = not self._work.wait(_IDLE_SECONDS)
            self._work.clear()
            self._synthesise_waiting()
            with self._synthesising:
                if not self._closed and self.speaker.alive and not self._prepare_one() and idle:
                    self.speech.retry_retired()

    def _prepare_one(self) -> bool:
        openings = self._openings
        if opening := next((text for text, clip in openings.items() if not clip), None):
            with suppress(DeviceMissing):
                openings[opening] = self.speech.clip(opening)
                self._work.set()
        return opening is not None

    def _synthesise_waiting(self) -> None:
        with self._synthesising:
            while not self._closed and (line := self.mixer.next_unsynthesised()):
                try:
                    clip = self.speech.clip(line.part)
                except DeviceMissing as trouble:
                    line.samples = silence()
                    self.on_trouble(trouble.words)
                else:
                    self._fill(line, clip)
                    if line.part in (openings := self._openings):
                        openings[line.part] = clip

    def _fill(self, line: QueuedSentence, clip: Clip) -> None:
        gap = silence(int(_GAP_SECONDS * self.mixer.rate))
        line.samples = np.concatenate([resampled(clip.samples, clip.rate, self.mixer.rate), gap])
