"""How well calls are heard, and how often talk is taken for one, through the code of live play."""

import multiprocessing
import operator
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from companion.decks.library import find_deck
from companion.decks.model import Card, Category, Deck
from companion.games.moves import Call
from companion.host.trial import Attempt
from companion.sound.audio import SPEECH_RATE, Samples
from scripts.benchmarks import rooms, scripts
from scripts.benchmarks.hearers import KINDS, Hearer, Setup
from scripts.benchmarks.sounds import Recording, as_microphone, recordings, speech_span, with_noise
from scripts.benchmarks.speakers import synthesised

CALLS = ("calls/phrase", "calls/word")
_ROOMS, _RT60 = 12, 0.6
_Row = Callable[[Setup], str]


def phrase_deck(phrases: Iterable[str]) -> Deck:
    """A stand-in deck, since nobody has recorded real people calling real categories."""
    labels = sorted(set(phrases))
    cards = tuple(Card(str(n), f"Card {n}", dict.fromkeys(labels, n)) for n in range(1, 5))
    return Deck("phrases", "Phrases", "PHRASE", tuple(map(Category, labels)), cards)


def measure(
    folder: Path,
    setups: Sequence[Setup],
    piper_models: Sequence[Path] = (),
    only: Sequence[str] = (),
) -> None:
    """`only` holds words, one of which a row's name must have."""
    print(setups[-1].trial(find_deck("snakes")).explanation)
    rows = {
        name: row()
        for name, row in _rows(folder, piper_models).items()
        if not only or any(word.lower() in name.lower() for word in only)
    }
    jobs = [partial(row, setup) for row in rows.values() for setup in setups]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        results = pool.imap(operator.call, jobs)
        for name in rows:
            print(
                name, *(f"  {KINDS[s.kind]}: {next(results)}" for s in setups), sep="\n", flush=True
            )


def _rows(folder: Path, piper_models: Sequence[Path]) -> dict[str, Callable[[], _Row]]:
    calls, snakes = recordings(folder, *CALLS), find_deck("snakes")
    phrases = phrase_deck(each.text for each in calls)

    def spoken(prefix: str | tuple[str, ...], noise: str = "", seed: int = 1) -> _Row:
        clips = recordings(folder, *([prefix] if isinstance(prefix, str) else prefix))
        deck = phrase_deck(each.text for each in clips)
        return partial(_calls, deck, _mixed(clips, folder, noise, seed) if noise else clips)

    def far(noise: str = "", *, hall: bool = False) -> _Row:
        def response(number: int) -> Samples:
            seed = number % _ROOMS
            direct = -6 - 2 * seed / (_ROOMS - 1)
            return (
                rooms.recorded(folder, "sports_centre")
                if hall
                else rooms.simulated(seed, _RT60, direct)
            )

        clips = [
            replace(c, samples=rooms.across(response(n), c.samples)) for n, c in enumerate(calls)
        ]
        chance = np.random.default_rng(1)
        clips = [
            replace(clip, samples=clip.samples * _peak(chance) / np.abs(clip.samples).max())
            for clip in _mixed(clips, folder, noise, 1)
        ]
        return partial(_calls, phrases, clips)

    def scripted(lines: dict[str, Call], noise: str = "") -> _Row:
        said = {text: call.category for text, call in lines.items()}
        clips = synthesised(said, piper_models)
        return partial(_calls, snakes, _mixed(clips, folder, noise, 1) if noise else clips)

    def remarks() -> _Row:
        return partial(_talk, snakes, synthesised(dict.fromkeys(scripts.REMARKS, ""), piper_models))

    return {
        "Clean calls": partial(spoken, CALLS),
        **{f"Calls in {n}": partial(spoken, CALLS, n) for n in ("kitchen", "cafe", "babble")},
        "Across a room": far,
        **{f"Across a room, in {n}": partial(far, n) for n in ("kitchen", "babble")},
        "Across a sports hall": partial(far, hall=True),
        "Talk, snakes deck": lambda: partial(_talk, snakes, recordings(folder, "chatter")),
        "Talk, 16 phrases": lambda: partial(_talk, phrases, recordings(folder, "chatter")),
        "Ten digits as a deck's words": partial(spoken, "calls/digit_"),
        "Ten digits in cafe noise": partial(spoken, "calls/digit_", "cafe"),
        "Children's digit strings as a deck's words": partial(spoken, "calls/childdigits_"),
        "Synthesised categories": partial(scripted, scripts.BARE_CALLS),
        "Synthesised categories in cafe noise": partial(scripted, scripts.BARE_CALLS, "cafe"),
        "Synthesised calls with padding": partial(scripted, scripts.PADDED_CALLS),
        "Synthesised calls with values": partial(scripted, scripts.CALLS_WITH_VALUES),
        "Synthesised remarks about the game": remarks,
    }


