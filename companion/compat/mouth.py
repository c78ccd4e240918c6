"""The speaker's feed, from when it opened its own speaker."""

from collections.abc import Callable

from companion.host.devices import Devices
from companion.host.loop import Loop
from companion.host.sources import open_speaker
from companion.host.speaker_feed import SpeakerFeed
from companion.voice.speakers import Loudspeaker


class Mouth(SpeakerFeed):
    def __init__(self, devices: Devices, loop: Loop, notice: Callable[[str], None]) -> None:
        super().__init__(open_speaker(devices), devices, loop, notice)

    @property
    def port(self) -> Loudspeaker | None:
        return self.voice.speaker if isinstance(self.voice.speaker, Loudspeaker) else None
