"""Cards that hold the rules in brief, and the sets with their points."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.base.text import counted
from companion.decks.model import CardSet, Deck
from companion.games.catalogue import games_for
from companion.printing.canvas import Box, Canvas
from companion.printing.face import Faces

_SETS_A_CARD = 16


def rules_cards(canvas: Canvas, faces: Faces, deck: Deck) -> list[Callable[[Box], None]]:
    def rules(box: Box) -> None:
        room = faces.heading(box, faces.colour(None), "How to play").inset(1, 1.5)
        for game in games_for(deck):
            title, room = room.top(4.5)
            text, room = room.top(2 + 3.4 * (len(game.in_brief) // 42 + 1))
            canvas.text(game.title, title, 9, faces.colour(None), bold=True, align="L")
            canvas.text(game.in_brief, text, 7.5, align="L")

    def points(sets: Sequence[CardSet], box: Box) -> None:
        room = faces.heading(box, faces.colour(None), "Set points").inset(1, 1.5)
        step = min(8.5, room.height / len(sets))
        for each in sets:
            row, room = room.top(step)
            swatch, row = row.left(4)
            name, worth = row.inset(1.5).left(31)
            canvas.fill(swatch.inset(0, (step - 4) / 2), faces.colour(each.name), radius=1)
            canvas.text(f"{each.name} ({len(deck.cards_of(each.name))})", name, 8.5, align="L")
            canvas.text(counted(each.points, "point"), worth, 8.5, bold=True, align="R")

    starts = range(0, len(deck.sets), _SETS_A_CARD)
    return [rules, *(partial(points, deck.sets[at : at + _SETS_A_CARD]) for at in starts)]
