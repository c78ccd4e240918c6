"""How well card names are heard as guesses, in voices other than the one that taught them."""

from collections.abc import Sequence
from pathlib import Path

from companion.decks.library import find_deck
from companion.host.trial import HearingTrial
from scripts.benchmarks.hearers import KINDS, Setup
from scripts.benchmarks.sounds import Recording, as_microphone
from scripts.benchmarks.speakers import synthesised


def score(trial: HearingTrial, clips: Sequence[Recording]) -> tuple[int, int, int]:
    """How many of the names are acted on rightly, acted on as another, and rightly asked about."""
    right = wrong = asked = 0
    for clip in clips:
        attempts = [each for each in trial.attempts(as_microphone(clip.samples)) if each.name]
        heard = [each.name for each in attempts if each.sure]
        right += heard == [clip.text]
        wrong += bool(set(heard) - {clip.text})
        asked += not heard and [each.name for each in attempts] == [clip.text]
    return right, wrong, asked


def measure(setups: Sequence[Setup], piper_models: Sequence[Path]) -> None:
    deck = find_deck("snakes")
    clips = synthesised({card.name: card.name for card in deck.cards}, piper_models)
    for setup in setups:
        right, wrong, asked = score(setup.trial(deck, "card"), clips)
        tally = f"{right} of {len(clips)} right, {wrong} wrong, {asked} asked about"
        print(f"{KINDS[setup.kind]}: {tally}")
