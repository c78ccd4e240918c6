"""Adds to a move's events whatever the game's story has to say, as far as it is wanted."""

from collections.abc import Sequence
from dataclasses import replace

from companion.decks.model import Deck
from companion.games import events as ev
from companion.games.events import Event
from companion.games.remarks import Remark, Started
from companion.games.requests import Commentary
from companion.games.story import Story
from companion.language import teaching
from companion.referee.announcements import Announcement

_LONG_READINGS = (ev.Clue, ev.TopCard)  # after one of these, nobody would know what was meant


class Commentator:
    def __init__(self, deck: Deck) -> None:
        self.level: Commentary = "lively"
        self._deck = deck
        self._last_kind = ""

    def embellished(self, batch: Sequence[Announcement], story: Story) -> list[Announcement]:
        """These words join those of a game's start and end, so that the end is the last event."""
        return [
            replace(each, say=f"{each.say} {more}") if (more := self._more(each, story)) else each
            for each in batch
        ]

    def _more(self, announcement: Announcement, story: Story) -> str:
        match announcement.event:
            case Started(resumed=False) if self.level != "quiet" and story.plays_on_figures:
                return teaching.caveat(self._deck)
            case ev.GameOver() if story.highlight:
                return f"The highlight: {story.highlight.recalled}."
        return ""

    def added_to(self, events: Sequence[Event], story: Story) -> list[Event]:
        """The remark follows what players have to do next, so that they need not wait for it."""
        verdicts = [at for at, event in enumerate(events) if isinstance(event, ev.Verdict)]
        remark = self._remark(story) if verdicts else None
        # The story never repeats itself, but a round may have been undone and played again.
        if not remark or remark.kind == self._last_kind != "fact":
            return list(events)
        self._last_kind, at = remark.kind, len(events)
        if any(isinstance(event, (*_LONG_READINGS, ev.GameOver)) for event in events):
            at = verdicts[-1] + 1
        return [*events[:at], remark, *events[at:]]

    def _remark(self, story: Story) -> Remark | None:
        teaches = self.level == "teach" and story.card_is_new
        if teaches and story.card and (fact := teaching.one_fact(self._deck.card(story.card))):
            return Remark(fact, "fact")
        if story.remark and self.level != "quiet":
            kind, words = story.remark
            return Remark(words, kind)
        return None
