"""Passes announcements to the voice, and decides which may be cut off."""

from collections.abc import Sequence

from companion.decks.model import Deck
from companion.games import events as ev
from companion.language import remarks as rm
from companion.language.names import Respeller
from companion.table.announcements import Announcement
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


class Announcer:
    def __init__(self, voice: Voice, deck: Deck) -> None:
        self._voice, self._respell = voice, Respeller(deck)

    def __call__(self, batch: Sequence[Announcement]) -> None:
        if any(isinstance(each.event, _MAKES_THE_REST_STALE) for each in batch):
            self._voice.mixer.cut_off_stale()
        for each in batch:
            if each.say:
                lasting = isinstance(each.event, _WORTH_HEARING_LATE)
                self._voice.say(self._respell(each.say), lasting=lasting)