def _peak(chance: np.random.Generator) -> float:
    """A distant voice is a quiet one."""
    return float(10 ** (chance.uniform(-36, -10) / 20))


def _mixed(clips: list[Recording], folder: Path, noise: str, seed: int) -> list[Recording]:
    """With no noise named, over a quiet room's hiss."""
    chance = np.random.default_rng(seed)
    hiss = chance.normal(size=10 * SPEECH_RATE).astype(np.float32)
    sound, decibels = (recordings(folder, f"noise/{noise}")[0].samples, 10) if noise else (hiss, 35)
    return [
        replace(clip, samples=with_noise(clip.samples, sound, chance, decibels=decibels))
        for clip in clips
    ]


def _attempts(hearer: Hearer, clip: Recording) -> list[Attempt]:
    """Each is timed as if the sound came in real time, and had one core to itself."""
    clock, resumed = 0.0, time.process_time()

    def arriving() -> Iterator[Samples]:
        nonlocal clock, resumed
        position = 0.0
        for block in as_microphone(clip.samples):
            position += len(block) / SPEECH_RATE
            clock = max(position, clock + time.process_time() - resumed)
            resumed = time.process_time()
            yield block

    return [replace(a, seconds=clock + time.process_time() - resumed) for a in hearer(arriving())]


def _calls(deck: Deck, clips: list[Recording], setup: Setup) -> str:
    hearer, outcomes, delays = setup.hearer(deck), [], []
    for clip in clips:
        attempts = _attempts(hearer, clip)
        acted = [each for each in attempts if each.sure]
        if any(each.name != clip.text for each in acted):
            outcomes.append("wrong")
        elif len(acted) == 1:
            outcomes.append("right")
            delays.append(acted[0].seconds - speech_span(clip.samples)[1])
        else:
            outcomes.append("asked" if any(a.name == clip.text for a in attempts) else "missed")
    left_out = [each for each, clip in zip(outcomes, clips, strict=True) if clip.left_out]
    delay = median(delays or [0])
    in_time = f"; decided {delay:.2f} s after the end" if delay > 0 else ""
    return f"{_tally(outcomes)}{in_time}. Speakers left out: {_tally(left_out)}"


def _tally(outcomes: list[str]) -> str:
    right, wrong, asked = map(outcomes.count, ("right", "wrong", "asked"))
    share = right / max(1, len(outcomes))
    return f"{right} of {len(outcomes)} right ({share:.1%}), {wrong} wrong, {asked} asked about"


def _talk(deck: Deck, clips: list[Recording], setup: Setup) -> str:
    hearer = setup.hearer(deck)
    started = time.process_time()
    heard = [(clip, _attempts(hearer, clip)) for clip in clips]
    cpu = (time.process_time() - started) / _seconds(clips)
    left_out = [each for each in heard if each[0].left_out]
    return f"{_slips(heard)}; CPU {cpu:.3f} of real time. Speakers left out: {_slips(left_out)}"


def _seconds(clips: list[Recording]) -> float:
    return sum(len(clip.samples) for clip in clips) / SPEECH_RATE


def _slips(heard: list[tuple[Recording, list[Attempt]]]) -> str:
    attempts = [each for _, found in heard for each in found]
    calls = sum(each.sure and bool(each.name) for each in attempts)
    commands = sum(each.sure for each in attempts) - calls
    questions = sum(not each.sure and bool(each.text) for each in attempts)
    return (
        f"{calls} false calls, {commands} false commands and {questions} questions in "
        f"{len(heard)} clips ({_seconds([clip for clip, _ in heard]) / 60:.1f} min)"
    )
