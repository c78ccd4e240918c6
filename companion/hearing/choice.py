"""Chooses the recogniser, and says why."""

from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import listed_up_to
from companion.hearing.echo import EchoGuard
from companion.hearing.engine import Engine
from companion.hearing.evidence import SecondOpinion
from companion.hearing.listener import Listener, Mode
from companion.hearing.openings import with_openings
from companion.hearing.sphinx import Sphinx
from companion.language.grammar import Grammar, vocabulary
from companion.storage.downloads import installed_folder, installed_folders

_FOR_NOISE = "To hear better in noise, run: companion models get"


@dataclass(frozen=True)
class Choice:
    engine: Engine
    explanation: str
    second: SecondOpinion | None = None

    def listener(self, echo: EchoGuard | None = None, mode: Mode = "open") -> Listener:
        return Listener(self.engine, echo, mode, self.second)


def choose_engine(grammar: Grammar, wanted: str = "auto", folder: Path | None = None) -> Choice:
    """The first engine, with Whisper for a second opinion if it is installed."""
    first = _first_engine(grammar, wanted, folder)
    faults = []
    for whisper_folder in installed_folders("whisper"):
        from companion.hearing.whisper.opinion import Whisper

        try:
            whisper = Whisper(whisper_folder)
        except BadInput as error:
            faults.append(str(error))
            continue
        whisper.learn(vocabulary(with_openings(grammar)))
        notes = [first.explanation, "Whisper checks doubtful calls.", *faults]
        return Choice(first.engine, " ".join(notes), whisper)
    return replace(first, explanation=" ".join([first.explanation, *(faults or [_FOR_NOISE])]))


def _first_engine(grammar: Grammar, wanted: str, folder: Path | None) -> Choice:
    """Vosk wherever a model covers the deck's words and the players' names, else PocketSphinx."""
    words = vocabulary(with_openings(grammar))
    given, folder = folder is not None, folder or installed_folder("vosk")
    if wanted == "sphinx":
        reason = "it was asked for"
    elif folder is None:
        if wanted == "vosk":
            raise BadInput(
                "No Vosk model is installed. Run: companion models get vosk-en, "
                "or give a model's folder with --vosk-model."
            )
        reason = "no Vosk model is installed"
    else:
        from companion.hearing.vosk_engine import Vosk

        try:
            vosk = Vosk(folder)
        except BadInput as error:
            if given or wanted == "vosk":
                raise
            reason = f"the installed model is unusable: {str(error).rstrip('.')}"
        else:
            unheard = vosk.learn(words)
            lacking = sorted(set(unheard) & set(vocabulary(grammar, from_deck_only=True)))
            if wanted == "vosk" or not lacking:
                why = "it was asked for" if lacking else "that model covers the deck's words"
                return Choice(vosk, f"Vosk ({folder.name}), because {why}.{_warning(unheard)}")
            reason = f"the Vosk model {folder.name} has nothing that sounds like {_some(lacking)}"
    sphinx = Sphinx()
    unheard = sphinx.learn(words)
    cure = " Check that espeak-ng is installed." if unheard else ""
    return Choice(sphinx, f"PocketSphinx, because {reason}.{_warning(unheard)}{cure}")


def _warning(unheard: list[str]) -> str:
    return f" It cannot hear {_some(unheard)}: type those, or use other names." if unheard else ""


def _some(words: list[str]) -> str:
    return listed_up_to(8, list(map(repr, words)))
