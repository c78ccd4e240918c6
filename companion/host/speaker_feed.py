"""Passes announcements to the voice, and decides which may be cut off."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.base.errors import BadInput
from companion.decks.model import Deck
from companion.games import events as ev
from companion.host.devices import Devices
from companion.host.loop import Loop
from companion.language import remarks as rm
from companion.language.names import Respeller
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.storage.settings import LOUDEST, QUIETEST, save_setting
from companion.voice.choice import choose_speech
from companion.voice.speakers import Speaker, WavSpeaker
from companion.voice.voice import Voice

_MAKES_THE_REST_STALE = (ev.Verdict, ev.Clue, ev.GameOver, ev.Undone, rm.Paused)
_WORTH_HEARING_LATE = (
    ev.Corrected,
    ev.Foul,
    ev.Revealed,
    ev.PlayerOut,
    ev.LastRound,
    rm.TimeWarning,
    rm.Notice,
)
_ASIDES = (rm.Remark, rm.Facts, rm.Help, rm.Started)
_NO_PART_OF_PLAY = (rm.Heard, rm.Notice, rm.TimeWarning)


class Announcer:
    def __init__(self, voice: Voice, deck: Deck) -> None:
        self._voice, self._respell = voice, Respeller(deck)

    def __call__(self, batch: Sequence[Announcement]) -> None:
        if any(isinstance(each.event, _MAKES_THE_REST_STALE) for each in batch):
            self._voice.mixer.cut_off_stale()
        elif any(not isinstance(each.event, _NO_PART_OF_PLAY) for each in batch):
            self._voice.mixer.cut_off_asides()
        for each in batch:
            if each.say:
                lasting = isinstance(each.event, _WORTH_HEARING_LATE)
                aside = isinstance(each.event, _ASIDES)
                self._voice.say(self._respell(each.say), lasting=lasting, aside=aside)


class SpeakerFeed:
    noun = "speaker"

    def __init__(
        self, speaker: Speaker, devices: Devices, loop: Loop, notice: Callable[[str], None]
    ) -> None:
        self._loop, self._notice = loop, notice
        self._troubles: set[str] = set()
        self.live = not isinstance(speaker, WavSpeaker)
        try:
            self.voice = voice = Voice(choose_speech(devices.voice), speaker)
        except BadInput:
            speaker.close()
            raise
        voice.mixer.gain = devices.volume / 100
        voice.on_trouble = self._mention_once
        voice.speech.on_change = lambda news: loop.post(partial(notice, news))
        if isinstance(speaker, WavSpeaker) and not loop.scripted:
            loop.tickers.append(speaker.play_for)

    @property
    def works(self) -> bool:
        return self.voice.speaker.alive

    @property
    def about(self) -> str:
        speaker, voice = self.voice.speaker, self.voice.speech.name
        return (
            speaker.fault * (not self.works) or f"Speaker: {speaker.name}, with the {voice} voice."
        )

    def scale_volume(self, factor: float) -> None:
        """And keep it for the next time."""
        volume = min(LOUDEST, max(QUIETEST, round(100 * self.voice.mixer.gain * factor)))
        self.voice.mixer.gain = volume / 100
        save_setting("volume", str(volume))

    def seat(self, table: Table) -> None:
        self.voice.prepare(map(Respeller(table.deck), table.narrator.openings()))
        table.audiences += [Announcer(self.voice, table.deck), lambda _: self._play_out()]

    def say(self, text: str) -> None:
        self.voice.say(text)
        self._play_out()

    def close(self) -> None:
        self.voice.close()
        self.voice.speech.close()

    def _play_out(self) -> None:
        if self._loop.scripted and not self.live:  # lines take no time, so each follows the last
            self.voice.finish()

    def _mention_once(self, trouble: str) -> None:
        if trouble not in self._troubles:
            self._troubles.add(trouble)
            self._loop.post(partial(self._notice, trouble))
