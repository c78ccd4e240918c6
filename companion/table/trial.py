"""Hearing with no game: what live play would act on at the moment a call or a guess is due."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal

from companion.audio import Samples
from companion.decks.model import Deck
from companion.errors import BadInput
from companion.games import moves as mv
from companion.games.game import Due, View
from companion.hearing.choice import choose_engine
from companion.hearing.listener import Listener
from companion.hearing.microphones import AudioFile
from companion.language.phrasebook import Phrasebook, topics_in_play
from companion.language.requests import Request

_PLAYERS = ("Asha", "Ben")
_MOMENTS = {
    "category": ("classic", Due.CALL),
    "card": ("guess", Due.GUESS),
    "value": ("classic", Due.VALUES),
}


class HearingTrial:
    def __init__(
        self,
        deck: Deck,
        expect: Literal["category", "card", "value"] = "category",
        engine: str = "auto",
        vosk_model: Path | None = None,
    ) -> None:
        if expect == "category" and not deck.categories:
            raise BadInput(f"The deck {deck.name} has no categories. Try --expect card.")
        game, due = _MOMENTS[expect]
        self._phrasebook = Phrasebook(deck, _PLAYERS, game)
        self._topics = topics_in_play(View(due, _PLAYERS[0], {}), cards_by_name=False)
        self._grammar = self._phrasebook.grammar(self._topics)
        choice = choose_engine(self._grammar, engine, vosk_model)
        self._engine, self.explanation = choice.engine, choice.explanation

    def requests(self, blocks: Iterable[Samples]) -> Iterator[Request]:
        """Everything that would be acted on with no doubt, commands included."""
        listener = Listener(self._engine)
        for block in blocks:
            for heard in listener.feed(block, self._grammar):
                if heard.sure:
                    yield self._phrasebook.understand_speech(heard.text, self._topics)

    def heard_in_file(self, path: str) -> list[str]:
        heard = []
        with closing(AudioFile(path)) as audio:
            for request in self.requests(audio):
                if isinstance(request, mv.Call):
                    heard.append(request.category)
                elif isinstance(request, mv.Guess):
                    heard.append(request.card)
        return heard
