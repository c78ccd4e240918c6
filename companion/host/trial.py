"""Hearing with no game: what live play would act on at the moment a call or a guess is due."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.language import ENGLISH, Language
from companion.base.messages import msg
from companion.decks.model import Deck
from companion.games import moves as mv
from companion.games.catalogue import SPECS, spec_for
from companion.games.game import Due, View
from companion.games.requests import NotUnderstood, Request
from companion.hearing.choice import choose_engine
from companion.hearing.echo import EchoGuard
from companion.hearing.engine import Recognition
from companion.hearing.microphones import AudioFile
from companion.hearing.practice import Expected
from companion.referee.phrasebook import Phrasebook
from companion.sound.audio import SPEECH_RATE, Samples

_PLAYERS = ("Asha", "Ben")
_MOMENTS = {"category": Due.CALL, "card": Due.GUESS, "value": Due.VALUES}


@dataclass(frozen=True)
class Attempt:
    text: str
    request: Request | None
    sure: bool
    seconds: float  # into the sound, when it was decided

    @property
    def name(self) -> str:
        """The category or card, if it is a call or a guess."""
        if isinstance(self.request, mv.Call):
            return self.request.category
        return self.request.card if isinstance(self.request, mv.Guess) else ""


class HearingTrial:
    def __init__(
        self,
        deck: Deck,
        expect: Expected = "category",
        engine: str = "auto",
        vosk_model: Path | None = None,
        *,
        second_opinion: bool = True,
        language: Language = ENGLISH,
    ) -> None:
        if expect == "category" and not deck.categories:
            raise BadInput(
                msg("The deck {deck} has no categories. Try --expect card.", deck=deck.name)
            )
        due = _MOMENTS[expect]
        games = (game for game in SPECS if due in spec_for(game, deck).phrases.topics_when)
        self._phrasebook = Phrasebook(deck, _PLAYERS, next(games, next(iter(SPECS))), language)
        self._topics = self._phrasebook.topics(View(due, _PLAYERS[0], {}))
        self._grammar = self._phrasebook.grammar(self._topics)
        self._choice = choose_engine(self._grammar, engine, vosk_model)
        self.explanation = self._choice.explanation
        if not second_opinion:
            self._choice = replace(self._choice, second=None)

    def attempts(
        self, blocks: Iterable[Samples], echo: EchoGuard | None = None
    ) -> Iterator[Attempt]:
        """All that live play would act on, ask about, or count as a failure to hear."""
        return (each for _, found in self.every_block(blocks, echo) for each in found)

    def every_block(
        self, blocks: Iterable[Samples], echo: EchoGuard | None = None, *, prompted: bool = False
    ) -> Iterator[tuple[Samples, list[Attempt]]]:
        """Gives each block and its attempts. With `prompted`, every failure to hear is one."""
        listener, seconds = self._choice.listener(echo), 0.0
        listener.reports_every_miss = prompted
        for block in blocks:
            seconds += len(block) / SPEECH_RATE
            yield block, [self._attempt(h, seconds) for h in listener.feed(block, self._grammar)]

    def _attempt(self, heard: Recognition, seconds: float) -> Attempt:
        if heard.sentence:
            with suppress(NotUnderstood):  # such as a length in kilos
                request = self._phrasebook.request_in(heard.sentence, self._topics)
                return Attempt(heard.text, request, heard.sure, seconds)
        return Attempt("", None, False, seconds)

    def requests(self, blocks: Iterable[Samples]) -> Iterator[Request]:
        """Everything that would be acted on with no doubt, commands included."""
        return (each.request for each in self.attempts(blocks) if each.request and each.sure)

    def heard_in_file(self, path: str) -> list[str]:
        with closing(AudioFile(path)) as audio:
            return [each.name for each in self.attempts(audio) if each.name and each.sure]
