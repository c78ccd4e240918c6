"""Brings what a microphone or sound file holds to the table."""

from functools import partial

from companion.hearing.listener import Listener
from companion.hearing.microphones import AudioFile, Microphone
from companion.table.feeds import LiveFeed
from companion.table.loop import Loop


class AudioFeed:
    def __init__(self, audio: AudioFile, listener: Listener, loop: Loop) -> None:
        self.finished = False
        self._audio, self._listener, self._table = audio, listener, loop.table

    def play_until(self, t: float) -> None:
        while self._audio.position < t and not self.finished:
            samples = self._audio.read()
            self.finished = samples is None
            if samples is not None:
                for sentence in self._listener.feed(samples, self._table.grammar):
                    self._table.hear(sentence.text, sentence.sure)


class MicrophoneFeed(LiveFeed):
    def __init__(self, microphone: Microphone, listener: Listener, loop: Loop) -> None:
        self._microphone, self._listener = microphone, listener
        self._grammar = loop.table.grammar
        loop.after_each_step.append(self._keep_grammar)
        super().__init__(loop, "microphone", self._listen, "Type your calls.")

    def _keep_grammar(self) -> None:
        """Copied on the loop's thread, so that the listening thread never reads the table."""
        self._grammar = self._loop.table.grammar

    def _listen(self) -> bool:
        if (samples := self._microphone.read()) is None:
            return False
        for sentence in self._listener.feed(samples, self._grammar):
            self._loop.post(partial(self._loop.table.hear, sentence.text, sentence.sure))
        return True
