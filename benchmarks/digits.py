"""How often real spoken digits are heard as the right value, when a bought pack's value is due."""

import csv
from contextlib import closing
from pathlib import Path

from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.moves import Value
from companion.hearing.microphones import AudioFile
from companion.language.numbers import parse_number
from companion.table.trial import HearingTrial


def measure(folder: Path, engine: str, vosk_model: Path | None) -> None:
    trial = HearingTrial(unlisted_deck([SNAKE_PACK], 30), "value", engine, vosk_model)
    with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest))
    print(trial.explanation)
    for who, prefix in (("Adults", "calls/digit_"), ("Children", "calls/childdigits_")):
        clips = [row for row in rows if row["file"].startswith(prefix)]
        right = wrong = 0
        for row in clips:
            with closing(AudioFile(str(folder / row["file"]))) as audio:
                heard = list(trial.requests(audio))
            correct = heard == [Value(parse_number(row["text"].split()))]
            right, wrong = right + correct, wrong + bool(heard and not correct)
        print(f"{who}: {right} of {len(clips)} right ({right / len(clips):.0%}), {wrong} misheard")
