"""Remarks on Hissteria. They tell nothing of any hand that the verdict has not."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from companion.base.messages import Words, msg, plural
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games.game import View, point_count
from companion.games.narration import side
from companion.games.story import Moment, Story


class HissteriaStory(Story):
    plays_on_figures = False

    @staticmethod
    def cards_met(deck: Deck, verdict: Mapping[str, Any]) -> Iterable[str | None]:
        if verdict["event"] == ev.Asked.name:
            return [verdict["card"]] * verdict["given"]
        sets = verdict.get("sets") or filter(None, [verdict.get("set")])
        return (card for name in sets for card in deck.cards_of(name))

    def _scorer(self, verdict: ev.Verdict) -> str | None:
        return verdict.player if isinstance(verdict, ev.Asked) and verdict.given else None

    def _card(self, verdict: ev.Verdict) -> str | None:
        return verdict.card if isinstance(verdict, ev.Asked) and verdict.given else None

    def _moments(
        self, verdict: ev.Verdict, deck: Deck, before: View, now: View, led: str | None
    ) -> Iterator[Moment]:
        yield from self._streak()
        if isinstance(verdict, ev.Asked) and verdict.given:
            found = msg("{player} tracking down {card}", player=verdict.player, card=verdict.card)
            yield Moment("ask", 1, (), found)
        if not isinstance(verdict, ev.SetDropped):
            return
        yield from self._new_leader(led, side(self.leader or ""))
        if len(now.sets_left) == 1:
            yield Moment("last_set", 7, (msg("Just one family to go!"),))
        richest = max(deck.sets, key=lambda each: each.points).points
        if verdict.complete:
            points = verdict.points_each
            best = points == richest > min(each.points for each in deck.sets)
            drop = {"player": verdict.player, "set": verdict.set, "points": point_count(points)}
            recalled = msg("{player} dropping {set} for {points}", **drop)
            wordings = (msg("No family is worth more than that!"),) if best else ()
            yield Moment("best_set", 2 + 4 * points / richest, wordings, recalled)

    def _wins(self, count: int) -> Words:
        return plural("{count} good ask", "{count} good asks", count)
