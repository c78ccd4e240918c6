"""The referee's real voice, played back into the listener through a simulated room."""

import numpy as np
import pytest

from companion.audio import SPEECH_RATE, resampled, silence
from companion.demo.voices import spoken
from companion.hearing.choice import choose_engine
from companion.hearing.echo import EchoGuard, EchoReference
from companion.hearing.listener import Listener
from companion.voice.speech import Speech
from companion.voice.synthesisers import Espeak
from tests.helpers import Sitting

SENTENCES = [
    "Classic, 10 minutes. Ben deals. Asha, your call.",
    "Length.",
    "Speed.",
    "Venom toxicity.",
    "Asha wins, with two hundred and twenty centimetres.",
]
FRAME = 160


def listen(deck, delay, call=None, call_from_the_end=0.0, guarded=True, slips=()):
    speech, played, sentences = Speech([Espeak()]), [], []
    for sentence in SENTENCES * (1 + bool(slips)):
        clip = speech.clip(sentence)
        sound = np.concatenate([resampled(clip.samples, clip.rate, SPEECH_RATE), silence(48000)])
        played.append(sound[: len(sound) // FRAME * FRAME])
        sentences += [sentence] * (len(sound) // FRAME)
    played = np.concatenate(played)
    chance = np.random.default_rng(0)
    room = 0.015 * chance.normal(size=2000) * np.exp(-np.arange(2000) / 400)
    room[0] = 0.4
    heard = np.concatenate([silence(int(delay * SPEECH_RATE)), np.convolve(played, room)])
    heard = (heard[: len(played)] + chance.normal(0, 0.001, len(played))).astype(np.float32)
    for at, seconds in slips:  # a busy machine drops or pads a block, and the delay changes
        cut, by = int(at * SPEECH_RATE), int(seconds * SPEECH_RATE)
        parts = [heard[:cut], silence(max(by, 0)), heard[cut - min(by, 0) :], silence(abs(by))]
        heard = np.concatenate(parts)[: len(played)]
    if call:
        start, words = len(played) - int((3 + call_from_the_end) * SPEECH_RATE), spoken(call, "rms")
        heard[start : start + len(words)] += 0.7 * words

    grammar, reference = Sitting(deck).table.grammar, EchoReference(SPEECH_RATE)
    listener = Listener(choose_engine(grammar).engine, EchoGuard(reference) if guarded else None)
    texts = []
    for number, sentence in enumerate(sentences):
        frame = slice(number * FRAME, (number + 1) * FRAME)
        reference.played(played[frame], sentence)
        reference.heard(FRAME / SPEECH_RATE)
        texts += [each.text for each in listener.feed(heard[frame], grammar)]
    return texts


def test_unguarded_the_referee_would_obey_itself(snakes):
    assert "venom toxicity" in listen(snakes, 0.1, guarded=False)


@pytest.mark.parametrize("delay", [0.05, 0.3, 0.8])
def test_the_referee_never_hears_itself(snakes, delay):
    assert listen(snakes, delay) == []


@pytest.mark.parametrize("slip", [0.03, 0.12, 0.3])
def test_nor_when_the_canceller_is_thrown_by_a_glitch(snakes, slip):
    slips = [(5.5 + 3.7 * n, slip * (-1) ** n) for n in range(10)]
    assert listen(snakes, 0.15, slips=slips) == []


@pytest.mark.parametrize("seconds_early", [0.0, 0.5])
def test_a_call_can_begin_before_the_verdict_has_ended(snakes, seconds_early):
    (text,) = listen(snakes, 0.1, "I call venom", seconds_early)
    assert text.endswith("venom")
