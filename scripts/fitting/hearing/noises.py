"""Made-up noises, so that the recorded kitchen and babble can be left out of the fitting."""

from collections.abc import Sequence

import numpy as np

from companion.sound.audio import SPEECH_RATE, Samples, resampled
from scripts.benchmarks.rooms import across

_Chance = np.random.Generator


def coloured(sound: np.ndarray, chance: _Chance, tilt: float, bumps: float) -> Samples:
    """Noise that slopes by `tilt` decibels an octave, each of which strays by `bumps`."""
    size = 1 << len(sound).bit_length()
    octaves = np.log2(np.fft.rfftfreq(size, 1 / SPEECH_RATE) / 100 + 0.5)
    decibels = tilt * octaves + np.interp(octaves, np.arange(8), chance.normal(0, bumps, 8))
    shaped = np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (decibels / 20))[: len(sound)]
    return np.asarray(shaped * sound.std() / shaped.std(), np.float32)


def steady(count: int, chance: _Chance) -> Samples:
    """A fan, a tap or traffic, sometimes with a motor's hum."""
    sound = coloured(chance.normal(size=count), chance, chance.uniform(-8, 0), 4)
    swells = chance.normal(0, chance.uniform(0, 3), 2 + int(count / SPEECH_RATE * 4))
    sound *= 10 ** (
        np.interp(np.linspace(0, len(swells) - 1, count), range(len(swells)), swells) / 20
    )
    turns = 2 * np.pi * chance.uniform(45, 260) * np.arange(count) / SPEECH_RATE
    for harmonic in range(1, 7) if chance.random() < 0.3 else ():
        sound += chance.exponential(0.5 / harmonic) * np.sin(harmonic * turns)
    return sound


def clatter(count: int, chance: _Chance) -> Samples:
    """Things knocked, scraped and rung, over something steady."""
    sound = steady(count, chance) * np.float32(chance.uniform(0.1, 0.7))
    for start in chance.integers(
        count, size=chance.poisson(chance.uniform(1, 5) * count / SPEECH_RATE)
    ):
        seconds = np.arange(SPEECH_RATE // 2) / SPEECH_RATE
        knock = coloured(chance.normal(size=len(seconds)), chance, chance.uniform(-5, 4), 6)
        for hertz in chance.uniform(700, 7500, chance.integers(6)):
            knock += chance.exponential(0.7) * np.sin(2 * np.pi * hertz * seconds)
        rising = np.minimum(1, seconds / chance.choice([0.001, 0.001, 0.02, 0.12]))
        knock *= rising * np.exp(-seconds / chance.uniform(0.01, 0.14)) * chance.lognormal(0.5, 0.8)
        sound[start : start + len(knock)] += knock[: count - start]
    return sound


def stretch_of(sound: Samples, count: int, chance: _Chance) -> Samples:
    """A stretch of a sound, at another pitch and in another colour."""
    taken = sound.take(chance.integers(len(sound)) + np.arange(int(1.3 * count) + 99), mode="wrap")
    shifted = resampled(taken, SPEECH_RATE, SPEECH_RATE * chance.uniform(0.8, 1.25))[:count]
    return coloured(shifted, chance, chance.uniform(-2, 2), 3)


def crowd(talk: Samples, rooms: Sequence[Samples], count: int, chance: _Chance) -> Samples:
    starts = chance.integers(len(talk), size=chance.integers(4, 9))
    sound = np.sum([talk.take(at + np.arange(count), mode="wrap") for at in starts], axis=0)
    if chance.random() < 0.5:
        sound = across(rooms[int(chance.integers(len(rooms)))], sound)[:count]
    return np.asarray(sound, np.float32)
