"""Hissteria on the page: the sets, and the latest ask or drop."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.base.messages import Words, listed, msg, msg_in
from companion.decks.model import Deck
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.faces import Json
from companion.games.game import point_count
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
    role = msg_in("the player on turn", "Asks")
    script = Path(__file__).with_name("stage.js")
    view: HissteriaView

    def buttons(self) -> Iterator[Button]:
        match due := self.view.pending:
            case ev.AnswerDue(target=target):
                yes, no = doing(rq.Answer(True, target)), doing(rq.Answer(False, target))
                yield Button("have", msg("Yes, here it is"), yes, look="yes")
                yield Button("have not", msg("No, sorry"), no, look="no")
            case ev.HandDue():
                yield from self._showing_hands()
            case ev.SetDue():
                yield from self._showing_a_set(due)
            case _:
                yield from self._asking()
        yield from self._showing_again()
        sets = tuple(each.name for each in self.deck.sets)
        which = Input("set", "choice", msg("Which set?"), sets)
        label, about = msg("What is in a set?"), partial(rq.Query, "set")
        yield Button("Query about=set", label, about, "more", Stake.NOTHING, (which,))

    def corrections(self) -> Iterator[Button]:
        yield self.reassign_button()

    def _showing_hands(self) -> Iterator[Button]:
        for player in self.view.awaiting:
            prompt = msg("{player}, which cards do you hold?", player=player)
            ask = Input("cards", "cards", prompt, most=self.view.held[player], private=True)
            button = show_button(player, msg("{player}'s hand", player=player), ask)
            yield replace(button, stake=Stake.OWN_HAND, for_hands=(player,))

    def _showing_again(self) -> Iterator[Button]:
        """Buttons to show again: at hand for whoever is half way through, or else under More."""
        view = self.view
        for player in view.may_show_again:
            due = player in view.awaiting or (view.pending and player == view.pending.player)
            label = msg("{player} shows again", player=player)
            again = own_button(f"again {player}", label, doing(ShowAgain(player)), player)
            yield replace(again, look="plain", place="main" if due else "more", for_hands=(player,))

    def _asking(self) -> Iterator[Button]:
        view, teams = self.view, list(map(self.setup.members, self.setup.teams))

        def asking(target: str, fitting: str) -> mv.Ask:
            return mv.Ask(fitting, target, view.turn)

        team = next(each for each in teams if view.turn in each)
        for target in (p for p in self.present if p not in team and view.held[p]):
            prompt = msg("{target}, can I have…", target=target)
            ask = Button(
                f"ask {target}", msg("Ask {target}", target=target), partial(asking, target)
            )
            card = Input("fitting", "card", prompt, view.sets_left)
            yield replace(ask, asks=(card,), player=target, for_hands=(view.turn,))
        with_cards = {player for each in teams if any(map(view.held.get, each)) for player in each}
        droppers = tuple(player for player in self.present if player in with_cards)
        asks = (
            Input("set", "choice", msg("Which set is dropped?"), view.sets_left),
            Input("player", "player", msg("Who drops it?"), droppers),
        )
        yield Button(
            "drop", msg("Drop a set"), mv.Drop, stake=Stake.NOTHING, asks=asks, for_hands=droppers
        )

    def _showing_a_set(self, due: ev.SetDue) -> Iterator[Button]:
        shown = self.view.set_shown.items()
        marks = tuple(
            (card, msg("shown by {player}", player=p)) for p, cards in shown for card in cards
        )
        size = len(self.deck.cards_of(due.set))
        for player in filter(self.view.held.get, self.setup.seats_from(due.player)):
            prompt = msg("{player}, which of {set} do you hold?", player=player, set=due.set)
            ask = Input("cards", "cards", prompt, (due.set,), most=size, marks=marks)
            button = show_button(player, msg("{player}'s cards", player=player), ask)
            yield replace(button, stake=Stake.OWN_HAND)
        yield next_button(msg("Next player"))
        yield Button("call off", msg("Call off the drop"), mv.Skip, look="plain")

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

    def _headline(self) -> Words:
        match self.view.pending or self.verdict:
            case ev.HandDue():
                return msg("Hands are shown to the referee alone")
            case ev.AnswerDue(player, target, card):
                return msg(
                    "{player} asks {target} for {card}", player=player, target=target, card=card
                )
            case ev.SetDue(set=name):
                return msg("{set}: show what you hold", set=name)
            case ev.Asked(player, target, card, given=True):
                return msg(
                    "{player} takes {card} from {target}", player=player, target=target, card=card
                )
            case ev.Asked(_, target, card):
                return msg("{target} has no {card}", target=target, card=card)
            case ev.SetDropped(name, player, complete=True):
                return msg("{player} drops {set}: complete!", player=player, set=name)
            case ev.SetDropped(name, player):
                return msg("{player} drops {set}: not complete", player=player, set=name)
        return msg("Collect whole sets")

    @staticmethod
    def recap(deck: Deck, verdict: Mapping[str, Any]) -> tuple[Words, Words]:
        if verdict["event"] == ev.Asked.name:
            names = {each: verdict[each] for each in ("player", "target", "card")}
            text = msg("{player} asked {target} for {card}", **names)
            return text, msg("Given") if verdict["given"] else msg("Not held")
        if verdict["event"] == ev.SetDropped.name:
            names = {each: verdict[each] for each in ("player", "set")}
            text = msg("{player} dropped {set}", **names)
            if not verdict["complete"]:
                text = msg("{player} dropped {set}, incomplete", **names)
            points, teams = point_count(verdict["points_each"]), listed(map(side, verdict["to"]))
            return text, msg("{points} to {teams}", points=points, teams=teams)
        return Page.recap(deck, verdict)
