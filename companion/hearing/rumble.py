"""Takes out what lies below any voice: an I2S microphone's DC offset, hum, and a knocked table."""

from functools import cache

import numpy as np

from companion.sound.audio import SPEECH_RATE, Samples

_CORNER_HERTZ, _ORDER = 90.0, 4
_TAPS = 640  # 40 ms, by when the filter has stopped ringing


class RumbleFilter:
    def __init__(self) -> None:
        self._earlier: Samples | None = None

    def __call__(self, samples: Samples) -> Samples:
        if not len(samples):
            return samples
        if self._earlier is None:  # as if the offset had always been there, or it would click
            self._earlier = np.full(_TAPS - 1, samples[:_TAPS].mean(), np.float32)
        joined = np.concatenate([self._earlier, samples], dtype=np.float32)
        self._earlier = joined[1 - _TAPS :]
        return np.asarray(np.convolve(joined, _impulse_response(), "valid"), np.float32)


@cache
def _impulse_response() -> Samples:
    """Butterworth's high-pass, which delays nothing, so the echo canceller stays in step."""
    size = 8 * _TAPS
    turns = np.fft.rfftfreq(size)[:-1]
    s = 1j * np.tan(np.pi * turns) / np.tan(np.pi * _CORNER_HERTZ / SPEECH_RATE)
    poles = np.exp(1j * np.pi * (2 * np.arange(_ORDER) + _ORDER + 1) / (2 * _ORDER))
    gains = np.prod(s[:, None] / (s[:, None] - poles), axis=1)
    response = np.fft.irfft(np.append(gains, 1), size)[:_TAPS]
    return np.asarray(response - response.mean(), np.float32)
