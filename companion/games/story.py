"""What is worth saying about a game so far. It is made from public events and views alone.

The story is kept with the game's state, so undo, corrections and resuming all keep it true.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from companion.base.messages import Words, msg, plural
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games.game import Game, View

NOTABLE = 7  # a moment of this weight is remarked on even straight after another
_VERDICTS_BETWEEN_REMARKS = 2
_STREAKS = (3, 5, 7, 10, 15, 20)


@dataclass(frozen=True)
class Moment:
    kind: str
    weight: float  # from 1 to about 10
    wordings: tuple[Words, ...]  # taken in turn; with none, it can only be the highlight
    recalled: Words = ""  # as the highlight at the end


@dataclass(frozen=True, kw_only=True)
class Story:
    """What has been notable so far: nothing, until a game's own story adds its moments."""

    plays_on_figures: ClassVar[bool] = True  # so it begins by saying how far they are facts
    corrections: ClassVar[tuple[type[ev.Event], ...]] = (ev.Amended, ev.Reassigned)

    # Of the latest verdict.
    remark: tuple[str, Words] | None = None  # its kind and its words
    card: str | None = None  # that won, or was named
    card_is_new: bool = False
    # Of the whole game.
    cards: frozenset[str] = frozenset()
    remarks: tuple[str, ...] = ()  # the kinds of the last few
    made: int = 0
    silent_for: int = _VERDICTS_BETWEEN_REMARKS
    streak: tuple[str | None, int] = (None, 0)
    leader: str | None = None
    highlight: Moment | None = None

    @staticmethod
    def cards_met(deck: Deck, verdict: Mapping[str, Any]) -> Iterable[str | None]:
        """The cards that a verdict, as the journal keeps it, made known to everyone."""
        return ()

    def after(self, verdict: ev.Verdict, deck: Deck, before: View, now: View) -> Self:
        scorer, card = self._scorer(verdict), self._card(verdict)
        run = self.streak[1] + 1 if scorer == self.streak[0] else 1
        top = max(now.scores.values())
        leaders = [name for name, score in now.scores.items() if score == top]
        story = replace(
            self,
            card=card,
            card_is_new=card not in self.cards,
            cards=self.cards | {card} if card and card not in self.cards else self.cards,
            streak=(scorer, run) if scorer else (None, 0),
            leader=leaders[0] if len(leaders) == 1 else self.leader,
        )
        moments = list(story._moments(verdict, deck, before, now, self.leader))
        recalled = [each for each in (self.highlight, *moments) if each and each.recalled]
        best = max(recalled, key=lambda each: each.weight, default=None)
        return replace(story._remarking(moments), highlight=best)

    def _scorer(self, verdict: ev.Verdict) -> str | None:
        return None

    def _card(self, verdict: ev.Verdict) -> str | None:
        return None

    def _moments(
        self, verdict: ev.Verdict, deck: Deck, before: View, now: View, led: str | None
    ) -> Iterator[Moment]:
        """What is notable in a verdict, which the story already counts. `led` was ahead before."""
        yield from ()

    def _remarking(self, moments: Sequence[Moment]) -> Self:
        rested = self.silent_for >= _VERDICTS_BETWEEN_REMARKS
        fit = [
            each
            for each in moments
            if each.wordings
            and each.kind not in self.remarks[-1:]
            and (rested or each.weight >= NOTABLE)
        ]
        if not fit:
            return replace(self, remark=None, silent_for=self.silent_for + 1)
        chosen = max(fit, key=lambda each: each.weight - self.remarks.count(each.kind))
        words = chosen.wordings[self.made % len(chosen.wordings)]
        remarks = (*self.remarks[-3:], chosen.kind)
        return replace(
            self, remark=(chosen.kind, words), remarks=remarks, made=self.made + 1, silent_for=0
        )

    def _streak(self) -> Iterator[Moment]:
        player, run = self.streak
        if player and run >= _STREAKS[0]:
            wordings = (
                msg("That is {run} in a row for {player}!", run=run, player=player),
                msg("{player} makes it {run} in a row!", run=run, player=player),
            )
            recalled = msg("{player}'s {wins} in a row", player=player, wins=self._wins(run))
            yield Moment("streak", 2 + run, wordings if run in _STREAKS else (), recalled)

    def _wins(self, count: int) -> Words:
        return plural("{count} win", "{count} wins", count)

    def _new_leader(self, led: str | None, name: Words) -> Iterator[Moment]:
        if led and led != self.leader:
            wordings = (
                msg("{name} takes the lead!", name=name),
                msg("{name} goes in front!", name=name),
            )
            yield Moment("new_leader", 5, wordings)


def story_of(game: Game, kind: type[Story]) -> Story:
    return game.story if isinstance(game.story, Story) else kind()


def with_story(kind: type[Story], before: Game, game: Game, events: Sequence[ev.Event]) -> Game:
    """The game with its story told on. A corrected round has the story from before it."""
    verdicts = [event for event in events if isinstance(event, ev.Verdict)]
    if not verdicts:
        return game
    story = earlier = story_of(game, kind)
    for verdict in verdicts:
        story = story.after(verdict, game.deck, before.view(), game.view())
    if game.result or any(isinstance(event, kind.corrections) for event in events):
        story = replace(story, remark=None, remarks=earlier.remarks)
    return replace(game, story=story)
