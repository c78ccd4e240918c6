"""Cards that hold the rules in brief, and the sets with their points."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

from companion.base.messages import Words, msg
from companion.decks.colours import colour_of, deep, ink_on
from companion.decks.design import MILLIMETRES
from companion.decks.fronts import set_letter
from companion.decks.model import CardSet, Deck
from companion.games.catalogue import games_for
from companion.games.game import point_count
from companion.printing.canvas import INK, Area, Canvas
from companion.printing.large_code_face import draw_band
from companion.printing.typesetting import Paragraph, Run

_SETS_A_CARD = _MOST_CLUES_LISTED = 12
_BESIDE_RULES, _AROUND_RULES, _BETWEEN_GAMES = 7.0, 21.0, 2.0  # margins and the heading


def rules_cards(canvas: Canvas, deck: Deck) -> list[Callable[[Area], None]]:
    def under(title: Words, box: Area) -> Area:
        low_ink = deck.design.style == "low-ink"
        return draw_band(canvas, box, colour_of(deck), canvas.word(title), low_ink=low_ink)

    def rules(games: Sequence[Paragraph], box: Area) -> None:
        room = under(msg("How to play"), box).inset(1, 1.5)
        for game in games:
            place, room = room.top(game.height + _BETWEEN_GAMES)
            canvas.place(game, place)

    def points(sets: Sequence[CardSet], box: Area) -> None:
        room = under(msg("Set points"), box).inset(1, 1.5)
        step = min(8.5, room.height / len(sets))
        for each in sets:
            row, room = room.top(step)
            swatch, row = row.left(5)
            name, worth = row.inset(1.5).left(row.width - 19)
            colour, swatch = colour_of(deck, each.name), swatch.inset(0, (step - 5) / 2)
            canvas.fill(swatch, colour, radius=1.3)
            canvas.text(set_letter(deck, each.name), swatch, 9, ink_on(colour), bold=True)
            canvas.text(f"{each.name} ({len(deck.cards_of(each.name))})", name, 8.5, align="L")
            canvas.text(point_count(each.points), worth, 8.5, bold=True, align="R")

    starts = range(0, len(deck.sets), _SETS_A_CARD)
    return [
        *(partial(rules, games) for games in _rules(canvas, deck)),
        *(partial(points, deck.sets[at : at + _SETS_A_CARD]) for at in starts),
    ]


def _rules(canvas: Canvas, deck: Deck) -> list[list[Paragraph]]:
    """The games on each card: all on one, unless the type would be too small."""
    width, height = MILLIMETRES[deck.design.size]
    topics = [(game.title, game.in_brief) for game in games_for(deck)]
    if 1 < len(deck.clues) <= _MOST_CLUES_LISTED:
        printed = {each.label: each.printed_as for each in deck.categories}
        order = ", ".join(printed.get(label) or label for label in deck.clues)
        topics.append((msg("Clues, in order"), textwrap.shorten(order, 300, placeholder="...")))
    cards: list[list[Paragraph]] = []
    for size in (8, 7.5, 7, 6.5):
        cards, used = [], height
        for heading, text in topics:
            title = Run(canvas.word(heading), size + 1.5, deep(colour_of(deck)), "B")
            block = canvas.setter.wrap([title], width - _BESIDE_RULES)
            block += canvas.setter.wrap([Run(canvas.word(text), size, INK)], width - _BESIDE_RULES)
            if (used := used + block.height + _BETWEEN_GAMES) > height - _AROUND_RULES:
                cards.append([])
                used = block.height + _BETWEEN_GAMES
            cards[-1].append(block)
        if len(cards) <= 1:
            break
    return cards
