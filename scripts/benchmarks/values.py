"""How often a value is heard rightly, when a bought pack's is due and no list can help."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from companion.decks.figures import Figure, read_figure
from companion.decks.model import Deck
from companion.decks.units import converted
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.moves import Call, Value
from companion.games.requests import Request
from companion.host.trial import Attempt
from scripts.benchmarks.hearers import KINDS, Setup
from scripts.benchmarks.sounds import Recording, as_microphone, recordings
from scripts.benchmarks.speakers import synthesised

_ENTER = "Enter"  # what the real speakers say before their numbers
HEADINGS = ("Top speed", "Length", "Weight", "Price", "Year built", "Rating", "Age", "Fans")
# Model-written. The first list was at hand while the grammar was made, and the second was not.
WITH_UNITS = (
    "one hundred and eighty miles per hour", "two point five metres", "a hundred and eighty",
    "one eighty", "nineteen sixty seven", "six foot two", "three and a half million",
    "forty percent", "twenty quid", "twelve tonnes", "eight out of ten", "ninety five kilos",
    "four thousand two hundred pounds", "thirty years", "sixty kilometres an hour",
)  # fmt: skip
FURTHER = (
    "two hundred and five kilometres per hour", "eleven point three metres", "seventy five grams",
    "five feet eleven inches", "two thousand and nine", "one point two million dollars",
    "eighty seven percent", "fourteen stone", "three hundred and sixty", "forty five centimetres",
    "six and a half tonnes", "twenty five thousand", "nine months", "thirty two knots",
    "eighteen ninety four",
)  # fmt: skip


def rows(
    folder: Path, piper_models: Sequence[Path], wanted: Sequence[str] = ()
) -> Iterator[tuple[str, Deck, list[Recording]]]:
    snakes, pack = unlisted_deck([SNAKE_PACK], 30), unlisted_deck(HEADINGS, 30)

    def entered() -> list[Recording]:
        clips = (each for each in recordings(folder / "numbers", "") if "enter " in each.text)
        return [replace(each, text=each.text.removeprefix("enter ")) for each in clips]

    def said(lines: Sequence[str]) -> list[Recording]:
        return synthesised({line: line for line in lines}, piper_models)

    table: tuple[tuple[str, Deck, Callable[[], list[Recording]]], ...] = (
        ("adults' digits", snakes, lambda: recordings(folder, "calls/digit_")),
        ("adults' numbers after a category", unlisted_deck([_ENTER, "Length"], 30), entered),
        ("children's strings", snakes, lambda: recordings(folder, "calls/childdigits_")),
        ("synthesised with units", pack, lambda: said(WITH_UNITS)),
        ("synthesised, further lines", pack, lambda: said(FURTHER)),
    )
    for name, deck, clips in table:
        if not wanted or any(word in name for word in wanted):
            yield name, deck, clips()


def is_right(request: Request | None, text: str) -> bool:
    """The amount and the unit must both be those that were said."""
    if not isinstance(request, Value | Call) or request.value is None:
        return False
    heard, said = request.figure or Figure(request.value), read_figure(text)
    if said is None or heard.amount != said.amount:
        return False
    return heard.unit == said.unit or converted(1, heard.unit, said.unit) == 1  # a ton is a tonne


def outcome(attempts: Sequence[Attempt], text: str) -> str:
    # Some speakers pause after the category, which is then a call by itself.
    attempts = [each for each in attempts if each.request != Call(_ENTER)]
    if acted := [each.request for each in attempts if each.request and each.sure]:
        return "right" if all(is_right(request, text) for request in acted) else "wrong"
    if any(is_right(each.request, text) for each in attempts):
        return "confirmed"
    return "asked again" if attempts else "ignored"


def measure(
    folder: Path, setups: Sequence[Setup], piper_models: Sequence[Path], wanted: Sequence[str]
) -> None:
    for name, deck, clips in rows(folder, piper_models, wanted):
        for setup in setups:
            trial = setup.trial(deck, "value")
            counts = Counter(
                outcome(list(trial.attempts(as_microphone(clip.samples))), clip.text)
                for clip in clips
            )
            kinds = ("right", "wrong", "confirmed", "asked again", "ignored")
            tally = ", ".join(f"{counts[kind]} {kind}" for kind in kinds)
            print(f"{KINDS[setup.kind]}, {name}, {len(clips)}: {tally}", flush=True)
