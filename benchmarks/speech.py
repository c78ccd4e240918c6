"""How well calls are heard, and how often talk is taken for one, through the code of live play."""

import multiprocessing
import operator
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import scripts
from benchmarks.hearers import KINDS, Hearer, Setup
from benchmarks.sounds import Recording, as_microphone, recordings, speech_span, with_noise
from benchmarks.speakers import synthesised
from companion.decks.library import find_deck
from companion.decks.model import Card, Category, Deck
from companion.games.moves import Call
from companion.host.trial import Attempt
from companion.sound.audio import SPEECH_RATE

CALLS = ("calls/phrase", "calls/word")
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

    def scripted(lines: dict[str, Call], noise: str = "") -> _Row:
        said = {text: call.category for text, call in lines.items()}
        clips = synthesised(said, piper_models)
        return partial(_calls, snakes, _mixed(clips, folder, noise, 1) if noise else clips)

    def remarks() -> _Row:
        return partial(_talk, snakes, synthesised(dict.fromkeys(scripts.REMARKS, ""), piper_models))

    return {
        "Clean calls": partial(spoken, CALLS),
        **{f"Calls in {n}": partial(spoken, CALLS, n) for n in ("kitchen", "cafe", "babble")},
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


def _mixed(clips: list[Recording], folder: Path, noise: str, seed: int) -> list[Recording]:
    sound, chance = recordings(folder, f"noise/{noise}")[0].samples, np.random.default_rng(seed)
    return [replace(clip, samples=with_noise(clip.samples, sound, chance)) for clip in clips]


def _attempts(hearer: Hearer, clip: Recording) -> list[Attempt]:
    return list(hearer(as_microphone(clip.samples)))


def _calls(deck: Deck, clips: list[Recording], setup: Setup) -> str:
    hearer, wrong, asked, delays = setup.hearer(deck), 0, 0, []
    for clip in clips:
        attempts = _attempts(hearer, clip)
        acted = [each for each in attempts if each.sure]
        wrong += any(each.name != clip.text for each in acted)
        if [each.name for each in acted] == [clip.text]:
            delays.append(acted[0].seconds - speech_span(clip.samples)[1])
        else:
            asked += any(each.name == clip.text and not each.sure for each in attempts)
    in_time = (
        f"; decided {median(delays):.2f} s after the end" if delays and median(delays) > 0 else ""
    )
    return (
        f"{len(delays)} of {len(clips)} right ({len(delays) / len(clips):.1%}), {wrong} wrong, "
        f"{asked} more asked about{in_time}"
    )


def _talk(deck: Deck, clips: list[Recording], setup: Setup) -> str:
    hearer = setup.hearer(deck)
    started = time.process_time()
    attempts = [each for clip in clips for each in _attempts(hearer, clip)]
    cpu = time.process_time() - started
    seconds = sum(len(clip.samples) for clip in clips) / SPEECH_RATE
    calls = sum(each.sure and bool(each.name) for each in attempts)
    commands = sum(each.sure for each in attempts) - calls
    questions = sum(not each.sure and bool(each.text) for each in attempts)
    return (
        f"{calls} false calls, {commands} false commands and {questions} questions in "
        f"{len(clips)} clips ({seconds / 60:.1f} min); CPU {cpu / seconds:.3f} of real time"
    )
