"""Remarks on Classic and Trump. None names a category, or the next call could pass for its echo."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from companion.base.messages import Words, msg, plural
from companion.decks.model import Category, Deck
from companion.games import events as ev
from companion.games.game import View
from companion.games.story import NOTABLE, Moment, Story

_CLOSE = 0.04  # of the winning value
_CLOSE_YEARS = 3
_BIG_CENTRE = 4  # cards
_FEW, _MOST = 0.3, 0.8  # shares of the pack that a weak card and a strong one would beat


class TrumpsStory(Story):
    @staticmethod
    def cards_met(deck: Deck, verdict: Mapping[str, Any]) -> Iterable[str | None]:
        return (play["card"] for play in verdict.get("plays", ()))

    def _scorer(self, verdict: ev.Verdict) -> str | None:
        return verdict.player if isinstance(verdict, ev.RoundWon) else None

    def _card(self, verdict: ev.Verdict) -> str | None:
        return verdict.card if isinstance(verdict, ev.RoundWon) else None

    def _moments(
        self, verdict: ev.Verdict, deck: Deck, before: View, now: View, led: str | None
    ) -> Iterator[Moment]:
        if isinstance(verdict, ev.RoundDrawn) and verdict.centre >= _BIG_CENTRE:
            waiting = (
                plural(
                    "{count} card is waiting in the centre!",
                    "{count} cards are waiting in the centre!",
                    verdict.centre,
                ),
                plural(
                    "The next winner gets {count} card more!",
                    "The next winner gets {count} cards more!",
                    verdict.centre,
                ),
            )
            yield Moment("big_centre", NOTABLE, waiting)
        if isinstance(verdict, ev.RoundWon | ev.RoundDrawn):
            yield from _last_cards(verdict)
            yield from self._new_leader(led, self.leader or "")
        if isinstance(verdict, ev.RoundWon):
            yield from self._streak()
            yield from _spoils(verdict)
            if verdict.value is not None:
                category = deck.category(verdict.category)
                yield from _close_call(verdict, verdict.value, category)
                if not deck.is_bought:  # otherwise not every figure of the pack is known
                    yield from _against_the_pack(verdict, verdict.value, category, deck)


def _with(won: ev.RoundWon, feat: Words) -> Words:
    # Translators: the feat is a highlight of the game, such as "Asha's narrow win".
    return msg("{feat} with {card}", feat=feat, card=won.card) if won.card else feat


def _last_cards(ended: ev.RoundWon | ev.RoundDrawn) -> Iterator[Moment]:
    for play in ended.plays:
        if ended.counts[play.player] == 1:
            wordings = (
                msg("One card left, {player}. One win can turn it round!", player=play.player),
                msg("{player} is on the last card. Good luck!", player=play.player),
            )
            yield Moment("last_card", NOTABLE, wordings)


def _spoils(won: ev.RoundWon) -> Iterator[Moment]:
    player, taken = won.player, len(won.plays) + won.from_centre
    feat = plural(
        "{player} taking {count} card", "{player} taking {count} cards", taken, player=player
    )
    yield Moment("win", 1 + won.from_centre, (), _with(won, feat))
    if won.from_centre >= _BIG_CENTRE:
        haul = plural("That is {count} card in one go!", "That is {count} cards in one go!", taken)
        yield Moment("big_centre", NOTABLE, (haul,))
    if won.counts[player] == taken:
        wordings = (msg("Saved by the last card! {player} is back.", player=player),)
        feat = msg("{player} winning on the very last card", player=player)
        yield Moment("saved", 9, wordings, feat)


def _close_call(won: ev.RoundWon, value: float, category: Category) -> Iterator[Moment]:
    rivals = [(abs(value - p.value), p.player) for p in won.plays if p.value is not None]
    gap, rival = min((each for each in rivals if each[1] != won.player), default=(0, ""))
    if category.kind == "year":
        close = gap <= _CLOSE_YEARS
    else:
        close = gap <= _CLOSE * abs(value) or (gap == 1 and (value >= 5 or category.kind == "rank"))
    if gap and close:
        wordings = (
            msg("Only just! So close, {player}.", player=rival),
            msg("{player} very nearly had that one.", player=rival),
        )
        feat = msg("{player}'s narrow win", player=won.player)
        yield Moment("close_call", 4, wordings, _with(won, feat))


def _against_the_pack(
    won: ev.RoundWon, value: float, category: Category, deck: Deck
) -> Iterator[Moment]:
    player, name, sign = won.player, won.card, 1 if category.wins == "high" else -1
    pack = [sign * v for card in deck.cards if (v := card.values[category.label]) is not None]

    def beats(figure: float) -> float:
        return sum(other < sign * figure for other in pack) / len(pack)

    if sum(other >= sign * value for other in pack) == 1:
        wordings = (
            msg("That is the best in the whole pack!"),
            msg("No card in the pack can match that!"),
        )
        feat = msg("{player}'s unbeatable {card}", player=player, card=name)
        yield Moment("best_card", 6, wordings, feat)
    called = won.plays[0]
    if called.player != player and called.value is not None and beats(called.value) >= _MOST:
        upset = msg("An upset! Few cards can beat {card} there.", card=called.card)
        feat = msg("{player}'s {card} beating {other}", player=player, card=name, other=called.card)
        yield Moment("upset", 6.5, (upset,), feat)
    elif sum(other > sign * value for other in pack) >= (1 - _FEW) * len(pack):
        upset = msg("A surprise win for {card}!", card=name)
        feat = msg("{player}'s surprise win", player=player)
        yield Moment("upset", 5.5, (upset,), _with(won, feat))
