"""How well card names are heard as guesses, in voices other than the one that taught them."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.hearers import KINDS, Setup
from benchmarks.sounds import Recording, as_microphone
from benchmarks.speakers import synthesised
from companion.decks.library import find_deck
from companion.host.trial import HearingTrial


def score(trial: HearingTrial, clips: Sequence[Recording]) -> tuple[int, int]:
    """How many of the names are acted on rightly, and how many as another card."""
    right = wrong = 0
    for clip in clips:
        heard = [a.name for a in trial.attempts(as_microphone(clip.samples)) if a.sure and a.name]
        right += heard == [clip.text]
        wrong += bool(set(heard) - {clip.text})
    return right, wrong


def measure(setups: Sequence[Setup], piper_models: Sequence[Path]) -> None:
    deck = find_deck("snakes")
    clips = synthesised({card.name: card.name for card in deck.cards}, piper_models)
    for setup in setups:
        right, wrong = score(setup.trial(deck, "card"), clips)
        print(f"{KINDS[setup.kind]}: {right} of {len(clips)} right, {wrong} wrong")
