"""A short trial of a Vosk model beside PocketSphinx, on synthesised calls and talk."""

import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import numpy as np
import soundfile

from companion.base.language import ENGLISH
from companion.base.messages import msg
from companion.hearing.engine import Engine, UnusableModel
from companion.hearing.listener import Listener
from companion.hearing.sphinx import Sphinx
from companion.language.grammar import Grammar, Slot, one_of, perhaps, vocabulary
from companion.sound.audio import SPEECH_RATE, Blocks, Samples
from companion.storage.auditions import Audition, Marks, store_audition, stored_audition

_VOICES = ("rms", "awb", "slt")  # flite's, which speak at the recognisers' rate
_LINES = ENGLISH.data("hearing")["audition"]
_GRAMMAR: Grammar = (
    (perhaps(*_LINES["leads"]), Slot({n: n for n in _LINES["names"]}, "name", from_deck=True)),
    *((one_of(command),) for command in _LINES["commands"]),
)
_HISS, _BABBLE = 0.002, 0.15  # every other call has people talking behind it


@dataclass(frozen=True)
class Take:
    samples: Samples
    sentence: str  # empty for talk


def audition_of(folder: Path, vosk: Engine) -> Audition:
    """The recorded audition of the model, or else a new one."""
    if not (audition := stored_audition(folder)):
        lines = synthesised_lines()
        calls = sum(bool(line.sentence) for line in lines)
        audition = Audition(calls, *(marks_of(e, _GRAMMAR, lines) for e in (vosk, Sphinx())))
        store_audition(folder, audition)
    return audition


def marks_of(engine: Engine, grammar: Grammar, lines: Sequence[Take]) -> Marks:
    """Marks an engine by what live play would act on, with no second opinion."""
    engine.learn(vocabulary(grammar))
    heard = mistakes = 0
    for line in lines:
        listener = Listener(engine)  # afresh, since the room changes from line to line
        blocks = Blocks(SPEECH_RATE // 10)(line.samples)
        found = (each for block in blocks for each in listener.feed(block, grammar))
        acted_on = {each.text for each in found if each.text and each.sure}
        heard += acted_on == {line.sentence}
        mistakes += len(acted_on - {line.sentence})
    return Marks(heard, mistakes)


def synthesised_lines() -> list[Take]:
    chance, voices = np.random.default_rng(0), cycle(_VOICES)
    talk = [_said(text, next(voices)) for text in _LINES["talk"]]

    def in_a_room(sound: Samples, *, busy: bool = False) -> Samples:
        padded = np.pad(sound, SPEECH_RATE * 5 // 4)
        padded += chance.normal(0, _HISS, len(padded))
        for other in talk if busy else ():  # backwards, so that it says nothing
            padded += _BABBLE / len(talk) ** 0.5 * np.resize(other[::-1], len(padded))
        return padded.astype(np.float32)

    calls = enumerate((*_LINES["names"], *_LINES["commands"], *_LINES["led_names"]))
    return [
        *(Take(in_a_room(_said(text, next(voices)), busy=n % 2 == 1), text) for n, text in calls),
        *(Take(in_a_room(sound), "") for sound in talk),
    ]


def _said(text: str, voice: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        command = ["flite", "-voice", voice, "-t", text, "-o", path := f"{folder}/line.wav"]
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=60)
        except (OSError, subprocess.SubprocessError) as error:
            raise UnusableModel(msg("Its audition needs flite. Install that")) from error
        samples: Samples = soundfile.read(path, dtype="float32")[0]
    return 0.5 * samples
