"""Passes announcements to the voice, and decides which may be cut off."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol

from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import remarks as rm
from companion.host.devices import Devices
from companion.host.loop import Loop
from companion.host.sources import Absent
from companion.language.names import Respeller
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.sound.audio import SPEECH_RATE, Samples
from companion.voice.choice import choose_speech
from companion.voice.mixer import Mixer
from companion.voice.speakers import Loudspeaker, Speaker, WavSpeaker
from companion.voice.voice import Voice

if TYPE_CHECKING:
    from companion.host.playback import Playback

_MAKES_THE_REST_STALE = (ev.Verdict, ev.Clue, ev.GameOver, ev.Undone, rm.Paused)
_WORTH_HEARING_LATE = (
    ev.Corrected,
    ev.FiguresRecalled,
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
                lasting = isinstance(each.event, _WORTH_HEARING_LATE) or _checks_a_figure(
                    each.event
                )
                aside = isinstance(each.event, _ASIDES)
                self._voice.say(self._respell(each.say), lasting=lasting, aside=aside)


def _checks_a_figure(event: ev.Event) -> bool:
    """Whether it is a verdict whose figures count as checked for having been heard."""
    return isinstance(event, ev.RoundWon | ev.RoundDrawn) and any(p.unchecked for p in event.plays)


class BorrowedSpeaker(Speaker, Protocol):
    # Is given every block played, at SPEECH_RATE, with its sentence and the time when it is due.
    tap: Callable[[Samples, str, float], None] | None


class NoSpeaker(Absent):
    """A stand-in for a speaker that was not wanted, once a borrowed one needs a voice."""

    def __init__(self) -> None:
        self.mixer = Mixer(22_050)


class SpeakerFeed:
    noun = "speaker"

    def __init__(
        self, speaker: Speaker, devices: Devices, loop: Loop, notice: Callable[[Words], None]
    ) -> None:
        self._loop, self._notice = loop, notice
        self.source = speaker
        self.borrowed: BorrowedSpeaker | None = None
        self._own_tap = speaker.tap if isinstance(speaker, Loudspeaker) else None
        self._troubles: set[str] = set()  # as text, since no two errors are equal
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
    def about(self) -> Words:
        speaker, voice = self.voice.speaker, self.voice.speech.name
        opened = msg("Speaker: {name}, with the {voice} voice.", name=speaker.name, voice=voice)
        return opened if self.works else speaker.fault or opened

    def borrow(self, speaker: BorrowedSpeaker | None) -> None:
        """Hands the mixer over, so a sentence goes on from where it was, and as loudly."""
        mixer, own = self.voice.mixer, self.source
        if speaker:
            own.mixer, speaker.mixer = Mixer(own.mixer.rate), mixer
        else:
            mixer.restart(own.mixer.rate, keep=own.alive)
            own.mixer = mixer
        if self.borrowed and self.borrowed is not speaker:
            self.borrowed.mixer = Mixer(SPEECH_RATE)
        self.borrowed = speaker
        self.voice.speak_through(speaker or own)

    def tell_of_sound(self, playback: "Playback | None") -> None:
        """Copies all that is played to `playback` or, with None, to its own echo guard."""
        if isinstance(self.source, Loudspeaker):
            self.source.tap = playback.add_now if playback else self._own_tap
        if self.borrowed:
            self.borrowed.tap = playback.add if playback else None

    def seat(self, table: Table) -> None:
        self.voice.prepare(map(Respeller(table.deck), map(table.word, table.narrator.openings())))
        table.audiences += [Announcer(self.voice, table.deck), lambda _: self._play_out()]

    def say(self, text: str) -> None:
        self.voice.say(text)
        self._play_out()

    def close(self) -> None:
        self.voice.speaker = self.source
        self.voice.close()
        self.voice.speech.close()

    def _play_out(self) -> None:
        # Lines take no time, so each follows the last.
        if self._loop.scripted and not (self.live or self.borrowed):
            self.voice.finish()

    def _mention_once(self, trouble: Words) -> None:
        if str(trouble) not in self._troubles:
            self._troubles.add(str(trouble))
            self._loop.post(partial(self._notice, trouble))
