"""How well card names are heard as guesses, in voices other than the one that taught them."""

import importlib.util
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from companion.audio import SPEECH_RATE, Samples, resampled
from companion.decks.library import find_deck
from companion.demo.voices import VOICES, spoken, write_track
from companion.table.trial import HearingTrial
from companion.voice.synthesisers import Piper


def score(
    trial: HearingTrial, names: Sequence[str], voice: Callable[[str], Samples]
) -> tuple[int, int]:
    """How many of the names are acted on rightly, and how many as another card."""
    right = wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            write_track(path := Path(folder, "name.wav"), [(0.3, voice(name))], seconds=3.5)
            heard = trial.heard_in_file(str(path))
            right += heard == [name]
            wrong += bool(set(heard) - {name})
    return right, wrong


def _piper_says(piper: Piper, text: str) -> Samples:
    clip = piper.synthesise(text)
    return resampled(clip.samples, clip.rate, SPEECH_RATE)


def measure(engine: str, vosk_model: Path | None, piper_models: Sequence[Path]) -> None:
    if piper_models and not importlib.util.find_spec("piper"):
        raise SystemExit("Piper is not installed. Run this with COMPANION_PIPER=1.")
    deck = find_deck("snakes")
    trial, names = HearingTrial(deck, "card", engine, vosk_model), [c.name for c in deck.cards]
    voices = {f"flite {voice}": partial(spoken, voice=voice) for voice in (*VOICES, "kal16")}
    voices |= {f"Piper {m.stem}": partial(_piper_says, Piper(m, pace=1)) for m in piper_models}
    print(trial.explanation)
    for label, voice in voices.items():
        right, wrong = score(trial, names, voice)
        print(f"{label}: {right} of {len(names)} right, {wrong} wrong")
