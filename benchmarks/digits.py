"""How often real spoken digits are heard as the right value, when a bought pack's value is due."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.hearers import KINDS, Setup
from benchmarks.sounds import as_microphone, recordings
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.moves import Value
from companion.language.numbers import parse_number


def measure(folder: Path, setups: Sequence[Setup]) -> None:
    for setup in setups:
        trial = setup.trial(unlisted_deck([SNAKE_PACK], 30), "value")
        for who, prefix in (("adults", "calls/digit_"), ("children", "calls/childdigits_")):
            clips, right, wrong = recordings(folder, prefix), 0, 0
            for clip in clips:
                heard = list(trial.requests(as_microphone(clip.samples)))
                correct = heard == [Value(parse_number(clip.text.split()))]
                right, wrong = right + correct, wrong + bool(heard and not correct)
            print(f"{KINDS[setup.kind]}, {who}: {right} of {len(clips)} right, {wrong} misheard")
