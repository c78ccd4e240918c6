"""The rooms, noises and real voices that may be fitted on. The benchmark uses the others."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.sound.audio import SPEECH_RATE, Samples, resampled
from scripts.benchmarks import rooms
from scripts.benchmarks.sounds import Recording, recordings, speech_power
from scripts.fitting.hearing import noises

_ROOMS, _FIRST_SEED = 40, 1000  # the benchmark's seeds begin at 0
_EARLY_SAMPLES = SPEECH_RATE // 40  # echoes within 25 ms only colour a voice


@dataclass(frozen=True)
class Take:
    heard: Samples
    voice: Samples  # the same, without the noise or the room's late echoes


class Stage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        chance = np.random.default_rng(0)
        self._rooms = [
            rooms.simulated(_FIRST_SEED + n, chance.uniform(0.25, 0.85), chance.uniform(-10, 4))
            for n in range(_ROOMS)
        ]
        self._rooms += [rooms.recorded(folder, "living_room")] * 3
        self._cafe = recordings(folder, "noise/cafe")[0].samples
        talk = [each.samples for each in self.real("chatter/read", "chatter/order")]
        self._talk = np.concatenate([each / each.std() for each in talk])

    def real(self, *prefixes: str) -> list[Recording]:
        return [each for each in recordings(self._folder, *prefixes) if not each.left_out]

    def take(
        self, sound: Samples, chance: np.random.Generator, *, far: bool, decibels: float
    ) -> Take:
        """The sound through some microphone, that far over some noise, at some level."""
        voice = heard = noises.coloured(sound, chance, chance.uniform(-1, 1), 1.5)
        if far:
            room = self._rooms[chance.integers(len(self._rooms))]
            heard = rooms.across(room, voice)[: len(sound)]
            voice = rooms.across(room[:_EARLY_SAMPLES], voice)[: len(sound)]
        noise = self._noise(len(sound), chance)
        heard = heard + noise * np.sqrt(speech_power(heard) / noise.var() / 10 ** (decibels / 10))
        gain = 10 ** (chance.uniform(-36, -2) / 20) / np.abs(heard).max()
        return Take((heard * gain).astype(np.float32), (voice * gain).astype(np.float32))

    def _noise(self, count: int, chance: np.random.Generator) -> Samples:
        match chance.choice(["steady", "clatter", "crowd", "cafe"], p=[0.15, 0.42, 0.28, 0.15]):
            case "steady":
                return noises.steady(count, chance)
            case "clatter":
                return noises.clatter(count, chance)
            case "crowd":
                return noises.crowd(self._talk, self._rooms, count, chance)
        return noises.stretch_of(self._cafe, count, chance)


def as_another_person(sound: Samples, chance: np.random.Generator, most: float) -> Samples:
    """The voice quicker and higher by up to that share, or half as much slower and lower."""
    return resampled(sound, SPEECH_RATE * chance.uniform(1 - most / 2, 1 + most), SPEECH_RATE)
