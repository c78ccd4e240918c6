"""Chooses the recogniser, and says why."""

from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import WordedError, Words, listed_up_to, msg, sentences
from companion.hearing.echo import EchoGuard
from companion.hearing.engine import Engine, UnusableModel
from companion.hearing.evidence import SecondOpinion
from companion.hearing.gists import with_openings
from companion.hearing.listener import Listener, Mode
from companion.hearing.sphinx import Sphinx
from companion.language.grammar import Grammar, vocabulary
from companion.storage.auditions import Audition, stored_audition
from companion.storage.downloads import installed_folders

_NO_WHISPER = msg("With no Whisper I ask about more calls. Run: companion models get whisper-tiny")


@dataclass(frozen=True)
class Choice:
    engine: Engine
    explanation: Words
    second: SecondOpinion | None = None

    def learn(self, grammar: Grammar) -> None:
        """Adds the words of a grammar that has grown."""
        self.engine.learn(words := vocabulary(grammar))
        if self.second:
            self.second.learn(words)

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
            faults.append(error.words)
            continue
        whisper.learn(vocabulary(with_openings(grammar)))
        note = msg("Whisper checks every call.")
        return Choice(first.engine, sentences(first.explanation, note, *faults), whisper)
    return replace(first, explanation=sentences(first.explanation, *(faults or [_NO_WHISPER])))


def _first_engine(grammar: Grammar, wanted: str, folder: Path | None) -> Choice:
    """PocketSphinx, unless Vosk is asked for or an installed model has proved itself."""
    words = vocabulary(with_openings(grammar))
    folders = [folder] if folder else installed_folders("vosk")
    if wanted == "vosk" and not folders:
        raise BadInput(
            msg(
                "No Vosk model is installed. Run: companion models get vosk-en, "
                "or give a model's folder with --vosk-model."
            )
        )
    reasons = []
    for each in folders if wanted != "sphinx" else ():
        try:
            return _vosk(each, grammar, forced=wanted == "vosk", given=folder is not None)
        except _PassedOver as reason:
            reasons.append(reason.words)
    why: Words
    if reasons:
        why = msg("PocketSphinx, because {reasons}.", reasons=sentences(*reasons, between="; "))
    elif wanted == "sphinx":
        why = msg("PocketSphinx, because it was asked for.")
    else:
        why = msg("PocketSphinx, because no Vosk model is installed.")
    sphinx = Sphinx()
    if unheard := sphinx.learn(words):
        why = sentences(why, _warning(unheard), msg("Check that espeak-ng is installed."))
    return Choice(sphinx, why)


class _PassedOver(WordedError):
    """Why a Vosk model is not used, in words that follow "PocketSphinx, because"."""


def _vosk(folder: Path, grammar: Grammar, *, forced: bool, given: bool) -> Choice:
    """Chooses a Vosk model. One that was `given` needs no audition, and a `forced` one nothing."""
    name, asked_for = folder.name, forced or given
    if not asked_for:  # one that has failed need not be loaded
        _check_audition(name, stored_audition(folder))
    from companion.hearing.audition import audition_of
    from companion.hearing.vosk_engine import Vosk

    try:
        vosk = Vosk(folder)
        unheard = vosk.learn(vocabulary(with_openings(grammar)))
        lacking = sorted(set(unheard) & set(vocabulary(grammar, from_deck_only=True)))
        if lacking and not forced:
            raise _PassedOver(
                msg(
                    "the Vosk model {name} has nothing that sounds like {words}",
                    name=name,
                    words=_some(lacking),
                )
            )
        if not asked_for:
            _check_audition(name, audition_of(folder, vosk))
    except UnusableModel as error:
        if asked_for:
            raise
        reason = msg("the Vosk model {name} is unusable: {why}", name=name, why=error.why)
        raise _PassedOver(reason) from error
    if asked_for:
        why = msg("Vosk ({name}), because it was asked for.", name=name)
    else:
        why = msg("Vosk ({name}), because it passed its audition.", name=name)
    return Choice(vosk, sentences(why, _warning(unheard) if unheard else ""))


def _check_audition(name: str, audition: Audition | None) -> None:
    if audition and not audition.passed:
        raise _PassedOver(
            msg(
                "the Vosk model {name} failed its audition: {marks}",
                name=name,
                marks=audition.words,
            )
        )


def _warning(unheard: list[str]) -> Words:
    return msg("It cannot hear {words}: type those, or use other names.", words=_some(unheard))


def _some(words: list[str]) -> Words:
    return listed_up_to(8, map(repr, words))
