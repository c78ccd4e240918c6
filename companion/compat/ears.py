"""The microphone's feed, from when it opened its own source and passed on text."""

from collections.abc import Callable

from companion.hearing.microphones import Microphone
from companion.host.devices import Devices
from companion.host.loop import Loop
from companion.host.microphone_feed import MicrophoneFeed
from companion.host.sources import open_microphone
from companion.language.grammar import Grammar
from companion.voice.speakers import Loudspeaker


class Ears(MicrophoneFeed):
    def __init__(
        self,
        devices: Devices,
        loop: Loop,
        tell: Callable[[str], None],
        hear: Callable[[str, bool], None],
        speaker: Loudspeaker | None,
    ) -> None:
        source, echo = open_microphone(devices.microphone, speaker)
        super().__init__(source, echo, devices, loop, tell, lambda it: hear(it.text, it.sure))

    @property
    def port(self) -> Microphone | None:
        return self.source if isinstance(self.source, Microphone) else None

    @property
    def grammar(self) -> Grammar:
        return self._sent[0][1]

    @grammar.setter
    def grammar(self, grammar: Grammar) -> None:
        self.expect(grammar)

    def _learn(self) -> None:
        super()._learn()
        self.expect(self.grammar)  # it may have been set before there was a listener
