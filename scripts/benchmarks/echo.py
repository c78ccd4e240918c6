"""Calls made as the referee ends, or over it, in a simulated room."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import numpy as np

from companion.hearing.echo import EchoGuard, EchoReference
from companion.host.trial import Attempt, HearingTrial
from companion.sound.audio import SPEECH_RATE, Samples, resampled, silence
from companion.voice.speech import Speech
from companion.voice.synthesisers import Espeak
from scripts.benchmarks.hearers import KINDS, Setup
from scripts.benchmarks.sounds import recordings, speech_span
from scripts.benchmarks.speech import CALLS, phrase_deck

_FRAME = SPEECH_RATE // 100
_OPENING = "Classic, 10 minutes. Ben deals. Asha, your call."
_VERDICTS = (
    "Asha wins, with two hundred and twenty centimetres.",
    "Ben wins, with eighteen sixty three. Take the centre too.",
    "A draw. The cards go to the centre. Asha, your call.",
)
_SECONDS_EARLY = {"as the referee ends": 0.0, "0.3 s early": 0.3, "over the middle": 2.2}


@dataclass
class Room:
    """The referee's sentences, three seconds apart, and what a microphone makes of them."""

    played: Samples
    heard: Samples
    sentences: list[str]  # for each frame
    ends: list[float]

    @classmethod
    def of(cls, sentences: Sequence[str], delay: float = 0.1) -> "Room":
        speech, sounds, labels, ends = Speech([Espeak()]), [], list[str](), []
        for sentence in sentences:
            clip = speech.clip(sentence)
            ends.append(len(labels) * _FRAME / SPEECH_RATE + clip.seconds)
            sound = np.pad(resampled(clip.samples, clip.rate, SPEECH_RATE), (0, 3 * SPEECH_RATE))
            sounds.append(sound[: len(sound) // _FRAME * _FRAME])
            labels += [sentence] * (len(sound) // _FRAME)
        played, chance = np.concatenate(sounds), np.random.default_rng(0)
        response = 0.015 * chance.normal(size=2000) * np.exp(-np.arange(2000) / 400)
        response[0] = 0.4
        echo = np.pad(np.convolve(played, response), (int(delay * SPEECH_RATE), 0))[: len(played)]
        return cls(played, (echo + chance.normal(0, 0.001, len(echo))).astype("f4"), labels, ends)

    def speak(self, words: Samples, at: float) -> None:
        """As loudly as the echo."""
        start = int(at * SPEECH_RATE)
        self.heard[start : start + len(words)] += 0.4 * words / np.abs(words).max()

    def slip(self, at: float, seconds: float) -> None:
        """A busy machine drops or pads a block, and the delay changes."""
        cut, by = int(at * SPEECH_RATE), int(seconds * SPEECH_RATE)
        rest = [silence(max(by, 0)), self.heard[cut - min(by, 0) :], silence(abs(by))]
        self.heard = np.concatenate([self.heard[:cut], *rest])[: len(self.played)]

    def attempts(
        self, trial: HearingTrial, *, guarded: bool = True, running_for: int = 0
    ) -> list[Attempt]:
        """`running_for`: the seconds for which the guard has already been at work."""
        guard = EchoGuard(reference := EchoReference(SPEECH_RATE))
        guard.cleaned(silence(running_for * SPEECH_RATE))
        reference.heard(running_for)

        def frames() -> Iterator[Samples]:
            for number, sentence in enumerate(self.sentences):
                frame = slice(number * _FRAME, (number + 1) * _FRAME)
                reference.played(self.played[frame], sentence)
                reference.heard(_FRAME / SPEECH_RATE)
                yield self.heard[frame]

        return list(trial.attempts(frames(), guard if guarded else None))


def measure(folder: Path, setups: Sequence[Setup]) -> None:
    every_call = recordings(folder, *CALLS)
    calls, deck = every_call[::4], phrase_deck(each.text for each in every_call)
    sentences = [_OPENING, *(verdict for verdict, _ in zip(cycle(_VERDICTS), calls, strict=False))]
    for when, early in _SECONDS_EARLY.items():
        print(f"Calls that begin {when}")
        room = Room.of(sentences)
        for call, end in zip(calls, room.ends[1:], strict=True):
            first, last = (int(at * SPEECH_RATE) for at in speech_span(call.samples))
            room.speak(call.samples[first:last], end + 0.1 - early)
        for setup in setups:
            acted = [each for each in room.attempts(setup.trial(deck)) if each.sure]
            right = sum(
                any(each.name == call.text and abs(each.seconds - end) < 3 for each in acted)
                for call, end in zip(calls, room.ends[1:], strict=True)
            )
            print(
                f"  {KINDS[setup.kind]}: {right} of {len(calls)} right, {len(acted) - right} wrong"
            )
