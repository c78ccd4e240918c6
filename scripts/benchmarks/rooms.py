"""Rooms to put a voice in: simulated ones, and the two that were recorded."""

from functools import cache
from pathlib import Path

import numpy as np

from companion.sound.audio import SPEECH_RATE, Samples
from scripts.benchmarks.sounds import sound_in

_DIRECT_SAMPLES = SPEECH_RATE * 25 // 10_000  # 2.5 ms on each side of the first arrival
_SMALLEST, _LARGEST = (3.5, 3.0, 2.4), (9.0, 7.0, 3.4)  # metres


@cache
def simulated(seed: int, rt60: float, direct_decibels: float) -> Samples:
    """The impulse response across a room, with the direct sound that far over the rest."""
    import pyroomacoustics

    chance = np.random.default_rng(seed)
    size = chance.uniform(_SMALLEST, _LARGEST)
    absorption, order = pyroomacoustics.inverse_sabine(rt60, size)
    pyroomacoustics.constants.set("num_threads", 1)
    room = pyroomacoustics.ShoeBox(
        size, SPEECH_RATE, materials=pyroomacoustics.Material(absorption), max_order=order
    )
    mouth, microphone = size * chance.uniform((0.15, 0.15, 0.3), (0.85, 0.85, 0.5), (2, 3))
    room.add_source(mouth).add_microphone(microphone).compute_rir()
    travel = np.linalg.norm(mouth - microphone) / room.c
    arrival = round(travel * SPEECH_RATE) + pyroomacoustics.constants.get("frac_delay_length") // 2
    response = _decaying_in(rt60, np.array(room.rir[0][0][arrival - _DIRECT_SAMPLES :]))
    direct, rest = np.split(response, [2 * _DIRECT_SAMPLES])
    direct *= np.linalg.norm(rest) / np.linalg.norm(direct) * 10 ** (direct_decibels / 20)
    return np.asarray(response / np.linalg.norm(response), np.float32)


def _decaying_in(rt60: float, response: np.ndarray) -> np.ndarray:
    """A bare box rings for longer than Sabine's formula says, so its decay is corrected."""
    from pyroomacoustics.experimental import measure_rt60

    excess = 1 / rt60 - 1 / measure_rt60(response, SPEECH_RATE, decay_db=20)
    response = response[: int(rt60 * SPEECH_RATE)]
    return np.asarray(response * 1000.0 ** (-excess * np.arange(len(response)) / SPEECH_RATE))


def recorded(folder: Path, name: str) -> Samples:
    response = sound_in(folder / "rooms" / f"{name}.flac")
    response = response[max(0, int(np.abs(response).argmax()) - _DIRECT_SAMPLES) :]
    return np.asarray(response / np.linalg.norm(response), np.float32)


def across(response: Samples, sound: Samples) -> Samples:
    size = len(sound) + len(response) - 1
    padded = 1 << size.bit_length()
    spectrum = np.fft.rfft(sound, padded) * np.fft.rfft(response, padded)
    return np.asarray(np.fft.irfft(spectrum)[:size], np.float32)
