"""Classic and Trump on the page: the round under way, or its verdict."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from companion.base.errors import BadInput
from companion.base.language import find_language
from companion.base.messages import Words, msg, sentences
from companion.decks.model import PLAUSIBLE, Deck, written
from companion.decks.notation import printed
from companion.games import events as ev
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.faces import Json, face, row
from companion.games.game import Due
from companion.games.page import Button, Input, Page, doing, next_button, own_button, show_button
from companion.games.phrases import taking_a_figure
from companion.games.trumps.missed_calls import loose_call

_CORRECT_A_VALUE = "Value correction=True"
_FORMS = ("time", "feet and inches")  # whose figures cannot do without their units
_MOST_READINGS = 3  # with the keypad's button, they fill two rows of a phone


class TrumpsPage(Page):
    # Translators: under the name of the player who calls the category.
    role = msg("Calls")
    script = Path(__file__).with_name("stage.js")

    def buttons(self) -> Iterator[Button]:
        view = self.view
        if view.due is Due.MOVE:
            yield next_button(msg("Next round"))
        elif view.due is Due.CALL and view.turn not in self.setup.computers:
            for category in self.deck.categories:
                label, way = category.label, msg("lowest wins") if category.wins == "low" else None
                own = view.facing and written(category, self.deck.card(view.facing).values[label])
                call = doing(mv.Call(label, player=view.turn))
                yield Button(f"call {label}", label, call, hint=sentences(own, way, between=", "))
            if self.deck.is_incomplete:
                yield self._another_category()
        yield from self._reading_aloud() if self.deck.unlisted else self._showing()

    def _another_category(self) -> Button:
        def call(label: str) -> mv.Call:
            if not (found := loose_call(label, self.deck, find_language(self.setup.language))):
                raise BadInput(msg("Type the category as it is on the card, such as Speed."))
            return replace(found, player=self.view.turn)

        ask = Input("label", "text", msg("Which category did I miss?"))
        place: Literal["main", "more"] = "main" if self.deck.cards else "more"
        return Button(
            "call missed", msg("Another category"), call, place, asks=(ask,), look="plain"
        )

    def _directions(self) -> Iterator[Button]:
        """The button that turns round the category of this round, or of the verdict on show."""
        ended = self.verdict if self._last_round and self._verdict_is_shown else None
        label = self.view.category or getattr(ended, "category", "")
        if label and self.deck.is_incomplete:
            turned = mv.SetDirection("high" if self.deck.category(label).wins == "low" else "low")
            says = msg("The lowest wins") if turned.wins == "low" else msg("The highest wins")
            yield Button(f"direction {turned.wins}", says, doing(turned), "more")

    def _showing(self) -> Iterator[Button]:
        view = self.view
        if isinstance(due := view.pending, ev.ValueDue):
            yield from self._answers(due)
        early = view.due is Due.CALL and not self.setup.open_stage
        waited_for = view.turn in self.setup.computers and view.turn
        for player in view.awaiting if self.deck.cards else ():
            ask = Input("cards", "card", msg("{player}, which is your top card?", player=player))
            button = show_button(player, msg("{player}'s card", player=player), ask)
            yield replace(button, place="more") if early and player != waited_for else button
        if view.due is Due.CARDS:
            asks = (
                Input("player", "player", msg("Whose value?"), self._players_in(view.round)),
                Input("value", "number", msg("{category}?", category=view.category)),
            )
            reading = taking_a_figure(rq.BareFigure)
            yield Button("read out", msg("Read out a value"), reading, "more", asks=asks)
        for player in view.awaiting if self.deck.is_learnt else ():
            label = msg("{player}'s card is not listed", player=player)
            button = own_button(f"stranger {player}", label, doing(mv.Show((), player)), player)
            yield replace(button, place="more")

    def _answers(self, due: ev.ValueDue) -> Iterator[Button]:
        player, label, category = due.player, due.category, self.deck.category(due.category)
        if due.why == "disputed":
            yield replace(
                own_button("reply yes", msg("Yes"), doing(rq.Answer(True)), player), look="yes"
            )
            yield replace(
                own_button("reply no", msg("No"), doing(rq.Answer(False)), player), look="no"
            )
        elif due.card:
            rivals = self.deck.card(due.card).unchecked.get(label, ())
            likely = (r.value for r in rivals if r.chance >= PLAUSIBLE or r.value == due.read)
            for value in [each for each in likely if each is not None][:_MOST_READINGS]:
                text = printed(
                    value, category.unit if category.kind in _FORMS else "", category.kind
                )
                says = msg("{player} has {value}", player=player, value=text)
                yield own_button(
                    f"value {player} {value}", says, doing(mv.Value(value, player)), player
                )
        yield _value_button(player, label, due.card)

    def _reading_aloud(self) -> Iterator[Button]:
        if category := self.view.category:
            yield from (_value_button(player, category) for player in self.view.awaiting)
        number = self.view.round
        winner = msg("Name round {round}'s winner", round=number)
        draw = msg("Call round {round} a draw", round=number)
        yield from self._declaring(number, winner, draw, partial(mv.Declare, anew=True))

    def _declaring(
        self, number: int, winner: Words, draw: Words, move_for: Callable[..., mv.Move]
    ) -> Iterator[Button]:
        """Buttons that settle a round. They name it, so the last is never taken for the next."""
        prompt = msg("Who won round {round}?", round=number)
        who = Input("player", "player", prompt, self._players_in(number))
        yield Button(f"Declare round {number}", winner, move_for, "more", asks=(who,))
        move = move_for(None)
        yield Button(f"draw round {number}", draw, doing(move), "more", look="plain", needs=(move,))

    def corrections(self) -> Iterator[Button]:
        number, aloud = self._last_round, self.deck.unlisted
        if not aloud:
            yield self.reassign_button()
            yield from self._correcting_cards(number)
        if aloud or self.deck.is_learnt:
            yield from self._correcting_values()
        yield from self._directions()
        for player in self._vouchable:
            label = msg("{player}'s value is right", player=player)
            yield Button(f"right {player}", label, doing(mv.Confirm(player)), "stage")
        if aloud and number:
            yield from self._declaring(
                number,
                msg("Change round {round}'s winner", round=number),
                msg("Change round {round} to a draw", round=number),
                lambda player: mv.Amend(number, mv.Declare(player)),
            )

    def _correcting_cards(self, number: int) -> Iterator[Button]:
        def had(player: str, cards: str) -> mv.Amend:
            return mv.Amend(number, mv.Show((cards,), player))

        prompts: dict[str, Words] = {
            play.player: msg(
                "Round {round}: {player} had {card}. Which was it?",
                round=number,
                player=play.player,
                card=play.card,
            )
            for play in (self.verdict.plays if isinstance(self.verdict, ev.RoundEnded) else ())
            if play.card
        }
        if number and prompts:
            whose = msg("Whose card was wrong in round {round}?", round=number)
            asks = (
                Input("player", "player", whose, (*prompts,)),
                Input("cards", "card", msg("Which card was it?"), prompts=prompts),
            )
            yield Button("Amend card", msg("Correct a card"), had, "more", asks=asks)

    def _correcting_values(self) -> Iterator[Button]:
        rounds = []
        if self._last_round and isinstance(last := self.verdict, ev.RoundWon | ev.RoundDrawn):
            values = {play.player: play.written for play in last.plays}
            rounds += (
                [(last.round, last.category, values)]
                if last.value is not None or self.deck.is_learnt
                else []
            )
        if self.view.values and self.view.due is not Due.NOTHING:
            rounds.append((self.view.round, self.view.category or "", dict(self.view.values)))
        for place, (number, category, values) in enumerate(rounds):
            of = {"round": number, "category": category}
            prompts: dict[str, Words] = {
                player: msg(
                    "Round {round}: {player}'s {category} was {value}. What should it be?",
                    player=player,
                    value=value,
                    **of,
                )
                for player, value in values.items()
            }
            whose = msg("Whose {category} was wrong in round {round}?", **of)
            asks = (
                Input("player", "player", whose, (*values,)),
                Input("value", "number", msg("Which value?"), blank_allowed=True, prompts=prompts),
            )
            name = f"Value round={number}" if place else _CORRECT_A_VALUE
            label = msg("Correct a value")
            if len(rounds) > 1:
                label = msg("Correct a value in round {round}", round=number)
            act = taking_a_figure(partial(_revalued, number))
            yield Button(name, label, act, "more", asks=asks)

    @property
    def _vouchable(self) -> tuple[str, ...]:
        """Those whose figures in the verdict on show can still be said to be right."""
        return (
            self.view.just_said
            if self._verdict_is_shown and self.view.due is not Due.NOTHING
            else ()
        )

    def _reading(self, player: str, card: str, label: str, text: str) -> Json:
        """A figure that everyone may see, to be shown beside its part of the card's picture."""
        held = self.deck.card(card)
        crop = {"deck": self.deck.name, "card": held.id, "file": held.picture, "category": label}
        return {"player": player, "value": text, "crop": crop if held.picture else None}

    @property
    def _last_round(self) -> int:
        """The number of the last round, if that can be corrected."""
        return self.view.round - 1 if self.view.correctable else 0

    def _players_in(self, number: int) -> tuple[str, ...]:
        """The players of the round under way, or of the last one settled."""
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
                "badge": msg("On top") if self.verdict else "",
                "face": face(self.deck, card),
            }
            for card in filter(None, [view.facing])
        ]
        if isinstance(self.verdict, ev.RoundEnded) and self._verdict_is_shown:
            return self._verdict(self.verdict) | {"next": own}
        if own:
            return {"kind": "verdict", "headline": msg("Your top card"), "plays": [], "next": own}
        names = {e.player: e.card for e in self.since if isinstance(e, ev.Shown) and e.card}
        category, values = view.category and self.deck.category(view.category), view.values
        readings = []
        if isinstance(due := view.pending, ev.ValueDue) and due.card and category:
            text = "?" if due.why == "unread" else written(category, due.read)
            readings.append(self._reading(due.player, due.card, due.category, text))
        return {
            "kind": "round",
            "readings": readings,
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
        headline: Words = msg("Round skipped")
        called, leaders = None, []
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

        badge = msg("Winner") if isinstance(ended, ev.RoundWon) else msg("Tied")
        plays = [
            {
                "player": play.player,
                "badge": badge if play.player in leaders else "",
                "face": face_of(play),
            }
            for play in sorted(ended.plays, key=lambda play: seats.index(play.player))
        ]
        readings = [
            self._reading(play.player, play.card, called, play.written)
            | {"right": f"right {play.player}", "wrong": _CORRECT_A_VALUE}
            for play in sorted(ended.plays, key=lambda play: seats.index(play.player))
            if play.card and called and play.unchecked
        ]
        scene = {"kind": "verdict", "headline": headline, "plays": plays, "settled": True}
        return scene | {"readings": readings}

    @staticmethod
    def recap(deck: Deck, verdict: Mapping[str, Any]) -> tuple[Words, Words]:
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


def _headline(winner: str | None, category: str) -> Words:
    if not category:
        return msg("{player} wins", player=winner) if winner else msg("A draw")
    if winner:
        return msg("{player} wins on {category}", player=winner, category=category)
    return msg("A draw on {category}", category=category)


def _revalued(number: int, **given: Any) -> mv.Amend:
    return mv.Amend(number, mv.Value(correction=True, **given))


def _value_button(player: str, category: str, card: str | None = None) -> Button:
    of = {"player": player, "category": category}
    prompt = msg("{player}, your {category}?", **of)
    if card:
        prompt = msg("{player}, your {category} on {card}?", card=card, **of)
    ask = Input("value", "number", prompt, blank_allowed=True)
    label, reading = msg("{player}'s value", player=player), taking_a_figure(mv.Value)
    return own_button(f"value {player}", label, partial(reading, player=player), player, ask)
