"""Classic and Trump on the page: the round under way, or its verdict."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.decks.model import Deck, written
from companion.games import events as ev
from companion.games import moves as mv
from companion.games.faces import Json, face, row
from companion.games.game import Due
from companion.games.page import Button, Input, Page, doing, show_button
from companion.language import requests as rq
from companion.language.phrases import taking_a_figure


class TrumpsPage(Page):
    role = "Calls"
    script = Path(__file__).with_name("stage.js")

    def buttons(self) -> Iterator[Button]:
        if self.view.due is Due.CALL:
            for category in self.deck.categories:
                label, hint = category.label, "lowest wins" * (category.wins == "low")
                call = doing(mv.Call(label, player=self.view.turn))
                yield Button(f"call {label}", label, call, hint=hint)
        yield from self._playing()

    def _playing(self) -> Iterator[Button]:
        early = self.view.due is Due.CALL and not self.setup.open_stage
        for player in self.view.awaiting:
            ask = Input("cards", "card", f"{player}, which is your top card?")
            button = show_button(player, f"{player}'s card", ask)
            yield replace(button, place="more") if early else button
        if self.view.due is Due.CARDS:
            asks = (
                Input("player", "player", "Whose value?", self.present),
                Input("value", "number", f"{self.view.category}?"),
            )
            yield Button(
                "read out", "Read out a value", taking_a_figure(rq.Figure), "more", asks=asks
            )
        yield self.reassign_button()

    def seat(self, player: str) -> Json:
        cards = self.view.scores[player]
        return self._seat(player, cards, None, out=not cards)

    def stage(self) -> Json:
        view = self.view
        called = any(isinstance(event, ev.Called) for event in self.since)
        names = {e.player: e.card for e in self.since if isinstance(e, ev.Shown) and e.card}
        under_way = called or names or (view.category and view.shown)
        if isinstance(self.verdict, ev.RoundEnded) and (view.due is Due.NOTHING or not under_way):
            return self._verdict(self.verdict)
        category = self.deck.category(view.category) if view.category else None
        values = {
            event.player: str(event.figure or written(category, event.value))
            for event in self.since
            if isinstance(event, ev.ValueRead) and category
        }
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
            headline, called = f"{ended.player} wins on {ended.category}", ended.category
            leaders = [ended.player]
        elif isinstance(ended, ev.RoundDrawn):
            headline, called = f"A draw on {ended.category}", ended.category
            leaders = [play.player for play in ended.plays if play.value == ended.value]

        def face_of(play: ev.Play) -> Json | None:
            if play.card or not called:
                return face(deck, play.card, called) if play.card else None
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
        player, category = verdict.get("player"), deck.category(verdict["category"])
        detail = "; ".join(
            f"{play['player']}: {play['card'] + ', ' if play['card'] else ''}"
            + (play.get("written") or written(category, play["value"])).replace(
                " ", "\N{NO-BREAK SPACE}"
            )
            for play in verdict["plays"]
        )
        return f"{f'{player} wins' if player else 'A draw'} on {category.label}", detail
