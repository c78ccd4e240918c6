"""The referee's voice. Saying something never makes the caller wait."""

import threading
import time
from collections.abc import Callable

import numpy as np

from companion.audio import resampled, silence
from companion.errors import DeviceMissing
from companion.voice.mixer import Line
from companion.voice.speakers import Loudspeaker, WavSpeaker
from companion.voice.speech import Speech

_GAP_SECONDS = 0.15


class Voice:
    def __init__(self, speech: Speech, speaker: Loudspeaker | WavSpeaker) -> None:
        self.speech, self.speaker, self.mixer = speech, speaker, speaker.mixer
        self.on_trouble: Callable[[str], None] = lambda _: None
        self._work = threading.Semaphore(0)
        self._closed = False
        self._synthesising = threading.Lock()
        if isinstance(speaker, Loudspeaker):
            threading.Thread(target=self._keep_synthesising, name="voice", daemon=True).start()

    def say(self, text: str, *, lasting: bool = False) -> None:
        self.mixer.add(Line(text, lasting))
        if isinstance(self.speaker, WavSpeaker):
            self._synthesise_waiting()  # a file keeps the game's time, so it can wait for the sound
        else:
            self._work.release()

    def finish(self) -> None:
        """Let the last words be heard."""
        if isinstance(self.speaker, WavSpeaker):
            self.speaker.play_out()
            return
        while self.mixer.busy and self.speaker.alive:
            time.sleep(0.05)

    def close(self) -> None:
        self._closed = True
        self._work.release()
        self.speaker.close()
        with self._synthesising:
            pass  # waits for the sentence in hand, so that the synthesisers can then be closed

    def _keep_synthesising(self) -> None:
        while self._work.acquire() and not self._closed:
            self._synthesise_waiting()

    def _synthesise_waiting(self) -> None:
        with self._synthesising:
            while not self._closed and (line := self.mixer.next_unsynthesised()):
                try:
                    clip = self.speech.clip(line.text)
                except DeviceMissing as trouble:
                    line.samples = silence()
                    self.on_trouble(str(trouble))
                else:
                    gap = silence(int(_GAP_SECONDS * self.mixer.rate))
                    sound = resampled(clip.samples, clip.rate, self.mixer.rate)
                    line.samples = np.concatenate([sound, gap])
