"""Hissteria on the page: the sets, and the latest ask or drop."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.base.text import counted, listed
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.faces import Json
from companion.games.hissteria.events import HissteriaView
from companion.games.hissteria.moves import ShowAgain
from companion.games.narration import side
from companion.games.page import (
    Button,
    Input,
    Page,
    Stake,
    doing,
    next_button,
    own_button,
    show_button,
)


class HissteriaPage(Page):
    role = "Asks"
    script = Path(__file__).with_name("stage.js")
    view: HissteriaView

    def buttons(self) -> Iterator[Button]:
        match due := self.view.pending:
            case ev.AnswerDue(target=target):
                yield Button("have", "Yes, here it is", doing(rq.Answer(True, target)), look="yes")
                yield Button("have not", "No, sorry", doing(rq.Answer(False, target)), look="no")
            case ev.HandDue():
                yield from self._showing_hands()
            case ev.SetDue():
                yield from self._showing_a_set(due)
            case _:
                yield from self._asking()
        yield from self._showing_again()
        which = Input("set", "choice", "Which set?", tuple(each.name for each in self.deck.sets))
        about = partial(rq.Query, "set")
        yield Button("Query about=set", "What is in a set?", about, "more", Stake.NOTHING, (which,))

    def corrections(self) -> Iterator[Button]:
        yield self.reassign_button()

    def _showing_hands(self) -> Iterator[Button]:
        for player in self.view.awaiting:
            prompt, size = f"{player}, which cards do you hold?", self.view.held[player]
            ask = Input("cards", "cards", prompt, most=size, private=True)
            button = show_button(player, f"{player}'s hand", ask)
            yield replace(button, stake=Stake.OWN_HAND, for_hands=(player,))

    def _showing_again(self) -> Iterator[Button]:
        """It is at hand for whoever is half way through, and under More for the rest."""
        view = self.view
        for player in view.may_show_again:
            due = player in view.awaiting or (view.pending and player == view.pending.player)
            act = doing(ShowAgain(player))
            again = own_button(f"again {player}", f"{player} shows again", act, player)
            yield replace(again, look="plain", place="main" if due else "more", for_hands=(player,))

    def _asking(self) -> Iterator[Button]:
        view, setup = self.view, self.setup

        def asking(target: str, fitting: str) -> mv.Ask:
            return mv.Ask(fitting, target, view.turn)

        team = next(each for each in map(setup.members, setup.teams) if view.turn in each)
        for target in (p for p in self.present if p not in team and view.held[p]):
            card = Input("fitting", "card", f"{target}, can I have…", view.sets_left)
            ask = Button(f"ask {target}", f"Ask {target}", partial(asking, target), asks=(card,))
            yield replace(ask, player=target, for_hands=(view.turn,))
        sides = (each for each in map(setup.members, setup.teams) if any(map(view.held.get, each)))
        with_cards = {player for each in sides for player in each}
        droppers = tuple(player for player in self.present if player in with_cards)
        asks = (
            Input("set", "choice", "Which set is dropped?", view.sets_left),
            Input("player", "player", "Who drops it?", droppers),
        )
        yield Button(
            "drop", "Drop a set", mv.Drop, stake=Stake.NOTHING, asks=asks, for_hands=droppers
        )

    def _showing_a_set(self, due: ev.SetDue) -> Iterator[Button]:
        shown = self.view.set_shown.items()
        marks = tuple((card, f"shown by {player}") for player, cards in shown for card in cards)
        size = len(self.deck.cards_of(due.set))
        for player in filter(self.view.held.get, self.setup.seats_from(due.player)):
            prompt = f"{player}, which of {due.set} do you hold?"
            ask = Input("cards", "cards", prompt, (due.set,), most=size, marks=marks)
            yield replace(show_button(player, f"{player}'s cards", ask), stake=Stake.OWN_HAND)
        yield next_button("Next player")
        yield Button("call off", "Call off the drop", mv.Skip, look="plain")

    def stage(self) -> Json:
        deck, view = self.deck, self.view
        sets = [
            {
                "name": each.name,
                "points": each.points,
                "size": len(deck.cards_of(each.name)),
                "left": each.name in view.sets_left,
                "won": view.sets_won.get(each.name, ()),
            }
            for each in deck.sets
            if deck.cards_of(each.name)
        ]
        return {
            "kind": "sets",
            "sets": sets,
            "shown": [{"player": p, "cards": cards} for p, cards in view.set_shown.items()],
            "missing": view.set_missing,
            "headline": self._headline(),
            "settled": True,
        }

    def _headline(self) -> str:
        match self.view.pending or self.verdict:
            case ev.HandDue():
                return "Hands are shown to the referee alone"
            case ev.AnswerDue(player, target, card):
                return f"{player} asks {target} for {card}"
            case ev.SetDue(set=name):
                return f"{name}: show what you hold"
            case ev.Asked(player, target, card, given=True):
                return f"{player} takes {card} from {target}"
            case ev.Asked(_, target, card):
                return f"{target} has no {card}"
            case ev.SetDropped(name, player, complete):
                return f"{player} drops {name}: {'complete!' if complete else 'not complete'}"
        return "Collect whole sets"

    @staticmethod
    def recap(deck: Deck, verdict: Mapping[str, Any]) -> tuple[str, str]:
        player = verdict.get("player")
        if verdict["event"] == ev.Asked.name:
            text = f"{player} asked {verdict['target']} for {verdict['card']}"
            return text, "Given" if verdict["given"] else "Not held"
        if verdict["event"] == ev.SetDropped.name:
            text = f"{player} dropped {verdict['set']}" + ", incomplete" * (not verdict["complete"])
            points = counted(verdict["points_each"], "point")
            return text, f"{points} to {listed(list(map(side, verdict['to'])))}"
        return Page.recap(deck, verdict)
