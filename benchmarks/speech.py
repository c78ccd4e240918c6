"""How well calls are heard, and how often talk is taken for one, through the code of live play."""

import csv
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import soundfile

from companion.decks.library import find_deck
from companion.decks.model import Card, Category, Deck
from companion.games.moves import Call
from companion.hearing.microphones import AudioFile
from companion.table.trial import HearingTrial


def phrase_deck(phrases: Iterable[str]) -> Deck:
    """A stand-in deck, since nobody has recorded real people calling real categories."""
    labels = sorted(set(phrases))
    cards = tuple(Card(str(n), f"Card {n}", dict.fromkeys(labels, n)) for n in range(1, 5))
    return Deck("phrases", "Phrases", "PHRASE", tuple(map(Category, labels)), cards)


def measure(folder: Path, engine: str, vosk_model: Path | None) -> None:
    with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
        texts = {folder / row["file"]: row["text"] for row in csv.DictReader(manifest)}
    calls = {path: text for path, text in texts.items() if path.name.startswith(("phrase", "word"))}
    talk = [path for path in texts if path.parent.name == "chatter"]
    trials = {
        deck.name: HearingTrial(deck, "category", engine, vosk_model)
        for deck in (phrase_deck(calls.values()), find_deck("snakes"))
    }
    print(trials["phrases"].explanation)
    results = [(text, trials["phrases"].heard_in_file(str(path))) for path, text in calls.items()]
    right = sum(heard == [text] for text, heard in results)
    wrong = sum(bool(set(heard) - {text}) for text, heard in results)
    print(f"Calls: {right} of {len(calls)} right ({right / len(calls):.1%}), {wrong} wrong")
    for name, trial in trials.items():
        acted, seconds, started = [], 0.0, time.process_time()
        for path in talk:
            with closing(AudioFile(str(path))) as audio:
                acted += list(trial.requests(audio))
                seconds += soundfile.info(path).duration
        false_calls = sum(isinstance(request, Call) for request in acted)
        print(
            f"Talk, {name} deck: {false_calls} false calls and {len(acted) - false_calls} false "
            f"commands in {seconds / 60:.1f} min; "
            f"CPU {(time.process_time() - started) / seconds:.2f} of real time"
        )
