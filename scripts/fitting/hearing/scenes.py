"""Calls and talk, real and synthesised, in rooms and noises, cut as live play cuts them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from companion.games.game import Due
from companion.hearing.endpoint import Endpointer, Utterance
from companion.hearing.evidence import LONGEST_SECONDS
from companion.hearing.listener import TALK_DECIBELS
from companion.hearing.rumble import RumbleFilter
from companion.sound.audio import SPEECH_RATE, Samples
from scripts.benchmarks.sounds import Recording, as_microphone, recordings, speech_span
from scripts.fitting.hearing.lines import ENTER, Line, Moment, any_moment, lines
from scripts.fitting.hearing.stage import Stage, as_another_person
from scripts.fitting.hearing.synthesis import said

# Whether it is across the room, the least and most decibels over the noise, and how often.
_SETTINGS = ((False, 35, 55), (True, 25, 45), (False, 6, 16), (True, 7, 18))
SHARES_OF_CALLS, SHARES_OF_TALK = (0.27, 0.17, 0.27, 0.29), (0.5, 0.15, 0.17, 0.18)
# An assumption, since no recording of a real game is to hand: how often each follows other talk.
_CALLS_AFTER_TALK, _TALK_AFTER_TALK = 0.25, 0.4
_SCRAPS = 260


@dataclass(frozen=True)
class Scene:
    line: Line
    sound: Samples
    speaker: str
    real: bool = True


@dataclass(frozen=True)
class Heard:
    line: Line
    speaker: str
    real: bool
    setting: int
    utterance: Utterance
    quiet_before: float


def scenes(stage: Stage, folder: Path, piper: Sequence[Path], kept: Path) -> list[Scene]:
    script = list(lines())
    sounds = said([line.text for line in script], piper, kept / "said")
    made = [
        Scene(line, sound, line.text, False) for line, sound in zip(script, sounds, strict=True)
    ]
    calls = [each for each in made if each.line.meant]
    return [*made, *calls[::3], *_real_calls(stage, folder), *_real_talk(stage)]


def _real_calls(stage: Stage, folder: Path) -> Iterator[Scene]:
    def scene(clip: Recording, moment: Moment, meant: bool = True) -> Scene:
        return Scene(Line(moment, clip.text, meant), clip.samples, clip.speaker or clip.name[-2:])

    phrases, words = stage.real("calls/phrase"), stage.real("calls/word", "calls/digit_")
    texts = sorted({clip.text for clip in (*phrases, *words)})
    for turn in range(5):  # each deck lacks a fifth of the words, which are then talk
        held = [text for number, text in enumerate(texts) if number % 5 != turn]
        moment = Moment("|".join(held))
        yield from (scene(clip, moment, clip.text in held) for clip in (*phrases, *words, *words))
    for clip in stage.real("calls/digit_", "calls/childdigits_") * 5:
        yield scene(clip, Moment(ENTER, Due.VALUES))
    for clip in [each for each in recordings(folder / "numbers", "") if not each.left_out] * 4:
        answer = clip.text in ("yes", "no")
        yield scene(clip, Moment("countries", Due.REPLY, "hissteria") if answer else Moment(ENTER))


def _real_talk(stage: Stage) -> Iterator[Scene]:
    chance, clips = Random(1), stage.real("chatter")
    for clip in clips * 3:
        yield Scene(Line(any_moment(chance), "", False), clip.samples, clip.speaker or clip.name)
    for clip in chance.choices(clips, [len(each.samples) for each in clips], k=_SCRAPS):
        scrap = _scrap(clip.samples, chance)
        yield Scene(Line(any_moment(chance), "", False), scrap, clip.speaker or clip.name)


def _scrap(talk: Samples, chance: Random) -> Samples:
    """A word or two between dips in loudness, since short talk is what passes for a call."""
    step = SPEECH_RATE // 50
    levels = talk[: len(talk) // step * step].reshape(-1, step).std(axis=1)
    middle = chance.choices(range(len(levels)), levels.tolist())[0]
    first, last = max(0, middle - 22), min(len(levels) - 1, middle + 6)
    first += int(levels[first : max(first + 1, middle - 5)].argmin())
    last += int(levels[last : last + 20].argmin())
    scrap = talk[first * step : (last + 1) * step]
    return np.asarray(scrap * np.minimum(1, np.hanning(len(scrap)) * 30), np.float32)


def heard_in(scene: Scene, stage: Stage, chance: np.random.Generator) -> Iterator[Heard]:
    meant = scene.line.meant
    setting = int(chance.choice(4, p=SHARES_OF_CALLS if meant else SHARES_OF_TALK))
    far, least, most = _SETTINGS[setting]
    sound = as_another_person(scene.sound, chance, 0.06 if scene.real else 0.16)
    if setting or chance.random() < 0.5:  # otherwise as recorded, with no room around it
        sound = np.pad(sound, (SPEECH_RATE * 3 // 2, SPEECH_RATE * 3 // 4))
        first, last = speech_span(sound)
        sound = stage.take(sound, chance, far=far, decibels=chance.uniform(least, most)).heard
    else:
        first, last = speech_span(sound)
    after_talk = chance.random() < (_CALLS_AFTER_TALK if meant else _TALK_AFTER_TALK)
    talk_ended = first - chance.uniform(0.35, 2.5) if after_talk else -math.inf
    without_rumble, endpointer = RumbleFilter(), Endpointer()
    for block in as_microphone(sound):
        endpointer.patient = bool(
            endpointer.pending and meant and scene.line.moment.due is Due.VALUES
        )
        for utterance in endpointer.feed(without_rumble(block)):
            spoken = utterance.onset < last and first < utterance.end
            line = scene.line if spoken else Line(scene.line.moment, "", meant=False)
            if utterance.end - utterance.onset <= LONGEST_SECONDS:
                quiet = utterance.onset - talk_ended
                yield Heard(line, scene.speaker, scene.real, setting, utterance, quiet)
            if utterance.prominence > TALK_DECIBELS:
                talk_ended = utterance.end
