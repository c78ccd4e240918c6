"""The buttons for a bought pack, whose values are tapped in."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.games import moves as mv
from companion.games.page import Button, Input, doing, own_button
from companion.games.phrases import taking_a_figure
from companion.games.trumps.page import TrumpsPage


class ValuePage(TrumpsPage):
    """A button that settles a round names it, so that the last is never taken for the next."""

    def _playing(self) -> Iterator[Button]:
        for player in self.view.awaiting if self.view.category else ():
            prompt = f"{player}, your {self.view.category}?"
            ask = Input("value", "number", prompt, blank_allowed=True)
            reading = partial(taking_a_figure(mv.Value), player=player)
            yield own_button(f"value {player}", f"{player}'s value", reading, player, ask)
        number = self.view.round
        labels = f"Name round {number}'s winner", f"Call round {number} a draw"
        yield from self._declaring(number, labels, partial(mv.Declare, anew=True))

    def corrections(self) -> Iterator[Button]:
        yield from self._correcting_values()
        if number := self._last_round:
            labels = f"Change round {number}'s winner", f"Change round {number} to a draw"
            yield from self._declaring(number, labels, lambda p: mv.Amend(number, mv.Declare(p)))

    def _declaring(
        self, number: int, labels: tuple[str, str], move_for: Callable[[str | None], mv.Move]
    ) -> Iterator[Button]:
        winner = Input("player", "player", f"Who won round {number}?", self._players_in(number))
        yield Button(
            f"Declare round {number}",
            labels[0],
            lambda player: move_for(player),
            "more",
            asks=(winner,),
        )
        draw = move_for(None)
        yield Button(
            f"draw round {number}", labels[1], doing(draw), "more", look="plain", needs=(draw,)
        )
