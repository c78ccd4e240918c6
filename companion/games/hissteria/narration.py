"""What the referee says in Hissteria."""

from collections.abc import Sequence

from companion.base.messages import Words, listed, msg, plural, sentences
from companion.games import events as ev
from companion.games.events import Event
from companion.games.game import View, card_count, point_count
from companion.games.hissteria import events as own
from companion.games.narration import GameNarrator, side
from companion.games.requests import Query


class HissteriaNarrator(GameNarrator):
    def turn(self, player: str) -> Words:
        return msg("{player}, your turn to ask.", player=player)

    def openings(self) -> list[Words]:
        players = (f"{player}," for player in self._setup.players)
        return [*players, *(f"{each.name}:" for each in self._deck.sets)]

    def waiting_for(self, view: View) -> Words:
        shown = [] if self.taps_cards or self.taps_words else _shown(view)  # a screen lists them
        return sentences(*shown, self.say(view.pending or ev.Turn(view.turn), ()))

    def what_to_tap(self, view: View) -> Words:
        return msg("Tap whom you ask.") if self.taps_words and not view.pending else ""

    def public_facts(self, query: Query, view: View) -> Words:
        points = {each.name: point_count(each.points) for each in self._deck.sets}
        if query.about == "set":
            name, cards = query.set, listed(self._deck.cards_of(query.set))
            if name in view.sets_left:
                return msg("{set}, {points}: {cards}.", set=name, points=points[name], cards=cards)
            return msg("{set}, out of the game: {cards}.", set=name, cards=cards)
        if isinstance(view, own.HissteriaView) and view.set_missing:
            missing = msg("Still to find: {cards}.", cards=listed(view.set_missing))
            return sentences(*_shown(view), missing)
        left = (msg("{set}, {points}", set=name, points=points[name]) for name in view.sets_left)
        return msg("Still in play: {sets}.", sets=sentences(*left, between="; "))

    def say(self, event: Event, batch: Sequence[Event]) -> Words | None:
        match event:
            case ev.HandDue(player, count):
                hand = {"player": player, "cards": card_count(count)}
                if self.taps_cards:
                    return msg(
                        "{player}, tap your hand and pick {cards}, where nobody can see.", **hand
                    )
                return msg("{player}, show me {cards}, to me alone.", **hand)
            case ev.CardsShown(_, count, missing) if missing and count > 1:
                return plural("{count} more to show.", "{count} more to show.", missing)
            case ev.LastRoundAgain():
                return msg("Time is up, so the game ends after this ask or drop.")
            case own.HandsClash():
                return msg("The hands do not add up. I will look at them again until they do.")
            case ev.AnswerDue(_, target, card):
                return msg("{target}, have you got {card}?", target=target, card=card)
            case ev.SetDue(player, name, missing):
                to_find = plural("{count} card to find.", "{count} cards to find.", missing)
                return sentences(self._how_to_show(player=player, set=name), to_find)
            case ev.Asked(player, target, card, given=True):
                return msg(
                    "{target}, give {player} {card}.", target=target, player=player, card=card
                )
            case ev.Asked(_, target, card):
                return msg("{target} has no {card}.", target=target, card=card)
            case ev.SetDropped():
                return _drop(event)
            case ev.SetsAwarded(team, sets):
                return msg(
                    "Only {team} has cards, and scores {sets}.", team=side(team), sets=listed(sets)
                )
            case ev.Foul(player, "card_denied", card):
                return msg("Foul: {player} denied having {card}.", player=player, card=card)
            case ev.Foul(player, _, name):
                return msg(
                    "Foul: {player} went for {set} without holding one.", player=player, set=name
                )
            case own.CardsMissing(_, cards):
                missing_cards = msg("Nobody has shown {cards}.", cards=listed(cards, "or"))
                if self.taps_words:
                    return sentences(missing_cards, msg("Look again, or tap Call off the drop."))
                return sentences(missing_cards, msg("Look again, or say skip to call it off."))
            case own.CardsReassigned(player, was, count, name):
                whose = plural(
                    "Correction: that card is {player}'s, not {was}'s.",
                    "Correction: those {count} cards are {player}'s, not {was}'s.",
                    count,
                    player=player,
                    was=was,
                )
                return sentences(whose, name and msg("I judge {set} again.", set=name))
            case ev.CardsWithdrawn(player, count):
                shown = {"player": player, "cards": card_count(count)}
                return msg("I have forgotten {cards} shown for {player}.", **shown)
            case own.CardsRestored(player, count):
                shown = {"player": player, "cards": card_count(count)}
                return msg("I count {cards} for {player} again.", **shown)
            case own.FoulWithdrawn(player, about):
                return msg("{player}'s foul over {name} is off.", player=player, name=about)
            case own.DropCalledOff(name):
                return msg("The drop of {set} is off. Everyone keeps their cards.", set=name)
            case ev.Undone() if event.sets:
                return sentences(super().say(event, batch), msg("Those points are off."))
        return super().say(event, batch)

    def _how_to_show(self, **names: str) -> Words:
        if self.taps_cards and self.taps_words:
            return msg(
                "{player}, tap your name and pick your {set}, then tap Next player.", **names
            )
        if self.taps_cards:
            return msg("{player}, tap your name and pick your {set}, then say next.", **names)
        if self.taps_words:
            return msg("{player}, show your {set}, then tap Next player.", **names)
        return msg("{player}, show your {set}, then say next.", **names)


def _drop(drop: ev.SetDropped) -> Words:
    award = {"points": point_count(drop.points_each), "teams": listed(map(side, drop.to))}
    scores = msg("{points} to {teams}.", **award)
    if len(drop.to) > 1:
        scores = msg("{points} each to {teams}.", **award)
    if drop.complete:
        return sentences(msg("{set}: complete!", set=drop.set), scores)
    return sentences(
        msg("{set}: not complete.", set=drop.set), scores, msg("Put the whole set aside.")
    )


def _shown(view: View) -> list[Words]:
    shown = view.set_shown.items() if isinstance(view, own.HissteriaView) else ()
    return [msg("{player} has shown {cards}.", player=p, cards=listed(cards)) for p, cards in shown]
