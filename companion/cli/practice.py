"""companion practice: try a deck's words, and see what is heard."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing

from companion.audio import Samples
from companion.decks.library import find_deck


def practice(args: Namespace) -> None:
    from companion.hearing.microphones import AudioFile, Microphone
    from companion.table.trial import HearingTrial

    trial = HearingTrial(find_deck(args.deck), args.expect, args.engine, args.vosk_model)
    source = AudioFile(args.mic) if "." in (args.mic or "") else Microphone(args.mic or "auto")
    with closing(source):
        for request in trial.requests(_blocks(source.read)):
            print(request)


def _blocks(read: Callable[[], Samples | None]) -> Iterator[Samples]:
    while (block := read()) is not None:
        yield block
