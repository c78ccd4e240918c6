"""From a stream of sound to the sentences of a grammar that were said in it."""

import threading
from typing import Literal

from companion.audio import SPEECH_RATE, Samples
from companion.hearing.echo import EchoGuard
from companion.hearing.endpoint import Endpointer
from companion.hearing.engine import Engine, Recognition
from companion.language.grammar import Grammar, fits, perhaps

Mode = Literal["open", "wake", "push"]
WAKE_WORD = "referee"
_WAKE = perhaps(WAKE_WORD)
_SECONDS_TO_BEGIN = 5.0


class Listener:
    def __init__(self, engine: Engine, echo: EchoGuard | None = None, mode: Mode = "open") -> None:
        self._engine, self._echo, self._mode = engine, echo, mode
        self._endpointer = Endpointer()
        self._pushed = threading.Event()
        self._now, self._open_until = 0.0, -1.0
        engine.learn([WAKE_WORD])

    def push(self) -> None:
        """Admit the next utterance. Any thread may call this."""
        self._pushed.set()

    def feed(self, samples: Samples, grammar: Grammar) -> list[Recognition]:
        """The sentences that end in this block. Only a whole utterance can be a sentence."""
        self._now += len(samples) / SPEECH_RATE
        if self._pushed.is_set():
            self._pushed.clear()
            self._open_until = self._now + _SECONDS_TO_BEGIN
        sentences = []
        for utterance in self._endpointer.feed(
            self._echo.cleaned(samples) if self._echo else samples
        ):
            heard = self._engine.recognise(utterance.samples, tuple((_WAKE, *p) for p in grammar))
            text = heard.text.removeprefix(f"{WAKE_WORD} ")
            pushed, self._open_until = utterance.onset < self._open_until, -1.0
            admitted = (
                pushed or self._mode == "open" or (self._mode == "wake" and text != heard.text)
            )
            own = (
                self._echo
                and fits(grammar, text)
                and self._echo.is_own(text, utterance.onset, utterance.end)
            )
            if admitted and fits(grammar, text) and not own:
                sentences.append(Recognition(text, heard.sure))
        return sentences
