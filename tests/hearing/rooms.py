"""A plain room for the tests, which need no simulator."""

import numpy as np

from companion.sound.audio import SPEECH_RATE
from scripts.benchmarks.rooms import across
from scripts.benchmarks.sounds import speech_span


def from_afar(sound, rt60=0.6, direct_decibels=-7):
    seconds = np.arange(int(rt60 * SPEECH_RATE)) / SPEECH_RATE
    response = np.random.default_rng(0).normal(size=len(seconds)) * 1000 ** (-seconds / rt60)
    response[0] = np.linalg.norm(response) * 10 ** (direct_decibels / 20)
    return across(response / np.linalg.norm(response), sound)


def trimmed(sound):
    first, last = speech_span(sound)
    return sound[int(first * SPEECH_RATE) : int(last * SPEECH_RATE)]
