"""A rising test tone, which can be told from anything else in a room."""

import numpy as np

from companion.sound.audio import SPEECH_RATE, Samples

_SECONDS, _LOWEST_HERTZ, _HIGHEST_HERTZ = 0.7, 500, 3500
_STANDS_OUT = 14.0  # times the usual match. Recorded talk and noise alone came to 10.


def sweep(rate: int) -> Samples:
    t = np.arange(int(_SECONDS * rate)) / rate
    turns = _LOWEST_HERTZ * t + (_HIGHEST_HERTZ - _LOWEST_HERTZ) * t**2 / (2 * _SECONDS)
    fade = np.minimum(1, np.minimum(t, _SECONDS - t) / 0.03)
    return np.asarray(0.25 * fade * np.sin(2 * np.pi * turns), np.float32)


def holds_sweep(recording: Samples) -> bool:
    """Whether the tone is in it. Frequencies count alike, so no shout or tinny speaker decides."""
    tone = sweep(SPEECH_RATE)
    if len(recording) < len(tone):
        return False
    match = np.fft.rfft(recording) * np.fft.rfft(tone, len(recording)).conj()
    hertz = np.fft.rfftfreq(len(recording), 1 / SPEECH_RATE)
    swept = (hertz > _LOWEST_HERTZ) & (hertz < _HIGHEST_HERTZ)
    at_each_delay = np.fft.irfft(swept * match / (np.abs(match) + 1e-12))
    return bool(np.abs(at_each_delay).max() > _STANDS_OUT * at_each_delay.std())
