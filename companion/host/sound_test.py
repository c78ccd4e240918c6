"""Plays a test sound and listens for it, since a speaker that is off opens like any other."""

from collections import deque
from collections.abc import Callable

import numpy as np

from companion.host.rig import Rig
from companion.sound.audio import Samples, silence
from companion.sound.sweep import holds_sweep, sweep

_MOST_BLOCKS = 2000  # in case nobody comes back for the answer


def play_test_sound(rig: Rig) -> Callable[[], bool] | None:
    """Gives a way to ask whether it was heard, if there is a real speaker and microphone."""
    speaker, microphone = rig.speaker, rig.microphone
    if not (speaker and microphone and all(f.live and f.works for f in (speaker, microphone))):
        return None
    if speaker.borrowed and microphone.borrowed:  # a phone takes out its own sound
        return None
    blocks: deque[Samples] = deque([silence()], _MOST_BLOCKS)
    microphone.tap = blocks.append
    speaker.voice.mixer.overlay(sweep(speaker.voice.mixer.rate))

    def was_heard() -> bool:
        microphone.tap = None
        return holds_sweep(np.concatenate(list(blocks)))

    return was_heard
