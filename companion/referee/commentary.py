"""Adds to a move's events whatever the game's story has to say, as far as it is wanted."""

from collections.abc import Sequence
from dataclasses import replace

from companion.base.messages import Words, msg, sentences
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
        self.deck = deck
        self._last_kind = ""

    def embellished(self, batch: Sequence[Announcement], story: Story) -> list[Announcement]:
        """The batch, with more words on a game's start and end, so that the end stays last."""
        return [
            replace(each, words=sentences(each.words, self._more(each.event, story)))
            for each in batch
        ]

    def _more(self, event: Event, story: Story) -> Words:
        match event:
            case Started(resumed=False) if self.level != "quiet" and story.plays_on_figures:
                return teaching.caveat(self.deck)
            case ev.GameOver() if story.highlight:
                return msg("The highlight: {moment}.", moment=story.highlight.recalled)
        return ""

    def added_to(self, events: Sequence[Event], story: Story) -> list[Event]:
        """The events with any remark, which follows what is due so that nobody waits for it."""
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
        if teaches and story.card and (fact := teaching.one_fact(self.deck.card(story.card))):
            return Remark(fact, "fact")
        if story.remark and self.level != "quiet":
            kind, words = story.remark
            return Remark(words, kind)
        return None
