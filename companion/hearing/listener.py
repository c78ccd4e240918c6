"""From a stream of sound to the sentences of a grammar that were said in it."""

from companion.audio import Samples
from companion.hearing.echo import EchoGuard
from companion.hearing.endpoint import Endpointer
from companion.hearing.engine import Engine, Recognition
from companion.language.grammar import Grammar, fits


class Listener:
    def __init__(self, engine: Engine, echo: EchoGuard | None = None) -> None:
        self._engine, self._echo = engine, echo
        self._endpointer = Endpointer()

    def feed(self, samples: Samples, grammar: Grammar) -> list[Recognition]:
        """The sentences that end in this block. Only a whole utterance can be a sentence."""
        sentences = []
        for utterance in self._endpointer.feed(
            self._echo.cleaned(samples) if self._echo else samples
        ):
            heard = self._engine.recognise(utterance.samples, grammar)
            if fits(grammar, heard.text) and not (
                self._echo and self._echo.is_own(heard.text, utterance.onset, utterance.end)
            ):
                sentences.append(heard)
        return sentences
