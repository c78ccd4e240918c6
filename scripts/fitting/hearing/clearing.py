"""Fits the network of companion/hearing/clearing.py, on new mixtures in every round."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPRegressor

from companion.hearing import clearing
from companion.hearing.rumble import RumbleFilter
from companion.sound.audio import SPEECH_RATE, Samples
from scripts.benchmarks.sounds import speech_span
from scripts.fitting.hearing.stage import Stage, as_another_person

_HIDDEN = (256, 192)
_ROUNDS, _UTTERANCES_A_ROUND, _TURNS_A_ROUND = 14, 900, 2
_FIRST_RATE, _LAST_RATE = 1.2e-3, 6e-5
_BEFORE, _AFTER = SPEECH_RATE // 4, SPEECH_RATE // 5  # about as the end-pointer cuts


def fit(stage: Stage, voices: Sequence[Samples]) -> None:
    chance = np.random.default_rng(0)
    network = MLPRegressor(hidden_layer_sizes=_HIDDEN, batch_size=512, alpha=1e-2, random_state=0)
    for rate in np.geomspace(_FIRST_RATE, _LAST_RATE, _ROUNDS):
        picks = chance.integers(len(voices), size=_UTTERANCES_A_ROUND)
        examples = [_example(stage, voices[pick], chance) for pick in picks]
        seen, cuts = (np.concatenate(each) for each in zip(*examples, strict=True))
        network.learning_rate_init = rate
        vars(network).pop("_optimizer", None)  # it keeps the rate that it was made with
        for _ in range(_TURNS_A_ROUND):
            network.partial_fit(seen, cuts)
        print(f"Clearing: {10 * np.sqrt(2 * network.loss_):.2f} dB from the ideal", flush=True)
    layers = zip(network.coefs_, network.intercepts_, strict=True)
    np.savez(clearing.WEIGHTS, *(each.astype(np.float16) for layer in layers for each in layer))


def _example(stage: Stage, voice: Samples, chance: np.random.Generator) -> tuple[Samples, Samples]:
    """What the network sees, and the cuts that would leave the voice alone."""
    first, last = (int(seconds * SPEECH_RATE) for seconds in speech_span(voice))
    count = int(chance.uniform(0.9, 2.2) * SPEECH_RATE)
    start = chance.integers(first, max(first, last - count) + 1)
    piece = as_another_person(voice[start : min(last, start + count)], chance, 0.3)
    decibels = chance.uniform(3, 18) if chance.random() < 0.7 else chance.uniform(18, 50)
    padded = np.pad(piece, (_BEFORE, _AFTER)) + chance.normal(
        0, 1e-6, len(piece) + _BEFORE + _AFTER
    )
    take = stage.take(
        padded.astype(np.float32), chance, far=chance.random() < 0.55, decibels=decibels
    )
    heard, wanted = (
        clearing.levels(clearing.spectra(RumbleFilter()(each))) for each in (take.heard, take.voice)
    )
    return clearing.surroundings(heard), np.clip(wanted - heard, -clearing.DEEPEST_CUT, 0)
