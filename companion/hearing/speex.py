"""SpeexDSP's echo canceller, which only subtracts, and so leaves a player's voice whole."""

import ctypes
import ctypes.util
import weakref
from contextlib import suppress

import numpy as np

from companion.sound.audio import SPEECH_RATE, Samples, to_pcm

_LONGEST_ECHO = SPEECH_RATE * 3 // 10
REACH_SECONDS = 0.35  # after so much silence it has nothing left to subtract
_SET_SAMPLING_RATE = 24


def library() -> ctypes.CDLL | None:
    with suppress(OSError):
        return ctypes.CDLL("libspeexdsp.so.1")
    path = ctypes.util.find_library("speexdsp")
    return ctypes.CDLL(path) if path else None


class Subtractor:
    def __init__(self, speex: ctypes.CDLL, frame: int) -> None:
        self._speex, self._left = speex, ctypes.create_string_buffer(2 * frame)
        speex.speex_echo_state_init.restype = ctypes.c_void_p
        self._state = ctypes.c_void_p(speex.speex_echo_state_init(frame, _LONGEST_ECHO))
        rate = ctypes.c_int(SPEECH_RATE)
        speex.speex_echo_ctl(self._state, _SET_SAMPLING_RATE, ctypes.byref(rate))
        # Not at exit, when the microphone's thread may still be using it.
        weakref.finalize(self, speex.speex_echo_state_destroy, self._state).atexit = False

    def __call__(self, heard: Samples, played: Samples) -> Samples:
        self._speex.speex_echo_cancellation(self._state, to_pcm(heard), to_pcm(played), self._left)
        return np.frombuffer(self._left.raw, "<i2").astype(np.float32) / np.float32(32767)
