"""Remarks on Guess the Snake. They come only once a card has been named to all."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from companion.base.messages import Words, msg, plural
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games.game import View
from companion.games.story import Moment, Story

_EARLY_CLUES = 2


class GuessStory(Story):
    @staticmethod
    def cards_met(deck: Deck, verdict: Mapping[str, Any]) -> Iterable[str | None]:
        return [verdict.get("card")]

    def _scorer(self, verdict: ev.Verdict) -> str | None:
        return verdict.player if isinstance(verdict, ev.Revealed) else None

    def _card(self, verdict: ev.Verdict) -> str | None:
        return verdict.card if isinstance(verdict, ev.Revealed) else None

    def _moments(
        self, verdict: ev.Verdict, deck: Deck, before: View, now: View, led: str | None
    ) -> Iterator[Moment]:
        if sum(now.held.values()) == 1:
            yield Moment("last_card", 7, (msg("Just one card to go!"),))
        if not (player := self._scorer(verdict)) or not before.clues:
            return
        yield from self._streak()
        yield from self._new_leader(led, self.leader or "")
        heard, of = len(before.clues), before.clues[0].of
        clues, card = plural("{count} clue", "{count} clues", heard), self.card or msg("a card")
        recalled = msg("{player} naming {card} from {clues}", player=player, card=card, clues=clues)
        if heard <= _EARLY_CLUES < of - 1:
            quick = msg("Quick work, {player}! That took only {clues}.", player=player, clues=clues)
            wordings = msg("From just {clues}!", clues=clues), quick
            yield Moment("early_guess", 7 - heard, wordings, recalled)
        else:
            late = (
                (msg("Just in time, on the very last clue!"),) if heard == of > _EARLY_CLUES else ()
            )
            yield Moment("close_call", 3 - heard / of, late, recalled)

    def _wins(self, count: int) -> Words:
        return plural("{count} right answer", "{count} right answers", count)
