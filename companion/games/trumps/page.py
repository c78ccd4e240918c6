"""Classic and Trump on the page: the round under way, or its verdict."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.decks.model import Deck, written
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.faces import Json, face, row
from companion.games.game import Due
from companion.games.page import Button, Input, Page, doing, next_button, show_button
from companion.games.phrases import taking_a_figure


class TrumpsPage(Page):
    role = "Calls"
    script = Path(__file__).with_name("stage.js")

    def buttons(self) -> Iterator[Button]:
        view = self.view
        if view.due is Due.MOVE:
            yield next_button("Next round")
        elif view.due is Due.CALL and view.turn not in self.setup.computers:
            for category in self.deck.categories:
                label, hints = category.label, ["lowest wins"] * (category.wins == "low")
                if view.facing:
                    hints.insert(0, written(category, self.deck.card(view.facing).values[label]))
                call = doing(mv.Call(label, player=view.turn))
                yield Button(f"call {label}", label, call, hint=", ".join(hints))
        yield from self._playing()

    def _playing(self) -> Iterator[Button]:
        early = self.view.due is Due.CALL and not self.setup.open_stage
        waited_for = self.view.turn in self.setup.computers and self.view.turn
        for player in self.view.awaiting:
            ask = Input("cards", "card", f"{player}, which is your top card?")
            button = show_button(player, f"{player}'s card", ask)
            yield replace(button, place="more") if early and player != waited_for else button
        if self.view.due is Due.CARDS:
            asks = (
                Input("player", "player", "Whose value?", self._players_in(self.view.round)),
                Input("value", "number", f"{self.view.category}?"),
            )
            yield Button(
                "read out", "Read out a value", taking_a_figure(rq.Figure), "more", asks=asks
            )

    def corrections(self) -> Iterator[Button]:
        yield self.reassign_button()
        if (number := self._last_round) and isinstance(self.verdict, ev.RoundEnded):
            cards = {play.player: play.card for play in self.verdict.plays if play.card}
            prompts = {p: f"Round {number}: {p} had {cards[p]}. Which was it?" for p in cards}
            asks = (
                Input("player", "player", f"Whose card was wrong in round {number}?", (*cards,)),
                Input("cards", "card", "Which card was it?", prompts=prompts),
            )

            def had(player: str, cards: str) -> mv.Amend:
                return mv.Amend(number, mv.Show((cards,), player))

            if cards:
                yield Button("Amend card", "Correct a card", had, "more", asks=asks)

    def _correcting_values(self) -> Iterator[Button]:
        rounds = []
        if self._last_round and isinstance(last := self.verdict, ev.RoundWon | ev.RoundDrawn):
            values = {play.player: play.written for play in last.plays}
            rounds += [(last.round, last.category, values)] if last.value is not None else []
        if self.view.values and self.view.due is not Due.NOTHING:
            rounds.append((self.view.round, self.view.category or "", dict(self.view.values)))
        for place, (number, category, values) in enumerate(rounds):
            prompts = {
                player: f"Round {number}: {player}'s {category} was {value}. What should it be?"
                for player, value in values.items()
            }
            asks = (
                Input(
                    "player", "player", f"Whose {category} was wrong in round {number}?", (*values,)
                ),
                Input("value", "number", "Which value?", blank_allowed=True, prompts=prompts),
            )
            name = f"Value round={number}" if place else "Value correction=True"
            label = "Correct a value" + f" in round {number}" * (len(rounds) > 1)
            yield Button(
                name, label, taking_a_figure(partial(_revalued, number)), "more", asks=asks
            )

    @property
    def _last_round(self) -> int:
        """Its number, if it can be corrected."""
        return self.view.round - 1 if self.view.correctable else 0

    def _players_in(self, number: int) -> tuple[str, ...]:
        """Of the round under way, or of the last one settled."""
        if isinstance(self.verdict, ev.RoundEnded) and self.verdict.round == number:
            played = {play.player for play in self.verdict.plays}
            return tuple(player for player in self.setup.players if player in played)
        return tuple(player for player in self.present if self.view.scores[player])

    @property
    def _verdict_is_shown(self) -> bool:
        view = self.view
        called = any(isinstance(event, ev.Called) for event in self.since)
        carried = isinstance(self.verdict, ev.RoundDrawn) and self.verdict.same_category
        named = any(isinstance(e, ev.Shown) and e.card for e in self.since) and not view.facing
        under_way = called or named or (view.category and (view.shown or not carried))
        return self.verdict is not None and (view.due is Due.NOTHING or not under_way)

    def seat(self, player: str) -> Json:
        cards = self.view.scores[player]
        return self._seat(player, cards, None, out=not cards)

    def stage(self) -> Json:
        view = self.view
        own = [
            {
                "player": view.turn,
                "badge": "On top" * bool(self.verdict),
                "face": face(self.deck, card),
            }
            for card in filter(None, [view.facing])
        ]
        if isinstance(self.verdict, ev.RoundEnded) and self._verdict_is_shown:
            return self._verdict(self.verdict) | {"next": own}
        if own:
            return {"kind": "verdict", "headline": "Your top card", "plays": [], "next": own}
        names = {e.player: e.card for e in self.since if isinstance(e, ev.Shown) and e.card}
        category, values = view.category and self.deck.category(view.category), view.values
        return {
            "kind": "round",
            "category": view.category,
            "wins": category and category.wins,
            "places": [
                {"player": p, "down": p in view.shown, "text": names.get(p) or values.get(p)}
                for p in self.setup.players
                if p in (*view.shown, *view.awaiting)
            ],
        }

    def _verdict(self, ended: ev.RoundEnded) -> Json:
        deck, seats = self.deck, self.setup.players
        headline, called, leaders = "Round skipped", None, []
        if isinstance(ended, ev.RoundWon):
            headline, called = _headline(ended.player, ended.category), ended.category
            leaders = [ended.player]
        elif isinstance(ended, ev.RoundDrawn):
            headline, called = _headline(None, ended.category), ended.category
            leaders = [play.player for play in ended.plays if play.value == ended.value]

        def face_of(play: ev.Play) -> Json | None:
            if play.card or not called:
                return face(deck, play.card, called, play.written) if play.card else None
            line = row(deck.category(called), play.value, called)
            return {"name": deck.title, "rows": [{**line, "value": play.written or line["value"]}]}

        badge = "Winner" if isinstance(ended, ev.RoundWon) else "Tied"
        plays = [
            {
                "player": play.player,
                "badge": badge * (play.player in leaders),
                "face": face_of(play),
            }
            for play in sorted(ended.plays, key=lambda play: seats.index(play.player))
        ]
        return {"kind": "verdict", "headline": headline, "plays": plays, "settled": True}

    @staticmethod
    def recap(deck: Deck, verdict: Mapping[str, Any]) -> tuple[str, str]:
        if verdict["event"] not in (ev.RoundWon.name, ev.RoundDrawn.name):
            return Page.recap(deck, verdict)
        headline = _headline(verdict.get("player"), verdict["category"])
        if not verdict["category"]:
            return headline, ""
        category = deck.category(verdict["category"])
        detail = "; ".join(
            f"{play['player']}: {play['card'] + ', ' if play['card'] else ''}"
            + (play.get("written") or written(category, play["value"])).replace(
                " ", "\N{NO-BREAK SPACE}"
            )
            for play in verdict["plays"]
        )
        return headline, detail


def _headline(winner: str | None, category: str) -> str:
    return (f"{winner} wins" if winner else "A draw") + f" on {category}" * bool(category)


def _revalued(number: int, **given: Any) -> mv.Amend:
    return mv.Amend(number, mv.Value(correction=True, **given))
