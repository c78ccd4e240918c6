"""Plays a test sound and listens for it, since a speaker that is off opens like any other."""

from collections import deque

import numpy as np

from companion.host.microphone_feed import MicrophoneFeed
from companion.host.speaker_feed import SpeakerFeed
from companion.sound.audio import Samples, silence
from companion.sound.sweep import holds_sweep, sweep

_MOST_BLOCKS = 2000  # in case nobody comes back for the answer


class SoundTest:
    def __init__(self, speaker: SpeakerFeed, microphone: MicrophoneFeed) -> None:
        self._microphone = microphone
        self._blocks: deque[Samples] = deque([silence()], _MOST_BLOCKS)
        microphone.tap = self._blocks.append
        speaker.voice.mixer.overlay(sweep(speaker.voice.mixer.rate))

    def was_heard(self) -> bool:
        self._microphone.tap = None
        return holds_sweep(np.concatenate(list(self._blocks)))
