"""Shares out the room on a face with a picture. The picture has whatever the words leave."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.base.errors import BadInput
from companion.base.messages import Words, msg, sentences
from companion.decks.codes import CORNER_SIDE
from companion.decks.colours import colour_of, deep, ink_on
from companion.decks.fronts import Front
from companion.games.game import card_count, point_count
from companion.printing.canvas import GREY, INK, Area, Canvas
from companion.printing.rows import SIZES, FigureRow, height_of, rows_of
from companion.printing.typesetting import SMALLEST, Paragraph, Run

FRAME, PADDING, GAP = 2.0, 1.1, 0.6
CODE_TILE = CORNER_SIDE + 2 * 3.2  # with its margin of white
INDEX_WIDTH = 9.5
_HEADING, _WARNING = 11.0, 6.6
LEAST_PICTURE = 14.0
_GOOD_PICTURE, _USUAL_PICTURE = 0.7, 0.75  # heights, as shares of the width
_MOST_SPARE = 7.0  # is given up so that a picture of the usual shape keeps its sides
# Translators: each is the {part} of "There was no room for {part} on {cards}."
_PICTURE, _CLUES, _SET_LIST = msg("the picture"), msg("the clues"), msg("the list of its set")


class DoesNotFit(BadInput):
    def __init__(self, name: str) -> None:
        fault = msg(
            "The name and figures of {card} do not fit on a card in {size} point type. "
            "Shorten the longest labels (printed_as in deck.toml), or leave out some categories.",
            card=name[:60],
            size=SMALLEST,
        )
        super().__init__(fault)


@dataclass(frozen=True)
class FacePlan:
    """The parts of a face, from the top down. The last of the rows stand beside the code."""

    heading: Paragraph
    heading_height: float
    picture_height: float
    prose: Paragraph
    spare: float  # height, round the prose
    family: Paragraph  # the set, and its other cards
    rows_above: list[FigureRow]
    columns_above: int
    rows_beside: list[FigureRow]
    words_beside: Paragraph
    left_off: tuple[Words, ...]


class Planner:
    def __init__(self, canvas: Canvas, front: Front, card: Area) -> None:
        self._canvas, self._setter, self._word = canvas, canvas.setter, canvas.word
        self._front, self._inner = front, card.inset(FRAME, FRAME)
        self._colour = colour_of(front.deck, front.card.set)
        self._ink = deep(self._colour)
        self._width = self._inner.width - 2 * PADDING
        self._beside = self._inner.width - PADDING - CODE_TILE

    def plan(self) -> FacePlan:
        front, heading = self._front, self._heading()
        heading_height = max(_HEADING, heading.height + 3) - FRAME
        notes = self._lines(front.footnotes(front.deck.categories), self._beside - 1)
        above, columns, beside = self._rows(CODE_TILE - 1.4 - notes.height)
        room = self._inner.height - heading_height - CODE_TILE - height_of(above, columns)
        room -= PADDING * bool(above)
        for_warning = _WARNING * bool(front.warning)  # it lies on the picture, but outlasts it
        for paragraphs, family, least, left_off in self._choices():
            aside = Paragraph()
            while paragraphs and not beside:  # with no figures, words stand beside the code
                wider = self._setter.wrap(paragraphs[-1], self._beside) + aside
                if wider.height > CODE_TILE - 2:
                    break
                aside, paragraphs = wider, paragraphs[:-1]
            prose = sum((self._setter.wrap(each, self._width) for each in paragraphs), Paragraph())
            prose += self._small_print()
            left = room - sum(each.height + 2 * GAP for each in (prose, family) if each.lines)
            if left >= max(least, for_warning):
                left_off += (_PICTURE,) * (left < LEAST_PICTURE and bool(front.card.picture))
                picture = left if left >= LEAST_PICTURE else for_warning
                spare = picture - _USUAL_PICTURE * self._inner.width
                spare = spare if prose.lines and 0 < spare < _MOST_SPARE else 0.0
                return FacePlan(
                    heading, heading_height, picture - spare, prose, spare, family,
                    above, columns, beside, aside + notes, left_off,
                )  # fmt: skip
        raise DoesNotFit(front.card.name)

    def _choices(self) -> Iterator[tuple[list[list[Run]], Paragraph, float, tuple[Words, ...]]]:
        """Ever less to say, each with the least height of picture that it may leave."""
        facts, good = self._front.card.facts, _GOOD_PICTURE * self._inner.width
        family = self._family(listed=True)
        for count, size, least in ((2, 8, good), (2, 7, good), (1, 7, good), (1, 6.5, 0.9 * good)):
            told = [[Run(" ".join(facts[:count]), size, INK, "I")]]
            yield told + self._clues(size), family, least, ()
        if not self._front.clues:
            yield [[Run(" ".join(facts[:1]), SMALLEST, INK, "I")]], family, LEAST_PICTURE, ()
        yield self._clues(6.5), family, 0.95 * good, ()
        clues, unlisted = (_CLUES,) * bool(self._front.clues), (_SET_LIST,)
        yield self._clues(SMALLEST), family, LEAST_PICTURE, ()
        if self._front.others:
            yield self._clues(SMALLEST), self._family(listed=False), LEAST_PICTURE, unlisted
        if not self._front.deck.categories:  # the clues are all that there is to play with
            yield self._clues(SMALLEST), family, 0, ()
        yield [], family, LEAST_PICTURE, clues
        for least in (LEAST_PICTURE, 0):
            yield [], self._family(listed=False), least, clues + unlisted * bool(self._front.others)

    def _heading(self) -> Paragraph:
        front, deck = self._front, self._front.deck
        ink = self._ink if deck.design.style == "low-ink" else ink_on(self._colour)
        room = self._width - INDEX_WIDTH * bool(front.index)
        under = Run(front.subtitle or front.card.set or deck.title, 7, ink, "I")
        subtitle = self._setter.shortened(under, room, 3.2)
        for height in (_HEADING - 2.5 - subtitle.height, 7.5, 10, 20):
            if name := self._setter.fitted(Run(front.card.name, 14, ink, "B"), room, height):
                return name + subtitle
        raise DoesNotFit(front.card.name)

    def _rows(self, height: float) -> tuple[list[FigureRow], int, list[FigureRow]]:
        front, categories = self._front, self._front.deck.categories
        for sizes in SIZES:
            beside = rows_of(self._canvas, front, categories, self._colour, self._beside, sizes)
            if height_of(beside) <= height:
                return [], 1, beside
        sizes = SIZES[-1] if len(categories) > 14 else SIZES[-3]
        beside = rows_of(self._canvas, front, categories, self._colour, self._beside, sizes)
        while height_of(beside) > height:
            del beside[0]
        rest = categories[: len(categories) - len(beside)]
        layouts = (
            (rows_of(self._canvas, front, rest, self._colour, width, sizes), columns)
            for columns, width in ((1, self._width), (2, (self._width - GAP) / 2))
        )
        above, columns = min(layouts, key=lambda layout: height_of(*layout))
        return above, columns, beside

    def _clues(self, size: float) -> list[list[Run]]:
        """The clues, run together as one paragraph unless they are all that the card has."""
        clues = [
            [Run(f"{label}:", size, self._ink, "B"), Run(_as_a_sentence(text), size, INK)]
            for label, text in self._front.clues.items()
        ]
        return [[run for clue in clues for run in clue]] if self._front.deck.categories else clues

    def _family(self, *, listed: bool) -> Paragraph:
        deck, name, others = self._front.deck, self._front.card.set, self._front.others
        if not name:
            return Paragraph()
        points = point_count(next(each.points for each in deck.sets if each.name == name))
        names = ", ".join(others)
        rest = msg("With {cards}", cards=names) if listed else card_count(len(others) + 1)
        runs = [Run(f"{name}, {self._word(points)}.", SMALLEST, self._ink, "B")]
        runs += [Run(self._word(rest), SMALLEST, INK)] if others else []
        return self._setter.wrap(runs, self._width)

    def _small_print(self) -> Paragraph:
        deck, card = self._front.deck, self._front.card
        credit = card.picture and card.picture_credit
        parts = (deck.design.line, deck.byline, credit and msg("Picture: {credit}", credit=credit))
        return self._lines([sentences(*parts, between=" · ")], self._width)

    def _lines(self, texts: list[Words], width: float) -> Paragraph:
        return self._setter.wrap([Run(self._word(text), SMALLEST, GREY) for text in texts], width)


def _as_a_sentence(text: str) -> str:
    return text + "." * text[-1].isalnum()
