"""Turns down the noise and the room's echoes in an utterance, for an engine that knows neither.

A small network says how far to turn down each band at each moment. `scripts/fit-hearing` fits it.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.sound.audio import SPEECH_RATE, Samples

WEIGHTS = Path(__file__).with_name("clearing.npz")
DEEPEST_CUT = 2.6  # in bels, as all levels here are

_HOP, _BANDS = 256, 32
_WINDOW = np.sqrt(np.hanning(2 * _HOP + 1)[:-1]).astype(np.float32)
_NEIGHBOURS = np.array([-12, -8, -5, -3, -2, -1, 0, 1, 2, 4])  # echoes come from the past
_RANGE = 6.0
_QUIET_BELOW = 2.7  # under the loudest moment

Array = NDArray[np.float32]
Spectra = NDArray[np.complex64]


def cleared(samples: Samples) -> Samples:
    frames = spectra(samples)
    x = surroundings(levels(frames))
    *hidden, last = _layers()
    for weights, bias in hidden:
        x = np.maximum(x @ weights + bias, 0)
    cuts = np.clip(x @ last[0] + last[1], -DEEPEST_CUT, 0)
    pieces = np.fft.irfft(frames * (10 ** (cuts / 2) @ _triangles())) * _WINDOW
    return np.asarray((pieces[1:, :_HOP] + pieces[:-1, _HOP:]).ravel()[: len(samples)], np.float32)


def is_noisy(samples: Samples) -> bool:
    power = (np.abs(spectra(samples)) ** 2).sum(axis=1)
    return bool(np.quantile(power, 0.1) > power.max() * 10**-_QUIET_BELOW)


def spectra(samples: Samples) -> Spectra:
    padded = np.pad(samples, (_HOP, 2 * _HOP), "symmetric")
    frames = np.lib.stride_tricks.sliding_window_view(padded, 2 * _HOP)[::_HOP]
    return np.asarray(np.fft.rfft(frames * _WINDOW), np.complex64)


def levels(frames: Spectra) -> Array:
    return np.asarray(np.log10(np.abs(frames) ** 2 @ _triangles().T + 1e-14), np.float32)


def surroundings(bands: Array) -> Array:
    """What the network sees of each moment: its neighbours, and each band's floor and ceiling."""
    bands = np.maximum(bands - bands.max(), -_RANGE)
    floor, ceiling = np.quantile(bands, [0.15, 0.9], axis=0).astype(np.float32)
    near = np.clip(np.arange(len(bands))[:, None] + _NEIGHBOURS, 0, len(bands) - 1)
    whole = np.tile(np.concatenate([floor + 3, ceiling + 1.5]), (len(bands), 1))
    return np.hstack([(bands - (floor + ceiling) / 2)[near].reshape(len(bands), -1), whole])


@cache
def _triangles() -> Array:
    """Mel bands, a row each. At every frequency they sum to one."""
    mels = np.log1p(np.fft.rfftfreq(2 * _HOP, 1 / SPEECH_RATE) / 700)
    middles = np.linspace(mels[3], mels[-12], _BANDS)
    return np.array([np.interp(mels, middles, band) for band in np.eye(_BANDS)], np.float32)


@cache
def _layers() -> list[tuple[Array, Array]]:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
